"""Ordinary least squares when the errors have unequal variances."""
