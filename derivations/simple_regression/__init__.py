"""Simple linear regression."""
