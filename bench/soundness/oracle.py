"""The value of a tree at a point, by brute force.

Rational terms and moments are exact. Other functions, derivatives and limits use 60 digits.
Integrals and infinite series use floats.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from itertools import permutations
from math import factorial, prod
from typing import Any

import mpmath
import numpy as np

from bench.soundness import quadrature
from bench.soundness.chance import Beyond, Varying
from bench.soundness.trees import Tree, free_letters

MP: Any = mpmath.mp.clone()
MP.dps = 60
STEP, FAR = Fraction(1, 2**50), Fraction(2**60)
MOST_TERMS = 200
Value = Any  # a Fraction, an mpf, a float, a Varying, or an array of those
Indices = Mapping[str, Value]


class NoValue(Exception):
    """A division by zero, a root of a negative number, shapes that do not fit."""


@dataclass
class Point:
    """The values of the letters. An entry is under `(name, *indices)`."""

    values: dict[Any, Value]
    definitions: Mapping[str, Tree]  # that of a family is its entry i
    _known: dict[Any, Value] = field(default_factory=dict)

    def moved(self, key: Any, value: Value) -> Point:
        return Point({**self.values, key: value}, self.definitions)

    def named(self, key: Any) -> Value:
        if key in self.values:
            return self.values[key]
        name, *place = (key,) if isinstance(key, str) else key
        if name not in self.definitions:
            raise Beyond
        if key not in self._known:
            self._known[key] = self.of(self.definitions[name], dict(zip("i", place, strict=False)))
        return self._known[key]

    def of(self, tree: Tree, at: Indices) -> Value:
        if isinstance(tree, int):
            return Fraction(tree)
        if isinstance(tree, str):
            return at[tree] if tree in at else +MP.pi if tree == "pi" else self.named(tree)
        if function := FUNCTIONS.get(tree[0]):
            return function(*[self.of(part, at) for part in tree[1:]])
        match tree:
            case ("_", name, *indices):
                return self.named((name, *(whole(self.of(index, at)) for index in indices)))
            case ("grand", name) | ("group", name, _):
                return self.of(("_", f"{name} {tree[0]}", *tree[2:]), at)
            case ("Sum", body, letter, low, "oo"):
                return self._in_floats(quadrature.series, body, letter, at, self.of(low, at))
            case ("Sum" | "Prod" as kind, body, letter, low, high):
                terms = [self.of(body, {**at, letter: k}) for k in self.between(low, high, at)]
                return total(terms) if kind == "Sum" else reduce(times, terms, Fraction(1))
            case ("Others", body, letter, other):
                others = (k for k in self.between(1, "n", at) if k != self.of(other, at))
                return total([self.of(body, {**at, letter: k}) for k in others])
            case ("Pairs", body, first, second):
                inner = ("Sum", body, first, 1, ("-", second, 1))
                return self.of(("Sum", inner, second, 1, "n"), at)
            case ("Int", body, letter, *ends):
                limits = (self._end(end, at) for end in ends)
                return self._in_floats(quadrature.integral, body, letter, at, *limits)
            case ("Lim", body, letter, end):
                return self._limit(body, letter, end, at)
            case ("D", body, by):
                return self._derivative(body, by, at)
            case ("Grad", body, by):
                return self._gradient(body, by, at)
        raise Beyond

    def between(self, low: Tree, high: Tree, at: Indices) -> Iterator[Fraction]:
        first, last = whole(self.of(low, at)), whole(self.of(high, at))
        if last - first > MOST_TERMS:
            raise Beyond
        return map(Fraction, range(first, last + 1))

    def _end(self, end: Tree, at: Indices) -> float:
        return np.inf if end == "oo" else -np.inf if end == ("neg", "oo") else self.of(end, at)

    def _in_floats(self, rule: Any, body: Tree, letter: str, at: Indices, *ends: Value) -> float:
        def on(tree: Tree, nodes: Any) -> Any:
            if letter not in free_letters(tree):
                return np.float64(self.of(tree, at))
            if tree == letter:
                return nodes
            if tree[0] not in quadrature.FUNCTIONS:
                raise Beyond
            return quadrature.FUNCTIONS[tree[0]](*(on(part, nodes) for part in tree[1:]))

        with np.errstate(all="ignore"):
            return float(rule(lambda nodes: on(body, nodes) + 0 * nodes, *map(float, ends)))

    def _limit(self, body: Tree, letter: str, end: Tree, at: Indices) -> Value:
        near = (
            (FAR, 3 * FAR + 1)
            if end == "oo"
            else [plus(self.of(end, at), side / FAR) for side in (1, -1)]
        )
        return _agreed(*(self.of(body, {**at, letter: real(place)}) for place in near))

    def _derivative(self, body: Tree, by: Tree, at: Indices) -> Value:
        key = by if isinstance(by, str) else (by[1], whole(self.of(by[2], at)))
        here = self.of(body, at)
        try:
            up, down = (self.moved(key, self.named(key) + h).of(body, at) for h in (STEP, -STEP))
        except NoValue:  # at the edge of its domain
            raise Beyond from None
        _agreed(*(real(minus(*pair)) / real(STEP) for pair in ((up, here), (here, down))))
        return real(minus(up, down)) / real(2 * STEP)

    def _gradient(self, body: Tree, by: str, at: Indices) -> Value:
        def nudged(place: tuple[int, ...], step: Fraction) -> Value:
            array = self.values[by].copy()
            array[place] += step
            return number(self.moved(by, array).of(body, at))

        self.of(body, at)
        slopes = self.values[by].copy()
        for place in np.ndindex(slopes.shape):
            slopes[place] = real(minus(nudged(place, STEP), nudged(place, -STEP))) / real(2 * STEP)
        return slopes


def _agreed(first: Value, second: Value) -> float:
    if abs(real(minus(first, second))) > 1e-9 * (1 + abs(real(first))):
        raise Beyond
    return float(first)


def whole(value: Value) -> int:
    if not isinstance(value, int | Fraction) or value.denominator > 1:
        raise Beyond
    return int(value)


def real(value: Value) -> Value:
    value = number(value)
    if isinstance(value, Varying):
        raise Beyond
    return (
        MP.mpf(value.numerator) / value.denominator
        if isinstance(value, Fraction)
        else MP.mpf(value)
    )


def number(value: Value) -> Value:
    if isinstance(value, np.ndarray) and value.shape != (1, 1):
        raise NoValue
    return value[0, 0] if isinstance(value, np.ndarray) else value


def _alike(first: Value, second: Value) -> tuple[Value, Value]:
    """A result is as rough as its rougher part."""
    kinds = {type(first), type(second)}
    if np.ndarray in kinds or Varying in kinds or len(kinds) == 1:
        return first, second
    return (float(first), float(second)) if float in kinds else (real(first), real(second))


def plus(first: Value, second: Value) -> Value:
    if isinstance(first, np.ndarray) or isinstance(second, np.ndarray):
        if np.shape(first) != np.shape(second):
            return plus(number(first), number(second))
        return _each(plus, first, second)
    first, second = _alike(first, second)
    result = first + second
    noise = 1e-8 if isinstance(result, float) else 1e-50 if isinstance(result, MP.mpf) else 0
    return result * 0 if noise and abs(result) < noise * abs(first) else result


def minus(first: Value, second: Value) -> Value:
    return plus(first, times(Fraction(-1), second))


def total(terms: list[Value]) -> Value:
    return reduce(plus, terms) if terms else Fraction(0)


def times(first: Value, second: Value) -> Value:
    if isinstance(first, np.ndarray) and isinstance(second, np.ndarray):
        return dot(first, second)
    if isinstance(first, np.ndarray) or isinstance(second, np.ndarray):
        return _each(times, first, second)
    first, second = _alike(first, second)
    return first * second


def _each(function: Callable[..., Value], *values: Value) -> Value:
    return np.frompyfunc(function, len(values), 1)(*values)


def dot(first: Value, second: Value) -> Value:
    if np.shape(first) in ((), (1, 1)) or np.shape(second) in ((), (1, 1)):
        return times(*(number(v) if np.shape(v) == (1, 1) else v for v in (first, second)))
    if first.shape[1] != second.shape[0]:
        raise NoValue
    return first @ second


def power(base: Value, exponent: Value) -> Value:
    base, exponent = number(base), number(exponent)
    if isinstance(base, Varying):
        return base ** whole(exponent)
    if (base == 0 and exponent < 0) or (base < 0 and exponent != int(exponent)):
        raise NoValue
    if isinstance(exponent, Fraction) and exponent.denominator == 1 and abs(exponent) < 100:
        return base ** int(exponent)
    return _rough(MP.power, base, exponent)


def _rough(function: Callable[..., Value], *values: Value) -> Value:
    """Of a float, the result is only a float."""
    if any(abs(real(value)) > 1e40 for value in values):
        raise Beyond
    result = function(*map(real, values))
    return float(result) if any(isinstance(value, float) for value in values) else result


def _log(value: Value) -> Value:
    if real(value) <= 0:
        raise NoValue
    return _rough(MP.log, value) if abs(real(value) - 1) > 1e-50 else Fraction(0)


def _gamma(value: Value) -> Value:
    if value != int(value):
        return _rough(MP.gamma, value)
    if value <= 0:
        raise NoValue
    return Fraction(factorial(int(value) - 1)) if value < 100 else _rough(MP.gamma, value)


def _binomial(top: Value, bottom: Value) -> Value:
    if not isinstance(bottom, Fraction) or bottom.denominator > 1 or bottom > 100:
        if top < 0 and top == int(top):
            raise NoValue
        return _rough(MP.binomial, top, bottom)
    falling = (divide(minus(top, Fraction(k)), Fraction(k + 1)) for k in range(int(bottom)))
    return reduce(times, falling, Fraction(bottom >= 0))


def divide(top: Value, bottom: Value) -> Value:
    return times(top, power(bottom, Fraction(-1)))


def mean(value: Value) -> Value:
    if isinstance(value, np.ndarray):
        return _each(mean, value)
    return value.mean() if isinstance(value, Varying) else value


def _covariance(first: Value, second: Value) -> Value:
    return mean(dot(minus(first, mean(first)), _transposed(minus(second, mean(second)))))


def _transposed(value: Value) -> Value:
    return value.T if isinstance(value, np.ndarray) else value


def _square(value: Value) -> Value:
    matrix = value if isinstance(value, np.ndarray) else np.array([[value]], dtype=object)
    if matrix.shape[0] != matrix.shape[1]:
        raise NoValue
    return matrix


def _determinant(value: Value) -> Value:
    matrix = _square(value)
    if len(matrix) > 4:
        raise Beyond
    return total(
        [
            prod(-1 for k, a in enumerate(order) for b in order[:k] if b > a)
            * reduce(times, (matrix[row, column] for row, column in enumerate(order)))
            for order in permutations(range(len(matrix)))
        ]
    )


def inverse(value: Value) -> Value:
    size = len(matrix := _square(value))
    if not all(isinstance(cell, Fraction) for cell in matrix.flat):
        raise Beyond
    rows = np.hstack([matrix, identity(size)])
    for k in range(size):
        pivot = next((row for row in range(k, size) if rows[row, k]), None)
        if pivot is None:
            raise NoValue
        rows[[k, pivot]] = rows[[pivot, k]]
        own = rows[k] / rows[k, k]
        rows -= np.outer(rows[:, k], own)
        rows[k] = own
    return rows[:, size:]


def identity(size: Value) -> Value:
    places = range(whole(size))
    return np.array([[Fraction(row == column) for row in places] for column in places])


def _block(*cells: Value) -> Value:
    try:
        return np.block([list(cells[:2]), list(cells[2:])])
    except ValueError:
        raise NoValue from None


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "+": plus,
    "-": minus,
    "*": times,
    "/": divide,
    "^": power,
    "@": dot,
    "num": number,
    "log": _log,
    "Gamma": _gamma,
    "binom": _binomial,
    "E": mean,
    "Cov": _covariance,
    "T": _transposed,
    "inv": inverse,
    "det": _determinant,
    "I": identity,
    "block": _block,
    **{
        name: lambda value, name=name: _rough(getattr(MP, name), value)
        for name in ("exp", "sin", "cos", "sinh", "cosh")
    },
    "neg": lambda value: times(Fraction(-1), value),
    "sqrt": lambda value: power(value, Fraction(1, 2)),
    "abs": lambda value: times(Fraction(-1), value) if real(value) < 0 else value,
    "fact": lambda value: _gamma(plus(value, Fraction(1))),
    "Beta": lambda a, b: divide(times(_gamma(a), _gamma(b)), _gamma(plus(a, b))),
    "Var": lambda value: _covariance(value, value),
    "tr": lambda value: total(list(_square(value).diagonal())),
}


def signs_of_gap(left: Value, right: Value) -> set[int]:
    """Those that left − right takes, over all entries and outcomes."""
    if isinstance(left, np.ndarray) or isinstance(right, np.ndarray):
        if isinstance(right, Fraction) and right == 0:
            right = left * 0
        if np.shape(left) != np.shape(right):
            return signs_of_gap(number(left), number(right))
        return set().union(*map(signs_of_gap, left.flat, right.flat))
    gap = minus(left, right)
    if isinstance(gap, Varying):
        return {(top > 0) - (top < 0) for top in gap.tops}
    if isinstance(gap, Fraction):
        return {(gap > 0) - (gap < 0)}
    noise, size = 1e-6 if isinstance(gap, float) else 1e-20, 1 + abs(real(left)) + abs(real(right))
    if not size < 1e12:  # what is left of such a difference may be rounding, or may not
        raise Beyond
    return {0 if abs(gap) < noise * size else 1 if gap > 0 else -1}
