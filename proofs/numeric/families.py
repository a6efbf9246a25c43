"""The outcomes of a variable that follows a named family.

A simulation draws from the real law. An exact mean uses a stand-in with the same moments, which
come from recurrences here, and not from the closed forms that the kernel is given.
"""

from collections.abc import Callable
from fractions import Fraction
from math import comb
from typing import TYPE_CHECKING, Any

from proofs.claims import families as known
from proofs.claims.families import Family
from proofs.numeric.arithmetic import Undefined, Unsupported, Value
from proofs.numeric.noise import Simulation
from proofs.numeric.world import Cell

if TYPE_CHECKING:
    from proofs.numeric.evaluate import Evaluation

MOST_TRIALS = 2000


def _step_on(m: list[Value]) -> Value:
    """The part of the next moment of x + 1 that the earlier moments of x make."""
    return sum(comb(len(m), j) * moment for j, moment in enumerate(m))


def _binomial(m: list[Value], n: Value, p: Value) -> Value:
    if n != int(n) or n > MOST_TRIALS:
        raise Undefined
    counts = range(int(n) + 1)
    return sum(comb(int(n), x) * p**x * (1 - p) ** (int(n) - x) * x ** len(m) for x in counts)


def _student(m: list[Value], degrees: Value) -> Value:
    if degrees <= len(m):
        raise Undefined
    return m[0] * 0 if len(m) % 2 else m[-2] * (len(m) - 1) * degrees / (degrees - len(m))


def _fisher(m: list[Value], first: Value, second: Value) -> Value:
    if second <= 2 * len(m):
        raise Undefined
    return m[-1] * second / first * (first + 2 * len(m) - 2) / (second - 2 * len(m))


def _wald(m: list[Value], drift: Value, threshold: Value) -> Value:
    mean = threshold / drift
    return m[-1] * (2 * len(m) - 3) / drift**2 + m[-2] * mean**2 if m[1:] else mean


# From the moments of order 0 to k − 1, and the parameters, to the moment of order k.
_NEXT_MOMENT: dict[Family, Callable[..., Value]] = {
    known.GAMMA: lambda m, shape, rate: m[-1] * (shape + len(m) - 1) / rate,
    known.GAMMA_BY_SCALE: lambda m, shape, scale: m[-1] * (shape + len(m) - 1) * scale,
    known.EXPONENTIAL: lambda m, rate: m[-1] * len(m) / rate,
    known.EXPONENTIAL_BY_MEAN: lambda m, mean: m[-1] * len(m) * mean,
    known.CHI_SQUARED: lambda m, degrees: m[-1] * (degrees + 2 * len(m) - 2),
    known.BETA: lambda m, a, b: m[-1] * (a + len(m) - 1) / (a + b + len(m) - 1),
    known.UNIFORM: lambda m, a, b: (b ** (len(m) + 1) - a ** (len(m) + 1)) / (b - a) / (len(m) + 1),
    known.BERNOULLI: lambda m, p: _binomial(m, 1, p),
    known.BINOMIAL: _binomial,
    known.STUDENT: _student,
    known.FISHER: _fisher,
    known.WALD: _wald,
    known.POISSON: lambda m, rate: rate * (_step_on(m[:-1]) + m[-1]),
    known.GEOMETRIC_FAILURES: lambda m, p: _step_on(m) * (1 - p) / p,
    known.GEOMETRIC: lambda m, p: 1 + _step_on(m) * (1 - p) / p,
}
_DRAWS: dict[Family, Callable[..., Value]] = {
    known.GAMMA: lambda g, size, shape, rate: g.gamma(shape, 1 / rate, size),
    known.GAMMA_BY_SCALE: lambda g, size, shape, scale: g.gamma(shape, scale, size),
    known.EXPONENTIAL: lambda g, size, rate: g.exponential(1 / rate, size),
    known.EXPONENTIAL_BY_MEAN: lambda g, size, mean: g.exponential(mean, size),
    known.CHI_SQUARED: lambda g, size, degrees: g.chisquare(degrees, size),
    known.STUDENT: lambda g, size, degrees: g.standard_t(degrees, size),
    known.FISHER: lambda g, size, first, second: g.f(first, second, size),
    known.LOG_NORMAL: lambda g, size, mean, variance: g.lognormal(mean, variance**0.5, size),
    known.WALD: lambda g, size, drift, threshold: g.wald(threshold / drift, threshold**2, size),
    known.BETA: lambda g, size, a, b: g.beta(a, b, size),
    known.UNIFORM: lambda g, size, a, b: g.uniform(a, b, size),
    known.BERNOULLI: lambda g, size, p: g.binomial(1, p, size),
    known.BINOMIAL: lambda g, size, n, p: g.binomial(int(n), p, size),
    known.POISSON: lambda g, size, rate: g.poisson(rate, size),
    known.GEOMETRIC_FAILURES: lambda g, size, p: g.geometric(p, size) - 1,
    known.GEOMETRIC: lambda g, size, p: g.geometric(p, size),
}


def outcomes(cell: Cell, evaluation: Evaluation) -> Value:
    root, facts, every = evaluation.root, evaluation.world.facts, evaluation.outcomes
    law = facts.law(cell.variable)
    assert law
    assert every
    at = {law.index: cell.indices[0]} if cell.indices else {}
    if any(map(facts.is_random, law.parameters)):
        raise Unsupported("a parameter of a law is random")
    parameters = [root.of(parameter, at) for parameter in law.parameters]
    if any(root.of(term, at) <= 0 for term in law.family.positives(*law.parameters)):
        raise Undefined
    if isinstance(every, Simulation):
        return every.drawn(lambda *how: _DRAWS[law.family](*how, *parameters))
    moments: list[Any] = [root.arithmetic.number(1)]
    while len(moments) <= every.degree:
        moments.append(_next_moment(law.family, moments, parameters, root))
    return every.stand_in(cell, moments)


def _next_moment(family: Family, m: list[Value], values: list[Value], root: Evaluation) -> Value:
    if family is known.LOG_NORMAL:
        growth = values[0] + values[1] * root.arithmetic.number(Fraction(2 * len(m) - 1, 2))
        return m[-1] * root.arithmetic.function("exp", growth)
    return _NEXT_MOMENT[family](m, *values)
