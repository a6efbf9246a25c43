"""Vectors and matrices, as terms that carry their shapes, and the facts about them.

A `Dot` is a product in which order matters. An ordinary product holds numbers and at most one
matrix, so nothing that may be a matrix ever commutes. Sums, moments and derivatives are the
ordinary terms, with a matrix inside.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from sympy import Derivative, Integer, Sum, Tuple

from proofs.claims.claim import Claim
from proofs.claims.facts import Assumed, Fact, Slot
from proofs.claims.terms import (
    ONE,
    ZERO,
    Binder,
    Cov,
    E,
    Operator,
    Term,
    Var,
    Variable,
    binding,
    contains,
    substitute,
    variables_in,
)


class Shape(NamedTuple):
    rows: Term
    columns: Term

    @property
    def flipped(self) -> Shape:
        return Shape(self.columns, self.rows)

    @property
    def is_square(self) -> bool:
        return bool(self.rows == self.columns)


NUMBER = Shape(ONE, ONE)


class Partition(Operator):
    """The length of a side that is cut into blocks. A side of single entries is a plain number."""


class OfMatrices(Operator):
    """A term that is a matrix, or a number made from one."""


class MatrixTerm(OfMatrices):
    """Its value is a matrix."""


class Array(MatrixTerm):
    """`Array(name, rows, columns)`: a letter, or an entry of a family, that stands for a matrix."""


class Dot(MatrixTerm):
    """The product of matrices, in order."""


class Transpose(MatrixTerm):
    pass


class Inverse(MatrixTerm):
    pass


class SquareRoot(MatrixTerm):
    """The positive definite root of a positive definite matrix."""


class Identity(MatrixTerm):
    """`Identity(size)`."""


class Filled(MatrixTerm):
    """`Filled(value, rows, columns)`: all zeros, or all ones."""


class UnitVector(MatrixTerm):
    """`UnitVector(index, size)`: a column with a single 1."""

    subscripts = slice(1)


class Blocks(MatrixTerm):
    """A written-out matrix: one `Tuple` for each row, of numbers or of matrices."""


class Column(MatrixTerm, Binder):
    """The column whose entries are the body, as the index runs from 1 to a size."""


class Gradient(MatrixTerm):
    """`Gradient(f, x)`: the shape of x if f is a number, and a row for each xᵢ if a column."""


class Trace(OfMatrices):
    pass


class Det(OfMatrices):
    pass


class Number(OfMatrices):
    """A 1×1 matrix, such as x′Ax, as a number."""


class Element(OfMatrices):
    """`Element(matrix, row, column)`."""

    subscripts = slice(1, 3)


LINEAR = (Array, Transpose, Blocks, Column, Trace, Number, Element)


def column(body: Term, index: Term, size: Term) -> Term:
    return binding(Column, body, index, ONE, size)


def dot(*factors: Term) -> Term:
    """The product, as a number if it is 1×1."""
    product = Dot(*factors) if len(factors) > 1 else factors[0]
    return Number(product) if is_matrix(product) and shape_of(product) == NUMBER else product


def zeros_like(term: Term) -> Term:
    return Filled(ZERO, *shape_of(term)) if is_matrix(term) else ZERO


def partition(lengths: list[Term]) -> Term:
    if len(lengths) == 1:
        return lengths[0]
    return Integer(len(lengths)) if set(lengths) == {ONE} else Partition(*lengths)


def blocks_of(length: Term) -> tuple[Term, ...]:
    """The lengths of the parts of a side that is written out. Empty for a symbolic side."""
    if length.is_Integer:
        return (ONE,) * length.p if length.p > 1 else ()
    return tuple(length.args) if isinstance(length, Partition) else ()


def is_matrix(term: Term) -> bool:
    return contains(term, MatrixTerm) and _shape(term) is not None


def shape_of(term: Term) -> Shape:
    """It trusts the parts to fit each other. The kernel and the evaluator each check that."""
    return _shape(term) or NUMBER


@lru_cache(maxsize=16384)
def _shape(term: Term) -> Shape | None:
    inside = term.args
    match term:
        case Array() | Filled():
            return Shape(*inside[1:])
        case Dot():
            return Shape(shape_of(inside[0]).rows, shape_of(inside[-1]).columns)
        case Transpose():
            return shape_of(inside[0]).flipped
        case Identity():
            return Shape(inside[0], inside[0])
        case UnitVector():
            return Shape(inside[1], ONE)
        case Column():
            return Shape(inside[1][2], ONE)
        case Blocks():
            heights = [shape_of(row[0]).rows for row in inside]
            return Shape(partition(heights), partition([shape_of(c).columns for c in inside[0]]))
        case Gradient():
            of, by = map(shape_of, inside)
            return by if of == NUMBER else Shape(by.rows, of.rows)
        case Var() | Cov() if any(map(_shape, inside)):
            return Shape(shape_of(inside[0]).rows, shape_of(inside[-1]).rows)
        case Inverse() | SquareRoot() | Sum() | Derivative() | Operator(keeps_shape=True):
            return _shape(inside[0])
    is_arithmetic = not isinstance(term, Tuple) and (term.is_Add or term.is_Mul)
    return next(filter(None, map(_shape, inside)), None) if is_arithmetic else None


def is_about_matrices(claim: Claim) -> bool:
    return is_matrix(claim.lhs) or is_matrix(claim.rhs)


@dataclass(frozen=True, eq=False)
class VectorMoment(Fact):
    """E(u) if the order is 1. At order 2, Var(u) if central and else E(uu′)."""

    vector: Term  # an Array
    order: int
    value: Term
    central: bool = False

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        return (vector_moment_slot(self.vector.args[0], self.order),)

    @property
    def mentions(self) -> frozenset[Variable]:
        return variables_in(self.vector) | variables_in(self.value)

    def renamed(self, names: Mapping[Variable, Variable]) -> Self:
        vector, value = substitute(self.vector, names), substitute(self.value, names)
        return replace(self, vector=vector, value=value)

    @property
    def moment(self) -> Term:
        if self.central:
            return Var(self.vector)
        return E(self.vector if self.order == 1 else Dot(self.vector, Transpose(self.vector)))


def vector_moment_slot(variable: Variable, order: int) -> Slot:
    return ("vector moment", variable, order)


class MatrixEquation(Assumed):
    """An equation between matrices, such as MM = M or DX = 0."""
