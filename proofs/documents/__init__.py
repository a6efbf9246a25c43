"""File → prose, formulas and declarations, each with its place in the file."""
