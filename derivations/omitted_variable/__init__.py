"""Two regressors, and the bias from leaving one out."""
