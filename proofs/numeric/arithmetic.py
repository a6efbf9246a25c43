"""Two kinds of number: floats to look quickly, and exact values to be sure.

A value is a number, or a NumPy array with one axis for each source of randomness.
"""

from collections.abc import Callable
from fractions import Fraction
from math import isqrt
from typing import Any, TypeAlias

import mpmath
import numpy as np

Value: TypeAlias = Any

precise = mpmath.mp.clone()
precise.dps = 80  # irrational values only; everything else is a Fraction
LARGEST_BITS = 200_000


class Undefined(Exception):
    """The term has no value at this point: a division by zero, or a root of a negative number."""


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

    def function(self, name: str, argument: Value) -> Value:
        if name == "log" and _least(argument) <= 0:
            raise Undefined
        if name in ("exp", "log", "sin", "cos", "tan"):
            return getattr(np, name)(argument)
        return _each(lambda v: float(_special(name, v)), argument, float)


class Exact:
    is_exact = True
    dtype: type = object

    def number(self, value: Fraction | int) -> Value:
        return Fraction(value)

    def power(self, base: Value, exponent: Value) -> Value:
        if np.ndim(base) or np.ndim(exponent):
            return np.frompyfunc(_exact_power, 2, 1)(base, exponent)
        return _exact_power(base, exponent)

    def function(self, name: str, argument: Value) -> Value:
        return _each(lambda v: _special(name, v), argument, object)


Arithmetic: TypeAlias = Floats | Exact
FLOATS, EXACT = Floats(), Exact()


def _least(value: Value) -> Value:
    return value.min() if isinstance(value, np.ndarray) else value


def _each(function: Callable[[Value], Value], value: Value, dtype: type) -> Value:
    if np.ndim(value):
        return np.frompyfunc(function, 1, 1)(value).astype(dtype)
    return function(value)


def _special(name: str, value: Value) -> Value:
    if abs(value) > 1e6:
        raise Undefined
    try:
        result = getattr(precise, name)(precise.convert(value))
    except ValueError:  # a pole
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
        root = Fraction(isqrt(base.numerator), isqrt(base.denominator))
        if root * root == base:
            return root**exponent.numerator
    return precise.power(precise.convert(base), precise.convert(exponent))
