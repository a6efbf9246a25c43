"""The vocabulary that every layer shares: SymPy terms, claims, facts and settings."""
