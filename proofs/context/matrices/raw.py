"""Terms that stand in a row only until its shapes are known."""

from sympy import Dummy

from proofs.claims.matrices import OfMatrices

ANY = Dummy("size")  # of an I or a bold 0 that takes its size from what stands round it


class Raised(OfMatrices):
    """A base and a negative exponent: an inverse, or a division."""


class Norm(OfMatrices):
    pass


class Length(OfMatrices):
    """`Length(matrix, 0 or 1)`: how many rows or columns it has."""


class Covariance(OfMatrices):
    """A matrix that stands where a law has its covariance."""
