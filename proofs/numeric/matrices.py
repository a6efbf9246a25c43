"""The value of a term that is made of matrices, multiplied out at a small size."""

from functools import reduce
from operator import matmul
from typing import TYPE_CHECKING

from sympy import Dummy

from proofs.claims.matrices import (
    NUMBER,
    Array,
    Blocks,
    Column,
    Det,
    Dot,
    Element,
    Filled,
    Gradient,
    Identity,
    Inverse,
    Number,
    Partition,
    Shape,
    SquareRoot,
    Trace,
    Transpose,
    UnitVector,
    shape_of,
)
from proofs.claims.terms import Cov, E, Term, derivative, outermost_limit, whole
from proofs.numeric import arrays, tables
from proofs.numeric.arithmetic import Undefined, Unsupported, Value
from proofs.numeric.tables import MISFIT, Table, as_table
from proofs.numeric.world import Cell

if TYPE_CHECKING:
    from proofs.numeric.evaluate import Evaluation, Indices

LONGEST_SIDE = 16


def value_of(term: Term, evaluation: Evaluation, indices: Indices) -> Value:
    arithmetic, first = evaluation.arithmetic, term.args[0]

    def table(part: Term) -> Table:
        return as_table(evaluation.of(part, indices))

    def place(part: Term) -> int:
        return evaluation.whole(part, indices)

    match term:
        case Dot():
            return reduce(matmul, map(table, term.args))
        case Transpose():
            return table(first).transposed
        case Inverse():
            return tables.inverse(table(first), arithmetic)
        case SquareRoot():
            return tables.root(table(first), arithmetic)
        case Number() | Trace():
            return table(first).trace
        case Det():
            return tables.determinant(table(first), arithmetic)
        case Element():
            return table(first).at(*map(place, term.args[1:]))
        case Blocks():
            return _joined([list(map(table, row)) for row in term.args])
    size = size_of(shape_of(term), evaluation, indices)
    match term:
        case Array():
            return arrays.value_of(first, size, evaluation, indices)
        case Identity():
            return tables.identity(size[0], arithmetic)
        case Filled():
            return Table.of(*size, lambda *_: evaluation.of(first, indices))
        case UnitVector():
            one = tables.identity(size[0], arithmetic)
            return Table.of(*size, lambda row, _: one.at(row, place(first)))
        case Column():
            body, index, *_ = outermost_limit(term)
            return Table.of(*size, lambda row, _: evaluation.of(body, indices | {index: row}))
        case Gradient():
            return _gradient(term, evaluation, indices)
    raise Unsupported(f"{term.func.__name__} has no numeric value")


def size_of(shape: Shape, evaluation: Evaluation, indices: Indices) -> tuple[int, int]:
    def length(side: Term) -> int:
        if isinstance(side, Partition):
            return sum(map(length, side.args))
        return evaluation.whole(side, indices)

    size = length(shape.rows), length(shape.columns)
    if max(size) > LONGEST_SIDE:
        raise Unsupported(
            f"a matrix with more than {LONGEST_SIDE} rows or columns is past the limit"
        )
    if min(size) < 1:
        raise Undefined
    return size


def _joined(blocks: list[list[Table]]) -> Table:
    widths = {tuple(block.shape[1] for block in band) for band in blocks}
    if len(widths) > 1 or any(len({block.shape[0] for block in band}) > 1 for band in blocks):
        raise Unsupported(MISFIT)
    lines = (zip(*(block.rows for block in band), strict=True) for band in blocks)
    return Table([[value for part in line for value in part] for band in lines for line in band])


def moment(term: Term, evaluation: Evaluation, indices: Indices) -> Table:
    """Entry by entry."""

    def entry(row: int, column: int) -> Value:
        r, c, one = whole(row), whole(column), whole(1)
        if isinstance(term, E):
            return evaluation.of(E(Element(*term.args, r, c)), indices)
        pair = Element(term.args[0], r, one), Element(term.args[-1], c, one)
        return evaluation.of(Cov(*pair), indices)

    return Table.of(*size_of(shape_of(term), evaluation, indices), entry)


def _gradient(term: Term, evaluation: Evaluation, indices: Indices) -> Table:
    """Each entry of the variable in turn is moved by a number, and that is differentiated in."""
    body, by = term.args
    if not isinstance(by, Array):
        raise Unsupported("a gradient is taken with respect to a letter")
    shift = Dummy("t")

    def slope(row: int, column: int) -> Value:
        moved = evaluation.afresh()
        key = arrays.Shifted(arrays.cell_of(by.args[0], evaluation, indices))
        moved.fixed[Cell(shift)] = evaluation.arithmetic.number(0)
        moved.fixed[key] = (*moved.fixed.get(key, ()), (shift, row, column))
        value = moved.of(derivative(body, shift), indices)
        evaluation.root.error = max(evaluation.root.error, moved.error)
        return value

    slopes = Table.of(*size_of(shape_of(by), evaluation, indices), slope)
    if shape_of(body) == NUMBER:
        return slopes
    return _joined([[change.transposed for change in row] for row in slopes.rows])
