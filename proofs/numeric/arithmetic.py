"""Two kinds of number: floats to look quickly, and exact values to be sure.

A value is a number, or a NumPy array with one axis for each source of randomness.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any

import mpmath
import numpy as np

type Value = Any

precise = mpmath.mp.clone()
precise.dps = 80  # irrational values only; everything else is a Fraction
LARGEST_BITS, LARGEST_FACTORIAL = 200_000, 3000
_OF_POSITIVES = ("gamma", "beta", "polygamma")  # as statistics uses them
_COUNTING: dict[str, Callable[..., int]] = {
    "factorial": math.factorial,
    "gamma": math.factorial,
    "binomial": math.comb,
}


class Undefined(Exception):
    """The term has no value at this point: a division by zero, or a root of a negative number."""


class NoSuchEntry(Undefined):
    """An index lies past the end of a matrix, which may be shorter than the sample."""


class Unsupported(Exception):
    """The term cannot be evaluated at any point."""


class Floats:
    is_exact = False
    dtype: type = float

    def number(self, value: Fraction | int) -> Value:
        return float(value)

    def power(self, base: Value, exponent: Value) -> Value:
        whole = np.ndim(exponent) == 0 and exponent == int(exponent)
        if not whole or exponent < 0:
            # A zero that rounding has disturbed must not pass for a number. Exact values decide.
            if _least(abs(base)) < 1e-9 and _least(exponent) < 0:
                raise Undefined
            if not whole and _least(base) < 0:
                raise Undefined
        return base**exponent

    def function(self, name: str, *arguments: Value) -> Value:
        if name == "log" and _least(arguments[0]) <= 0:
            raise Undefined
        if name in ("exp", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh", "sign"):
            return getattr(np, name)(*arguments)
        return _each(lambda *values: _in_floats(name, *values), arguments, float)


class Exact:
    is_exact = True
    dtype: type = object

    def number(self, value: Fraction | int) -> Value:
        return value if isinstance(value, precise.mpf) else Fraction(value)

    def power(self, base: Value, exponent: Value) -> Value:
        if np.ndim(base) or np.ndim(exponent):
            return np.frompyfunc(_exact_power, 2, 1)(base, exponent)
        return _exact_power(base, exponent)

    def function(self, name: str, *arguments: Value) -> Value:
        return _each(lambda *values: _special(name, *values), arguments, object)


type Arithmetic = Floats | Exact
FLOATS, EXACT = Floats(), Exact()


def cost_of(value: Value) -> int:
    """The work of one operation with this result."""
    if type(value) is float:
        return 1
    if type(value) is Fraction:
        bits = value.numerator.bit_length() + value.denominator.bit_length()
        if bits > 2 * LARGEST_BITS:
            raise Unsupported("a number this large is past the limit")
        return 3 + bits // 128 + (bits // 1024) ** 2
    if isinstance(value, np.ndarray):
        each = cost_of(value.flat[-1]) if value.dtype == object and value.size else 0
        return 3 + value.size * each + value.size // 200
    return 8


def _least(value: Value) -> Value:
    return value.min() if isinstance(value, np.ndarray) else value


def _each(function: Callable[..., Value], values: tuple[Value, ...], dtype: type) -> Value:
    if any(map(np.ndim, values)):
        return np.frompyfunc(function, len(values), 1)(*values).astype(dtype)
    return function(*values)


def _in_floats(name: str, *values: float) -> float:
    if name in ("erf", "erfc") or (name == "gamma" and values[0] > 0):
        return float(getattr(math, name)(*values))
    if name == "factorial" and values[0] >= 0:
        return math.gamma(values[0] + 1)
    if not math.isfinite(result := float(_special(name, *values))):
        raise Undefined
    return result


@lru_cache(maxsize=4096, typed=True)
def _special(name: str, *values: Value) -> Value:
    if name in _OF_POSITIVES and min(values[name == "polygamma" :]) <= 0:
        raise Undefined
    if values[0] < 0 and (name == "factorial" or (name == "binomial" and values[1] % 1)):
        raise Undefined
    if all(isinstance(value, Fraction) and value.denominator == 1 for value in values):
        counts = [int(value) - (name == "gamma") for value in values]
        if name in _COUNTING and min(counts) >= 0:
            if counts[0] > LARGEST_FACTORIAL:
                raise Unsupported("a factorial this large is past the limit")
            return Fraction(_COUNTING[name](*counts))
    if name != "log" and max(map(abs, values)) > 1e6:
        raise Undefined
    try:
        result = getattr(precise, name)(*map(precise.convert, values))
    except ValueError, ZeroDivisionError:  # a pole
        raise Undefined from None
    if not isinstance(result, precise.mpf) or not precise.isfinite(result):
        raise Undefined
    return result


def _exact_power(base: Value, exponent: Value) -> Value:
    rational = isinstance(base, Fraction) and isinstance(exponent, Fraction)
    whole = isinstance(exponent, Fraction) and exponent.denominator == 1
    vanishes = base == 0 if isinstance(base, Fraction) else abs(base) < precise.mpf(10) ** -60
    if (vanishes and exponent <= 0) or (base < 0 and not whole):
        raise Undefined
    if abs(exponent) > LARGEST_BITS:
        raise Unsupported("a number this large is past the limit")
    if rational and (base.numerator * base.denominator).bit_length() * abs(exponent) > LARGEST_BITS:
        raise Unsupported("a number this large is past the limit")
    if whole:
        return base ** int(exponent)
    if rational and exponent.denominator == 2:
        root = Fraction(math.isqrt(base.numerator), math.isqrt(base.denominator))
        if root * root == base:
            return root**exponent.numerator
    return precise.power(precise.convert(base), precise.convert(exponent))
