"""Standardised noise (mean 0, variance 1), in the three forms that an evaluation needs."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import prod

import numpy as np

from proofs.numeric.arithmetic import Arithmetic, Unsupported, Value

type Shape = tuple[Fraction, ...]  # equally likely outcomes

COIN: Shape = (Fraction(-1), Fraction(1))
SKEWED: Shape = (*[Fraction(-1, 2)] * 4, Fraction(2))
THREE_POINT: Shape = tuple(map(Fraction, (-1, -1, 0, 0, 0, 2)))

SHARED = "the one axis of all variables that nothing makes independent"
MOST_OUTCOMES = 400_000
BATCHES, DRAWS = 16, 1250


@dataclass(frozen=True)
class Source:
    """Where one random value gets its noise. Sources with different axes are independent."""

    axis: Hashable
    outcomes: Shape | None  # None for the normal law


@cache
def normal_stand_in(degree: int) -> tuple[Shape, Shape]:
    """Whole-number nodes and weights that give the normal law's moments up to this degree.

    Above degree 7 a weight may be negative. The means of polynomials are still exact.
    """
    if degree <= 3:
        return COIN, (Fraction(1, 2),) * 2
    nodes = tuple(Fraction(k) for k in range(-(degree // 2), degree // 2 + 1))
    weights = (
        sum((c * prod(range(1, 2 * k, 2)) for k, c in enumerate(basis[::2])), Fraction(0))
        for basis in _bases(nodes)
    )
    return nodes, tuple(weights)


@cache
def _bases(nodes: Shape) -> list[list[Fraction]]:
    """For each node, the coefficients of the polynomial that is 1 there and 0 at the others."""
    bases = []
    for node in nodes:
        basis = [Fraction(1)]
        for other in nodes:
            if other != node:
                pairs = zip([Fraction(0), *basis], [*basis, Fraction(0)], strict=True)
                basis = [(up - other * level) / (node - other) for up, level in pairs]
        bases.append(basis)
    return bases


class Grid:
    """Every outcome at once. Each axis of an array is one independent source."""

    def __init__(self, arithmetic: Arithmetic, degree: int) -> None:
        self._arithmetic = arithmetic
        self.degree = degree
        self._axes: dict[Hashable, int] = {}
        self._weights: list[Value] = []

    def noise(self, source: Source) -> Value:
        if source.outcomes is None:
            nodes, weights = normal_stand_in(self.degree)
        elif source.axis is SHARED:
            nodes, weights = (
                source.outcomes,
                (Fraction(1, len(source.outcomes)),) * len(source.outcomes),
            )
        else:
            counts = Counter(source.outcomes)
            nodes = tuple(counts)
            weights = tuple(Fraction(count, len(source.outcomes)) for count in counts.values())
        if source.axis not in self._axes:
            self._axes[source.axis] = len(self._weights)
            self._weights.append(self._array(weights))
        return self._array(nodes).reshape(-1, *[1] * self._axes[source.axis])

    def stand_in(self, axis: Hashable, moments: list[Value]) -> Value:
        """Whole-number outcomes, with weights (perhaps negative) that give these moments."""
        nodes = tuple(map(Fraction, range(len(moments))))
        if axis not in self._axes:
            self._axes[axis] = len(self._weights)
            number = self._arithmetic.number
            weights = [
                sum(moment * number(c) for moment, c in zip(moments, basis, strict=True))
                for basis in _bases(nodes)
            ]
            self._weights.append(np.array(weights, self._arithmetic.dtype))
        return self._array(nodes).reshape(-1, *[1] * self._axes[axis])

    def _array(self, values: Shape) -> Value:
        return np.array([self._arithmetic.number(v) for v in values], self._arithmetic.dtype)

    def mean(self, value: Value) -> Value:
        for weights in self._weights[: np.ndim(value)]:
            value = value[..., 0] if value.shape[-1] == 1 else value @ weights
        return value.item() if isinstance(value, np.ndarray) else value

    def check_size(self, left: Value, right: Value) -> None:
        if np.size(left) * np.size(right) > MOST_OUTCOMES:
            size = prod(np.broadcast_shapes(np.shape(left), np.shape(right)))
            if size > MOST_OUTCOMES // (20 if self._arithmetic.is_exact else 1):
                raise Unsupported("there are too many outcomes to list")


class Simulation:
    """Seeded draws from the real laws, in batches whose spread shows the error."""

    def __init__(self, seed: int) -> None:
        self._generator = np.random.default_rng(seed)
        self._picks: dict[Hashable, Value] = {}

    def noise(self, source: Source) -> Value:
        if source.outcomes is None:
            return self._generator.standard_normal((BATCHES, DRAWS))
        if source.axis not in self._picks:
            count = len(source.outcomes)
            self._picks[source.axis] = self._generator.integers(count, size=(BATCHES, DRAWS))
        return np.array(source.outcomes, float)[self._picks[source.axis]]

    def drawn(self, draw: Callable[[np.random.Generator, tuple[int, int]], Value]) -> Value:
        return draw(self._generator, (BATCHES, DRAWS)).astype(float)

    def mean(self, value: Value) -> Value:
        return value.mean(axis=-1, keepdims=True) if np.ndim(value) else value

    def check_size(self, left: Value, right: Value) -> None:
        """Every array has the same size."""
