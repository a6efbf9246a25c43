"""Checking notes as an author works: many at once, on each save, with fixes and a baseline."""
