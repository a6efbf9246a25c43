"""Multiple regression, in matrices."""
