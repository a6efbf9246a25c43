"""Verified notes → one handout model → LaTeX, PDF or HTML."""
