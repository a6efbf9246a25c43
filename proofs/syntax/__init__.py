"""Formula → chains of syntax trees, with spans. Knows no statistics."""
