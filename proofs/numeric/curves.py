"""A term at many values of its bound letters at once, in the longest floats that NumPy has.

Where it has no value, or none that a float can hold, the result is not finite.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import TYPE_CHECKING

import numpy as np
import sympy
from sympy import Sum
from sympy.core.function import AppliedUndef

from proofs.claims.calculus import Domain, Integral, exposed, is_infinite, is_unknown_in
from proofs.claims.facts import Definition
from proofs.claims.functions import Product
from proofs.claims.terms import (
    BINDERS,
    MOMENTS,
    At,
    Term,
    Variable,
    contains,
    outermost_limit,
    subterms,
    variable_of,
    variables_in,
)
from proofs.claims.work import charge
from proofs.numeric import quadrature, stand_ins
from proofs.numeric.arithmetic import Undefined, Unsupported, Value, precise
from proofs.numeric.quadrature import Long

if TYPE_CHECKING:
    from proofs.numeric.evaluate import Evaluation, Indices

type Points = dict[Variable, Value]

MOST_POINTS, MOST_ONE_BY_ONE = 70_000, 600
FAINT = 1e-60
STENCIL = ((-2, 1), (-1, -8), (1, 8), (2, -1))  # twelve times a derivative, to the fourth order


def _each(function: Callable[[float], float]) -> Callable[[Value], Value]:
    def safe(value: float) -> float:
        try:
            return function(value)
        except ValueError, OverflowError:
            return math.inf

    return lambda values: np.vectorize(safe, [float])(np.asarray(values, float)).astype(Long)


def _gamma(values: Value) -> Value:
    sign = np.where((values < 0) & (np.floor(values) % 2 == 1), -1, 1)
    return sign * np.exp(_each(math.lgamma)(values))


FUNCTIONS: dict[type, Callable[..., Value]] = {
    **{getattr(sympy, name): getattr(np, name) for name in "exp log sin cos tan tanh".split()},
    sympy.Add: lambda *values: reduce(np.add, values),
    sympy.Mul: lambda *values: reduce(np.multiply, values),
    sympy.Pow: np.power,
    sympy.Abs: np.abs,
    sympy.atan: np.arctan,
    sympy.erf: _each(math.erf),
    sympy.gamma: _gamma,
    sympy.factorial: lambda k: _gamma(k + 1),
    sympy.binomial: lambda n, k: _gamma(n + 1) / _gamma(k + 1) / _gamma(n - k + 1),
    sympy.beta: lambda a, b: _gamma(a) * _gamma(b) / _gamma(a + b),
}


class Curves:
    def __init__(self, evaluation: Evaluation, indices: Indices) -> None:
        self._evaluation, self._indices = evaluation, indices
        self._facts = evaluation.world.facts
        self._calls = self._depth = 0
        self._width = 1  # how often the sums round the present term take it

    def of(self, term: Term, points: Points) -> Value:
        if points.keys().isdisjoint(variables_in(term)):
            return self._constant(term, self._indices)
        if term in points:
            return points[term]
        if function := FUNCTIONS.get(type(term)):
            values = function(*(self.of(part, points) for part in term.args))
            charge(12 + np.size(values) // 8)
            return values
        variable = variable_of(term)
        definition = None if variable is None else self._facts.definition(variable)
        if definition and definition.fits(term):
            return self.of(definition.at(term), points)
        if isinstance(term, AppliedUndef) and not definition:
            arguments = [self.of(part, points) for part in term.args]
            return stand_ins.any_function(self._evaluation, variable, arguments, long)
        if isinstance(term, sympy.Derivative) and all(by.is_Symbol for by in term.variables):
            return self.derivative(term, points)
        if isinstance(term, Integral):
            return self.integral(term, points)
        if isinstance(term, At):
            body, letter, point, _ = self.opened(term)
            return self.of(body, points | {letter: self.of(point, points)})
        if isinstance(term, Sum | Product) and points.keys().isdisjoint(
            variables_in(term.args[-1])
        ):
            return self._finite(term, points)
        return self._one_by_one(term, points)

    def opened(self, term: Term) -> tuple[Term, Term, Term, Term]:
        assert isinstance(term, BINDERS)
        body, letter, low, high = outermost_limit(term)
        return exposed(body, letter, self._facts), letter, low, high

    def _constant(self, term: Term, indices: Indices) -> Value:
        value = self._evaluation.of(term, indices)
        if np.ndim(value):
            raise Unsupported("an integral or a limit inside a moment is not evaluated")
        return long(value)

    def _under(
        self, body: Term, points: Points, letter: Term, value: Value, times: int = 3
    ) -> Value:
        inner = Curves(self._evaluation, self._indices | {letter: value})
        inner._width, inner._depth = self._width * times, self._depth
        return inner.of(body, {name: at for name, at in points.items() if name != letter})

    def _finite(self, term: Term, points: Points) -> Value:
        body, letter, low, high = self.opened(term)
        if is_infinite(high):
            return self._one_by_one(term, points)
        values = self._evaluation.range_of(low, high, self._indices)
        if len(values) * self._width > MOST_ONE_BY_ONE:
            raise Unsupported("evaluating it at so many points is past the limit")
        found = [self._under(body, points, letter, k, len(values)) for k in values]
        return sum(found, Long(0)) if isinstance(term, Sum) else reduce(np.multiply, found, Long(1))

    def _one_by_one(self, term: Term, points: Points) -> Value:
        letters = [letter for letter in points if letter in variables_in(term)]
        grid = np.broadcast(*(points[letter] for letter in letters), 0)
        self._calls += grid.size
        if self._calls > MOST_ONE_BY_ONE or contains(term, (*BINDERS, *MOMENTS)):
            raise Unsupported("evaluating it at so many points is past the limit")

        def at(values: tuple[Value, ...]) -> Value:
            own = (self._evaluation.arithmetic.number(Fraction(float(v))) for v in values)
            try:
                return self._constant(term, self._indices | dict(zip(letters, own, strict=False)))
            except Undefined, ArithmeticError, ValueError:
                return np.nan

        return np.array(list(map(at, grid)), Long).reshape(grid.shape)

    def derivative(self, term: Term, points: Points) -> Value:
        def slope(steps: list[Term], at: Points) -> Value:
            if not steps:
                return self.of(body, at)
            here = self.of(steps[0], at)
            step = np.where(here == 0, 1, abs(here)) * Long(1e-4)
            moved = (w * slope(steps[1:], at | {steps[0]: here + k * step}) for k, w in STENCIL)
            return sum(moved) / (12 * step)

        body = term.args[0]
        for by in term.variables:
            body = exposed(body, by, self._facts, self._unless_held)
        return slope(list(term.variables), points)

    def _unless_held(self, variable: Variable) -> Definition | None:
        definition = self._facts.definition(variable)
        return None if definition and definition.held else definition

    def largest_offset(self, body: Term, letter: Term) -> Value:
        """Of the plain numbers that are added to the letter: there its shape may change."""
        sums = (part for part in subterms(body) if part.is_Add and letter in variables_in(part))
        numbers = (term for part in sums for term in part.args if not variables_in(term))
        return max((abs(self.of(number, {})) for number in numbers), default=Long(0))

    def integral(self, term: Term, points: Points) -> Value:
        body, letter, *ends = self.opened(term)
        if isinstance(ends[0], Domain):
            measure = stand_ins.measure(self._evaluation, ends[0], self._indices)
            return sum(self._under(body, points, letter, x) * long(w) for x, w in measure)
        if len(points) > 2 or self._depth > 1:
            raise Unsupported("an integral in so many letters is past the limit")
        far = stand_ins.FAR if is_unknown_in(body, letter, self._facts) else np.inf
        low, high = (
            Long(far if end > 0 else -far) if is_infinite(end) else self.of(end, points)
            for end in ends
        )
        outer = {name: np.asarray(at)[..., None] for name, at in points.items()}
        width = np.broadcast(*points.values(), 0, 0).size
        is_far_off = any(map(is_infinite, ends)) and self.largest_offset(body, letter) > 30
        for nodes, weights in quadrature.rules(low, high, MOST_POINTS // width, is_far_off):
            self._depth += 1
            terms = self.of(body, outer | {letter: nodes}) * weights
            self._depth -= 1
            value, is_hopeless = quadrature.settled(terms)
            if is_hopeless:
                break
            is_faint = abs(terms).max() < FAINT and self._has_faded(body, outer | {letter: nodes})
            if is_faint or (is_far_off and np.any(value == 0)):
                break  # the nodes may all have missed a narrow peak
            if np.isfinite(value).mean() > 0.5:
                return value
        return Long(np.nan)

    def _has_faded(self, body: Term, points: Points) -> bool:
        """Whether it is small through an exponential, and not for lying outside its support."""
        curves = (part for part in subterms(body) if isinstance(part, sympy.exp))
        return not self._depth and any(np.max(self.of(curve, points)) < FAINT for curve in curves)


def long(value: Value) -> Value:
    if isinstance(value, Fraction | precise.mpf):
        return Long(head := float(value)) + Long(float(value - type(value)(head)))
    return Long(value)
