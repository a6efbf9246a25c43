"""Double-exponential quadrature on fixed nodes. A value is given only if it has settled."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from proofs.numeric.arithmetic import Value

Long = np.longdouble
TOLERANCE = 1e-8  # as a share of the integral of the absolute value
REACH = 5  # the nodes come within about 10⁻¹⁰⁰ of an end
DENSITIES = (20, 80, 320)  # nodes to a unit, in the order tried


@cache
def _stretched(density: int) -> tuple[Value, Value]:
    steps = np.arange(-REACH * density, REACH * density + 1, dtype=Long) / density
    return np.sinh(steps) * 3 / 2, np.cosh(steps) * 3 / 2 / density


def rules(low: Value, high: Value, most_nodes: int, finest: bool) -> Iterator[tuple[Value, Value]]:
    """Nodes and weights along the last axis, finer each time."""
    low, high = (np.asarray(end)[..., None] for end in (low, high))
    for density in DENSITIES[-1:] if finest else DENSITIES:
        u, weights = _stretched(density)
        if u.size > most_nodes:
            return
        if np.isinf(low).all() and np.isinf(high).all():
            yield np.sinh(u), np.cosh(u) * weights * (np.sign(high) - np.sign(low)) / 2
        elif np.isinf(high).all():
            yield low + np.sign(high) * np.exp(u), np.sign(high) * np.exp(u) * weights
        elif np.isinf(low).all():
            yield high + np.sign(low) * np.exp(u), -np.sign(low) * np.exp(u) * weights
        else:
            gap = (high - low) / (1 + np.exp(2 * abs(u)))  # from the nearer end
            nodes = np.where(u < 0, low + gap, high - gap)
            yield nodes, (high - low) / 2 * weights / np.cosh(u) ** 2


def settled(terms: Value) -> tuple[Value, bool]:
    """Their sum along the last axis. NaN unless every other node gives the same, and the terms
    have died away at both ends. Only beyond those ends may a term be without a value.

    Also whether it fails in a way that more nodes would not mend.
    """
    known = np.isfinite(terms)
    values = np.where(known, terms, 0)
    first = known.argmax(-1)[..., None]
    last = terms.shape[-1] - 1 - known[..., ::-1].argmax(-1)[..., None]
    is_unbroken = known.sum(-1) == (last - first + 1)[..., 0]
    total, size = values.sum(-1), abs(values).sum(-1)
    tails = sum(abs(np.take_along_axis(values, end, -1))[..., 0] for end in (first, last))
    error = abs(total - 2 * values[..., ::2].sum(-1)) + tails
    if total.ndim:  # an inner integral needs to be right only where it counts
        size = size + np.median(size) * TOLERANCE
    is_hopeless = not (is_unbroken & (tails <= 1e-3 * size)).any()
    return np.where(is_unbroken & (error <= TOLERANCE * size), total, np.nan), is_hopeless
