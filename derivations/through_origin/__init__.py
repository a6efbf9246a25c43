"""Regression through the origin."""
