"""The algebra of the instrumental-variables estimator."""
