"""LaTeX math → a tree of what to draw → LaTeX, Typst or MathML. No source text passes through."""
