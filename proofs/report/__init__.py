"""Findings → text for people, and JSON, annotations and patches for programs."""
