"""Matrices as rows of values. An entry may be exact, a float, or an array of outcomes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce
from math import lcm, prod
from operator import add, mul

import numpy as np

from proofs.claims.work import charge
from proofs.numeric.arithmetic import (
    Arithmetic,
    NoSuchEntry,
    Undefined,
    Unsupported,
    Value,
    cost_of,
    precise,
)

MISFIT = "the shapes of the matrices do not fit"
MOST_OUTCOMES, MOST_EXACT_OUTCOMES = 20_000, 700  # of the entries of a product


@dataclass(frozen=True, eq=False)
class Table:
    rows: list[list[Value]]

    __array_ufunc__ = None  # so that an array of outcomes times a table scales the table

    @staticmethod
    def of(rows: int, columns: int, entry: Callable[[int, int], Value]) -> Table:
        """Rows and columns count from 1."""
        return Table([[entry(r + 1, c + 1) for c in range(columns)] for r in range(rows)])

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    def at(self, row: int, column: int) -> Value:
        if not (0 < row <= len(self.rows) and 0 < column <= len(self.rows[0])):
            raise NoSuchEntry
        return self.rows[row - 1][column - 1]

    def places(self) -> Iterator[tuple[int, int]]:
        return ((r + 1, c + 1) for r, c in np.ndindex(self.shape))

    def __add__(self, other: Value) -> Table:
        if not isinstance(other, Table) or other.shape != self.shape:
            raise Unsupported(MISFIT)
        return Table([list(map(add, *pair)) for pair in zip(self.rows, other.rows, strict=True)])

    def __radd__(self, other: Value) -> Table:
        return self if np.ndim(other) == 0 and other == 0 else self + other  # a sum starts from 0

    def __mul__(self, factor: Value) -> Table:
        if isinstance(factor, Table):
            raise Unsupported("matrices stand in a product that does not keep their order")
        return Table([[value * factor for value in row] for row in self.rows])

    __rmul__ = __mul__

    def __matmul__(self, other: Table) -> Table:
        if self.shape[1] != other.shape[0]:
            raise Unsupported(MISFIT)
        _require_few_outcomes(self, other)
        columns = other.transposed.rows
        rows = [[reduce(add, map(mul, row, c)) for c in columns] for row in self.rows]
        charge(len(rows) * len(columns) * len(other.rows) * cost_of(rows[-1][-1]))
        return Table(rows)

    @property
    def transposed(self) -> Table:
        return Table(list(map(list, zip(*self.rows, strict=True))))

    @property
    def trace(self) -> Value:
        if len(set(self.shape)) > 1:
            raise Unsupported(MISFIT)
        return reduce(add, (row[k] for k, row in enumerate(self.rows)))

    @property
    def is_random(self) -> bool:
        return any(isinstance(value, np.ndarray) for row in self.rows for value in row)


def _require_few_outcomes(*tables: Table) -> None:
    random = [v for table in tables for row in table.rows for v in row if isinstance(v, np.ndarray)]
    if random:
        count = prod(np.broadcast_shapes(*{value.shape for value in random}))
        if count > (MOST_EXACT_OUTCOMES if random[0].dtype == object else MOST_OUTCOMES):
            raise Unsupported("there are too many outcomes to list")


def identity(size: int, arithmetic: Arithmetic) -> Table:
    return Table.of(size, size, lambda r, c: arithmetic.number(int(r == c)))


def as_table(value: Value) -> Table:
    return value if isinstance(value, Table) else Table([[value]])


def as_number(value: Value) -> Value:
    """One number that depends on every entry, for a function of which nothing is known."""
    if not isinstance(value, Table):
        return value
    return reduce(add, (value.at(r, c) * (r + 2 * c - 2) for r, c in value.places()))


def characteristic(table: Table, arithmetic: Arithmetic) -> tuple[list[Value], Table]:
    """The sums of its principal minors, of which the last is the determinant; and the adjugate.

    Faddeev and LeVerrier's method needs no pivot, so it serves every outcome at once.
    """
    one = identity(len(table.rows), arithmetic)
    minors, adjugate, product = [table.trace], one, table
    for k in range(2, len(table.rows) + 1):
        adjugate = one * minors[-1] + product * -1
        product = table @ adjugate
        minors.append(product.trace * arithmetic.number(Fraction(1, k)))
    return minors, adjugate


def _eliminated(table: Table) -> tuple[Value, Table | None]:
    """The determinant and the inverse of a square table of fractions, by Bareiss's method.

    It works in whole numbers, which is many times quicker.
    """
    size, scale = len(table.rows), lcm(*(v.denominator for row in table.rows for v in row))
    rows = [
        [*(int(v * scale) for v in row), *(int(r == c) for c in range(size))]
        for r, row in enumerate(table.rows)
    ]
    last, sign = 1, 1
    for c in range(size):
        if (r := next((r for r in range(c, size) if rows[r][c]), None)) is None:
            return Fraction(0), None
        rows[c], rows[r], sign = rows[r], rows[c], sign if r == c else -sign
        lead, pivot = rows[c], rows[c][c]
        charge(size * size * cost_of(Fraction(pivot)))
        rows = [
            row
            if row is lead
            else [(pivot * a - row[c] * b) // last for a, b in zip(row, lead, strict=True)]
            for row in rows
        ]
        last = pivot
    inverted = [[Fraction(value * scale, last) for value in row[size:]] for row in rows]
    return Fraction(sign * last, scale**size), Table(inverted)


def _is_rational_square(table: Table) -> bool:
    return len(set(table.shape)) == 1 and {type(v) for row in table.rows for v in row} == {Fraction}


def determinant(table: Table, arithmetic: Arithmetic) -> Value:
    if _is_rational_square(table):
        return _eliminated(table)[0]
    if arithmetic.is_exact or table.is_random or len(set(table.shape)) > 1:
        return characteristic(table, arithmetic)[0][-1]
    square = np.array(table.rows, dtype=float)
    return float(np.linalg.det(square)) if np.linalg.cond(square) < 1e12 else 0.0


def inverse(table: Table, arithmetic: Arithmetic) -> Table:
    if not arithmetic.is_exact and not table.is_random:
        square = np.array(table.rows, dtype=float)
        if len(set(table.shape)) > 1 or np.linalg.cond(square) > 1e7:
            raise Undefined  # exact values decide
        return Table(np.linalg.inv(square).tolist())
    if _is_rational_square(table):
        if (found := _eliminated(table)[1]) is None:
            raise Undefined
        return found
    minors, adjugate = characteristic(table, arithmetic)
    inverted: Table = adjugate * arithmetic.power(minors[-1], arithmetic.number(-1))
    return inverted


def is_symmetric(table: Table) -> bool:
    if table.is_random:
        return False
    values = np.array(table.rows, float)
    return bool(np.allclose(values, values.T, rtol=1e-7, atol=0))


def require_definite(table: Table) -> None:
    if table.is_random or np.linalg.eigvalsh(np.array(table.rows, float))[0] < 1e-9:
        raise Undefined


def root(table: Table, arithmetic: Arithmetic) -> Table:
    require_definite(table)
    return _root(tuple(map(tuple, table.rows)), arithmetic.is_exact)


@lru_cache(maxsize=256)
def _root(rows: tuple[tuple[Value, ...], ...], is_exact: bool) -> Table:
    if not is_exact:
        values, vectors = np.linalg.eigh(np.array(rows, float))
        return Table((vectors * np.sqrt(values) @ vectors.T).tolist())
    values, vectors = precise.eigsy(
        precise.matrix([list(map(precise.convert, row)) for row in rows])
    )
    return Table((vectors * precise.diag(list(map(precise.sqrt, values))) * vectors.T).tolist())


def cholesky(table: Table, arithmetic: Arithmetic) -> Table:
    """The lower triangle L with LL′ equal to a positive definite table."""
    require_definite(table)
    half, lower = arithmetic.number(Fraction(1, 2)), table * 0
    for r, row in enumerate(lower.rows):
        for c in range(r + 1):
            rest = reduce(add, map(mul, row[:c], lower.rows[c]), table.rows[r][c] * -1) * -1
            if r == c:
                row[c] = arithmetic.power(rest, half)
            else:
                row[c] = rest * arithmetic.power(lower.rows[c][c], arithmetic.number(-1))
    return lower
