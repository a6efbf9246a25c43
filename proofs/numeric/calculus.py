"""The values of integrals, series and limits. One that does not settle has no value."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
import sympy

from proofs.claims.calculus import (
    AtEvery,
    Between,
    Converges,
    Domain,
    Integral,
    Limit,
    Throughout,
    exposed,
    is_infinite,
    is_unknown_in,
)
from proofs.claims.knowledge import Facts
from proofs.claims.terms import (
    MOMENTS,
    At,
    Term,
    contains,
    outermost_limit,
    subscripts_in,
    subterms,
    variables_in,
)
from proofs.numeric import stand_ins
from proofs.numeric.arithmetic import Undefined, Unsupported, Value, precise
from proofs.numeric.curves import Curves
from proofs.numeric.quadrature import Long

if TYPE_CHECKING:
    from proofs.numeric.evaluate import Evaluation, Indices

ERROR = 1e-6  # a hundred times what the quadrature allows itself
MOST_NESTED_TERMS = 20_000
TERMS = 512  # of a series


def _rough(value: Value, evaluation: Evaluation) -> Value:
    if not np.isfinite(plain := float(value)):
        raise Undefined
    evaluation.root.error = max(evaluation.root.error, ERROR)
    return precise.mpf(plain) if evaluation.arithmetic.is_exact else plain


def _opened(term: Term, evaluation: Evaluation) -> tuple[Term, Term, Term, Term]:
    body, letter, low, high = outermost_limit(term)
    return exposed(body, letter, evaluation.world.facts), letter, low, high


def total(term: Term, evaluation: Evaluation, indices: Indices) -> Value:
    body, letter, low, high = outermost_limit(term)
    if low is -sympy.oo:
        raise Unsupported("a sum from minus infinity is not evaluated")
    if letter not in subscripts_in(body):
        body = exposed(body, letter, evaluation.world.facts)
    if high is sympy.oo and not is_unknown_in(body, letter, evaluation.world.facts):
        return _series(body, letter, evaluation.whole(low, indices), evaluation, indices)
    values = evaluation.range_of(low, high, indices)
    outer, evaluation.repeats = evaluation.repeats, evaluation.repeats * max(1, len(values))
    try:
        if evaluation.repeats > MOST_NESTED_TERMS:
            raise Unsupported(f"sums of more than {MOST_NESTED_TERMS} terms are past the limit")
        terms = [evaluation.of(body, indices | {letter: k}) for k in values]
    finally:
        evaluation.repeats = outer
    return evaluation.combine([evaluation.arithmetic.number(0), *terms], True)


@np.errstate(all="ignore")
def _series(
    body: Term, letter: Term, first: int, evaluation: Evaluation, indices: Indices
) -> Value:
    counts = np.arange(first, first + TERMS, dtype=Long)
    terms = Curves(evaluation, indices).of(body, {letter: counts}) + 0 * counts
    terms = terms[: TERMS if np.isfinite(terms).all() else np.isfinite(terms).argmin()]
    if terms.size >= 32 and abs(terms[-8:]).sum() <= 1e-13 * abs(terms).sum():
        return _rough(terms.sum(), evaluation)
    if terms.size < TERMS or abs(terms[-1]) * 2.5 > abs(terms[TERMS // 2 - 1]):
        raise Undefined
    # Richardson's extrapolation, for tails that fall like a power of the count.
    sums = terms.cumsum()[[(TERMS >> k) - 1 for k in range(5, -1, -1)]]
    for order in range(1, 5):
        sums = (2**order * sums[1:] - sums[:-1]) / (2**order - 1)
    is_settled = abs(sums[1] - sums[0]) <= ERROR / 5 * abs(terms).sum()
    return _rough(sums[1] if is_settled else np.nan, evaluation)


@np.errstate(all="ignore")
def _integral(term: Term, evaluation: Evaluation, indices: Indices) -> Value:
    body, letter, low, _ = _opened(term, evaluation)
    if isinstance(low, Domain):
        measure = stand_ins.measure(evaluation, low, indices)
        terms = [evaluation.of(body, indices | {letter: x}) * weight for x, weight in measure]
        return evaluation.combine(terms, True)
    return _rough(Curves(evaluation, indices).integral(term, {}), evaluation)


def _at(term: Term, evaluation: Evaluation, indices: Indices) -> Value:
    body, letter, point, _ = _opened(term, evaluation)
    return _value_at(body, letter, point, evaluation, indices)


def _value_at(
    body: Term, letter: Term, point: Term, evaluation: Evaluation, indices: Indices
) -> Value:
    if np.ndim(value := evaluation.of(point, indices)):
        raise Unsupported("a value at a random point is not evaluated")
    return evaluation.of(body, indices | {letter: value})


def _between(term: Term, evaluation: Evaluation, indices: Indices) -> Value:
    body, letter, *ends = _opened(term, evaluation)
    values = []
    for end in ends:
        try:
            if is_infinite(end):
                raise Undefined
            values.append(_value_at(body, letter, end, evaluation, indices))
        except Undefined:
            values.append(_approached(body, letter, end, (1, -1), evaluation, indices))
    return values[1] + values[0] * -1


def _limit(term: Term, evaluation: Evaluation, indices: Indices) -> Value:
    body, letter, point, side = _opened(term, evaluation)
    return _approached(body, letter, point, (int(side),) if side else (1, -1), evaluation, indices)


@np.errstate(all="ignore")
def _approached(
    body: Term,
    letter: Term,
    point: Term,
    sides: tuple[int, ...],
    evaluation: Evaluation,
    indices: Indices,
) -> Value:
    if is_unknown_in(body, letter, evaluation.world.facts) or contains(body, (sympy.Sum, *MOMENTS)):
        raise Unsupported("a limit of sums, moments or unknown functions is not decided")
    curves, far = Curves(evaluation, indices), Long(3) ** np.arange(2, 24)
    if is_infinite(point):
        far *= max(1, curves.largest_offset(body, letter))
        paths = [far * (k if point > 0 else -k) for k in (1, 2)]  # through odd and even numbers
    else:
        paths = [curves.of(point, {}) + side / far for side in sides]
    runs = (curves.of(body, {letter: path}) + 0 * path for path in paths)
    found = [_end_of(run) for run in runs if np.isfinite(run).any()]
    is_one = found and abs(found[0] - found[-1]) <= ERROR * (1 + abs(found[0]))
    return _rough(found[0] if is_one else np.nan, evaluation)


def _end_of(run: Value) -> Value:
    """Where a sequence is heading, by Aitken's rule, taken where rounding has not yet set in."""
    steps = np.diff(run)
    shrink = steps[1:] / steps[:-1]
    rest = np.where(abs(shrink) < 0.9, steps[1:] * shrink / (1 - shrink), 0)
    ends = run[2:] + rest
    doubts = abs(np.diff(ends)) / (1 + abs(ends[1:]))
    calm = np.flatnonzero(np.maximum(doubts[1:], doubts[:-1]) <= ERROR / 10)
    if not calm.size:
        return np.nan
    # A sequence that rests for a while and then moves on has not arrived.
    end, later = ends[calm[0] + 2], run[calm[0] + 4 :][:4]
    has_left = (abs(later - end) > abs(run[calm[0] + 3] - end) + 1e-3 * (1 + abs(end))).any()
    return np.nan if has_left else end


