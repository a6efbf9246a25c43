"""A sample of independent, identically distributed values."""
