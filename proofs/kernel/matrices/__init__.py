"""Matrices of symbolic size: sums of words in letters that do not commute.

Decided: transposes, inverses that cancel, cyclic traces, determinants of products, written-out
matrices, the passage between products and sums over entries, gradients, and moments. Not decided:
rank, eigenvalues, Kronecker products, and the inverse of a matrix of matrices.
"""