@np.errstate(all="ignore")
def _throughout(term: Term, evaluation: Evaluation, indices: Indices) -> Value:
    """A value with the sign that the body has all over the range."""
    body, letter, *ends = _opened(term, evaluation)
    low, high = ends
    if isinstance(term, AtEvery):
        values = evaluation.range_of(low, high, indices)[:12]
        found = [evaluation.of(body, indices | {letter: k}) for k in values] or [1]
    elif isinstance(low, Domain):
        measure = stand_ins.measure(evaluation, low, indices)
        found = [evaluation.of(body, indices | {letter: x}) for x, _ in measure]
    else:
        curves = Curves(evaluation, indices)
        a, b = (np.arctan(float(e) if is_infinite(e) else curves.of(e, {})) for e in ends)
        found = list(curves.of(body, {letter: np.tan(np.linspace(a, b, 14)[1:-1])}) + np.zeros(12))
    if not (all(v >= 0 for v in found) or all(v <= 0 for v in found)):
        raise Undefined
    least = min(found, key=abs)
    return evaluation.arithmetic.number(int(least > 0) - int(least < 0))


@np.errstate(all="ignore")
def rough_derivative(term: Term, evaluation: Evaluation, indices: Indices) -> Value:
    """For a body that is itself known to a few digits only."""
    if len(term.variables) > 2 or not all(by.is_Symbol for by in term.variables):
        raise Unsupported("this derivative of an integral is not evaluated")
    return _rough(Curves(evaluation, indices).derivative(term, {}), evaluation)


def is_rough(term: Term, facts: Facts) -> bool:
    bodies = [d.body for v in facts.reach(variables_in(term)) if (d := facts.definition(v))]
    return any(
        is_infinite(part) or (isinstance(part, Integral | Limit) and not contains(part, Domain))
        for body in (term, *bodies)
        for part in subterms(body)
    )


RULES: dict[type, Callable[[Term, Evaluation, Indices], Value]] = {
    sympy.Sum: total,
    Integral: _integral,
    At: _at,
    Between: _between,
    Limit: _limit,
    Throughout: _throughout,
    AtEvery: _throughout,
    Converges: lambda _, evaluation, __: evaluation.arithmetic.number(1),
}
