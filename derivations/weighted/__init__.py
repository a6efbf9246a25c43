"""Weighted least squares."""
