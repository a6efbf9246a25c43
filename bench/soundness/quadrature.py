"""Integrals and infinite series in floats. What does not settle gets no value."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from bench.soundness.chance import Beyond

Curve = Callable[[Any], Any]
_gamma = np.vectorize(lambda x: math.gamma(x) if 0 < x < 170 else np.nan)
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    **{name: getattr(np, name) for name in ("exp", "log", "sqrt", "abs", "sin", "cos")},
    "neg": np.negative,
    "fact": lambda x: _gamma(x + 1),
}

_GRID = np.arange(-256, 257) / 64
_INNER, _SPEED = np.pi / 2 * np.sinh(_GRID), np.pi / 128 * np.cosh(_GRID)


def integral(curve: Curve, low: float, high: float) -> float:
    """By a double-exponential rule, which must agree with itself at twice the step."""
    if low > high:
        return -integral(curve, high, low)
    if low < 0 < high:  # |x| has its corner there
        return integral(curve, low, 0) + integral(curve, 0, high)
    if low == -np.inf or high == 0 != low:
        return integral(lambda nodes: curve(-nodes), -high, -low)
    if high == np.inf:
        nodes, weights = low + np.exp(_INNER), np.exp(_INNER) * _SPEED
    else:
        nodes = low + (high - low) / (1 + np.exp(-2 * _INNER))
        weights = (high - low) / 2 * _SPEED / np.cosh(_INNER) ** 2
    terms = np.where((low < nodes) & (nodes < high), curve(nodes) * weights, 0)
    terms = np.where(np.isnan(terms) & (nodes > 100), 0, terms)  # ∞·0, far out in a tail
    ends = terms[np.nonzero(terms)[0][[0, -1]]] if terms.any() else terms
    return _settled(terms.sum(), 2 * terms[::2].sum(), abs(ends).max())


def series(curve: Curve, first: float) -> float:
    terms = curve(first + np.arange(160.0))
    return _settled(terms.sum(), terms[:120].sum(), abs(terms[-5:]).max())


def _settled(fine: float, coarse: float, last_term: float) -> float:
    if not abs(fine - coarse) + last_term < 1e-9 * (1 + abs(fine)) < 1:
        raise Beyond
    return fine
