"""Derivatives of matrices and with respect to them, term to term."""

from collections.abc import Callable

from sympy import Dummy, KroneckerDelta, Tuple

from proofs.claims.matrices import (
    Array,
    Blocks,
    Det,
    Dot,
    Element,
    Filled,
    Gradient,
    Identity,
    Inverse,
    SquareRoot,
    Trace,
    Transpose,
    UnitVector,
    is_matrix,
    shape_of,
    zeros_like,
)
from proofs.claims.terms import (
    ONE,
    ZERO,
    Term,
    add,
    derivative,
    multiply,
    negate,
    parts,
    rebuild,
    summation,
    variable_of,
)
from proofs.kernel.ledger import Undecided


def expand_gradient(term: Term) -> Term:
    """The sum, over the entries of the variable, of each partial derivative in its place."""
    body, by = term.args
    if not isinstance(by, Array) or variable_of(by.args[0]) is None:
        raise Undecided("a gradient is taken with respect to a letter")
    shape = shape_of(by)
    row, column = (
        ONE if side == ONE else Dummy(name) for side, name in zip(shape, "rs", strict=True)
    )
    change = derivative(body, Element(by, row, column))
    if is_matrix(body):
        total = Dot(UnitVector(row, shape.rows), Transpose(change))
    else:
        total = multiply(change, _direction(by, row, column))
    for index, size in zip((row, column), shape, strict=True):
        total = total if size == ONE else summation(total, index, ONE, size)
    return total


def _direction(array: Term, row: Term, column: Term) -> Term:
    shape = shape_of(array)
    return Dot(UnitVector(row, shape.rows), Transpose(UnitVector(column, shape.columns)))


def differentiated(term: Term, by: Term, d: Callable[[Term], Term]) -> Term:
    """Of any `OfMatrices` term. `d` differentiates a part, and gives ZERO if it is constant."""
    first = term.args[0]
    match term:
        case Array():
            return _of_array(term, by, d)
        case Identity() | Filled() | UnitVector():
            return ZERO
        case Gradient():
            return d(expand_gradient(term))
        case Blocks():
            rows = [[d(cell) for cell in row] for row in term.args]
            filled = (
                Tuple(
                    *(
                        zeros_like(old) if new is ZERO else new
                        for old, new in zip(*pair, strict=True)
                    )
                )
                for pair in zip(term.args, rows, strict=True)
            )
            return Blocks(*filled)
        case Dot():
            changes = ((k, d(factor)) for k, factor in enumerate(term.args))
            return add(
                *(Dot(*term.args[:k], c, *term.args[k + 1 :]) for k, c in changes if c is not ZERO)
            )
    if (change := d(first)) is ZERO:
        return ZERO
    match term:
        case Inverse():
            return negate(Dot(term, change, term))
        case Det():
            return multiply(term, Trace(Dot(Inverse(first), change)))
        case SquareRoot():
            raise Undecided("no rule differentiates the root of a matrix")
    return rebuild(term, [change, *term.args[1:]])  # the rest are linear


def _of_array(term: Term, by: Term, d: Callable[[Term], Term]) -> Term:
    name = term.args[0]
    if isinstance(by, Element) and variable_of(name) == variable_of(own := by.args[0].args[0]):
        if shape_of(term) != shape_of(by.args[0]):
            raise Undecided("a letter has two shapes in one derivative")
        pairs = zip(parts(name), parts(own), strict=True)
        deltas = (KroneckerDelta(a, b, evaluate=False) for a, b in pairs)
        return multiply(*deltas, _direction(*by.args))
    change = d(name)
    if change is not ZERO and not is_matrix(change):
        raise Undecided("a letter is both a number and a matrix in one derivative")
    return change
