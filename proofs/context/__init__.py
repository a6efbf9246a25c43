"""What the symbols mean in this note, and which facts hold where → steps with SymPy claims."""
