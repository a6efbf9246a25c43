"""Random variables as lists of exact values, one for each outcome of a small law."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import lcm, prod
from random import Random
from typing import Any

import numpy as np

Law = tuple[tuple[Fraction | int, int], ...]  # values with whole weights; mean 0 and variance 1

SMALL_LAWS: tuple[Law, ...] = (
    ((2, 1), (Fraction(-1, 2), 4)),
    ((-3, 1), (Fraction(1, 3), 9)),
    ((1, 1), (-1, 1)),
    ((0, 6), (2, 1), (-2, 1)),
)
LIKE_NORMAL: Law = ((0, 6), (1, 2), (-1, 2), (2, 1), (-2, 1))  # in its moments up to the fifth
EXACT_DEGREE = 5
_ON_EIGHT = ((1, 1, 1, 1, -1, -1, -1, -1), (2, -2, 0, 0, 0, 0, 0, 0), (2, 1, -1, -1, -1, 0, 0, 0))


class Beyond(Exception):
    """The oracle cannot say what this is worth."""


@dataclass(frozen=True, eq=False)
class Varying:
    tops: Any  # an array of Python integers
    bottom: int
    weights: Any
    degree: int = 0  # in errors that only stand in for normal ones

    def mean(self) -> Fraction:
        if self.degree > EXACT_DEGREE:
            raise Beyond
        return Fraction(self.tops.dot(self.weights), self.bottom * self.weights.sum())

    def outcomes(self) -> list[Fraction]:
        return [Fraction(top, self.bottom) for top in self.tops]

    def __add__(self, other: Any) -> Any:
        if isinstance(other, np.ndarray):
            return NotImplemented
        tops, bottom, degree = _parts(other)
        common = lcm(self.bottom, bottom)
        total = self.tops * (common // self.bottom) + tops * (common // bottom)
        return Varying(total, common, self.weights, max(self.degree, degree))

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, np.ndarray):
            return NotImplemented
        tops, bottom, degree = _parts(other)
        return Varying(self.tops * tops, self.bottom * bottom, self.weights, self.degree + degree)

    __radd__, __rmul__ = __add__, __mul__

    def __pow__(self, count: int) -> Varying:
        if count >= 0:
            return Varying(self.tops**count, self.bottom**count, self.weights, self.degree * count)
        if self.degree or not self.tops.all():
            raise Beyond
        return _varying([value**count for value in self.outcomes()], self.weights)


def _parts(value: Any) -> tuple[Any, int, int]:
    if isinstance(value, Varying):
        return value.tops, value.bottom, value.degree
    if not isinstance(value, int | Fraction):
        raise Beyond
    return value.numerator, value.denominator, 0


def _varying(values: Any, weights: Any, degree: int = 0) -> Varying:
    bottom = lcm(*(value.denominator for value in values))
    tops = np.array([int(value * bottom) for value in values], dtype=object)
    return Varying(tops, bottom, np.array(weights, dtype=object), degree)


def errors(assumption: str, count: int, random: Random) -> list[Varying]:
    """Variables of mean 0 and variance 1, of which no more is true than is assumed."""
    if assumption in ("none", "uncorrelated"):
        return [_varying(row, [1] * 8) for row in _rows(assumption, count, random)]
    if assumption == "independent":
        laws = [random.choice(SMALL_LAWS) for _ in range(count)]
    else:
        laws = [LIKE_NORMAL if assumption == "normal" else random.choice(SMALL_LAWS)] * count
    outcomes = list(product(*laws))
    weights = [prod(weight for _, weight in outcome) for outcome in outcomes]
    columns = ([outcome[k][0] for outcome in outcomes] for k in range(count))
    return [_varying(column, weights, int(assumption == "normal")) for column in columns]


def _rows(assumption: str, count: int, random: Random) -> list[list[int]]:
    while True:
        rows: list[list[int]] = []
        for _ in range(200):
            row = random.sample(random.choice(_ON_EIGHT), 8)
            if assumption == "none" or not any(np.dot(row, other) for other in rows):
                rows.append(row)
            if len(rows) == count:
                return rows
