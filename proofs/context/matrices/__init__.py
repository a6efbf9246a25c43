"""Which letters of a note are vectors and matrices, their shapes, and what is assumed of them.

A row is first translated as it is written. `kinds` then picks the letters that are no numbers,
`casting` finds their shapes, and `typing` turns each row into a term that carries them.
"""
