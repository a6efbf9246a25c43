"""Random claims, judged by the verifier and by a brute-force oracle.

Only `verifier.py` imports the product. The rest has its own trees, LaTeX and arithmetic.
"""
