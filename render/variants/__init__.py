"""The sheets that one source gives."""
