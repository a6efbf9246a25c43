"""Whether a claim holds in one world."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from itertools import combinations, product

import numpy as np

from proofs.claims.claim import ORDERS, Claim, Relation
from proofs.claims.facts import Is
from proofs.claims.families import density
from proofs.claims.matrices import is_about_matrices
from proofs.claims.named_laws import Named, Scaled, family_of
from proofs.claims.terms import HALF, ONE, ZERO, Law, Rounded, Variable, contains, divide, subterms
from proofs.numeric import distributions, matrix_claims, proportion
from proofs.numeric.arithmetic import NoSuchEntry, Undefined, Unsupported, Value, precise
from proofs.numeric.evaluate import Evaluation, Indices
from proofs.numeric.noise import BATCHES, DRAWS
from proofs.numeric.world import World

# In standard errors. Chance reaches these less than once in a million tries.
BATCH_MARGIN, BINOMIAL_MARGIN = 8, 6
LEVELS = (0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99)


class Outcome(Enum):
    HOLDS = auto()
    ROUNDED = auto()  # holds to the digits shown
    UNCLEAR = auto()  # too close to call: a truncated decimal, or a tie in a strict inequality
    FAILS = auto()


@dataclass(frozen=True)
class Comparison:
    outcome: Outcome
    indices: Indices
    lhs: Value
    rhs: Value
    simulated: str = ""  # what the two numbers are, if they come from a simulation
    part: str = ""  # what they are of two matrices


def index_choices(free: list[Variable], world: World, every: bool = False) -> Iterator[Indices]:
    """Values for the free indices, with every pattern of equal and different."""
    if len(free) > 4:
        raise Unsupported("more than four free indices are past the limit")
    last = world.size if every else min(world.size, max(2, len(free)))
    for values in product(range(1, last + 1), repeat=len(free)):
        at = dict(zip(free, values, strict=True))
        if not any(
            at[a] == at[b] and world.facts.says(Is.DISTINCT, a, b) for a, b in combinations(free, 2)
        ):
            yield at


def compare(claim: Claim, evaluation: Evaluation, every: bool = False) -> Comparison:
    """The worst outcome over the free indices. Raises Undefined where the claim has no value."""
    found = []
    try:
        with np.errstate(all="raise", under="ignore"):
            world = evaluation.world
            for at in index_choices(world.facts.free_indices(claim), world, every):
                with suppress(NoSuchEntry):
                    found.append(_compare_at(claim, evaluation, at))
                    if found[-1].outcome is Outcome.FAILS:
                        break
    except FloatingPointError, OverflowError, ZeroDivisionError:
        raise Undefined from None
    except RecursionError:
        raise Unsupported("the definitions are circular, or nested past the limit") from None
    if not found:
        raise Undefined
    return max(found, key=lambda comparison: comparison.outcome.value)


def _compare_at(claim: Claim, evaluation: Evaluation, at: Indices) -> Comparison:
    if is_about_matrices(claim):
        return _part_by_part(claim, evaluation, at)
    if isinstance(claim.lhs, Law) and isinstance(claim.rhs, Law):
        return _between_laws(claim.lhs, claim.rhs, evaluation, at)
    if claim.relation is Relation.FOLLOWS:
        return _against_law(claim, evaluation, at)
    if claim.relation is Relation.INDEPENDENT:
        return _for_dependence(claim, evaluation, at)
    if claim.relation is Relation.PROPORTIONAL:
        lhs, rhs = proportion.ratios(claim, evaluation, at)
    else:
        lhs, rhs = evaluation.of(claim.lhs, at), evaluation.of(claim.rhs, at)
    gap = lhs + rhs * -1
    simulated, is_lopsided = "", False
    if np.ndim(gap):
        margin = BATCH_MARGIN * gap.std(ddof=1) / BATCHES**0.5 + 5 / (BATCHES * DRAWS)
        # A heavy tail widens the margin until it holds a gap on which all the batches agree.
        is_lopsided = claim.relation not in ORDERS and abs(np.sign(gap).sum()) == BATCHES
        gap, lhs, rhs, simulated = gap.mean(), np.mean(lhs), np.mean(rhs), "the two sides"
    elif isinstance(gap, Fraction) and not evaluation.error:
        margin = 0
    else:
        exact = evaluation.arithmetic.is_exact
        margin = max(evaluation.error, 1e-50 if exact else 1e-9) * (1 + abs(lhs) + abs(rhs))
    if claim.relation in ORDERS:
        excess = gap if claim.small_and_large[0] is claim.lhs else -gap
        if claim.is_strict and abs(excess) <= margin:
            return Comparison(Outcome.UNCLEAR, at, lhs, rhs, simulated)
    else:
        excess = abs(gap)
    if claim.relation is Relation.UNEQUAL:
        outcome = Outcome.HOLDS if excess > margin else Outcome.UNCLEAR
    elif excess <= margin:
        outcome = Outcome.UNCLEAR if is_lopsided and excess > 1e-3 else Outcome.HOLDS
    else:
        slack = _rounding_slack(claim, evaluation, at)
        beyond = precise.convert(excess) - precise.convert(margin)
        near = Outcome.UNCLEAR if beyond <= 2 * slack else Outcome.FAILS
        outcome = Outcome.ROUNDED if beyond <= slack * (1 + 1e-9) else near
    return Comparison(outcome, at, lhs, rhs, simulated)


def _part_by_part(claim: Claim, evaluation: Evaluation, at: Indices) -> Comparison:
    """Matrices differ if one entry does, and are unequal unless none does."""
    found = []
    for words, part in matrix_claims.parts_of(claim, evaluation, at):
        found.append(replace(_compare_at(part, evaluation, at), part=words))
        if found[-1].outcome is Outcome.FAILS:
            break
    pick = min if claim.relation is Relation.UNEQUAL else max
    return pick(found, key=lambda comparison: comparison.outcome.value)


def _rounding_slack(claim: Claim, evaluation: Evaluation, at: Indices) -> Value:
    """How far the gap can move when each decimal moves within the digits shown."""

    def gap_in(values: Evaluation) -> Value:
        return precise.convert(np.mean(values.of(claim.lhs, at) + values.of(claim.rhs, at) * -1))

    facts = evaluation.world.facts
    bodies = [d.body for v in facts.reach(claim.variables) if (d := facts.definition(v))]
    sides = (side for side in (claim.lhs, claim.rhs, *bodies) if contains(side, Rounded))
    terms = (term for side in sides for term in subterms(side))
    slack = precise.mpf(0)
    for decimal in {term for term in terms if isinstance(term, Rounded)}:
        moved = Evaluation(evaluation.world, evaluation.arithmetic)
        moved.fixed[decimal] = evaluation.of(decimal.args[0] + decimal.args[1], {})
        slack += abs(gap_in(moved) - gap_in(evaluation))
    return slack


def _draws(term: Value, evaluation: Evaluation, at: Indices) -> Value:
    return np.broadcast_to(evaluation.simulation.of(term, at), (BATCHES, DRAWS)).ravel()


def _between_laws(left: Law, right: Law, evaluation: Evaluation, at: Indices) -> Comparison:
    """Two laws of one family by their parameters, and of two families by their densities."""
    first, second = family_of(left), family_of(right)
    if first is None or second is None:
        raise Unsupported("the law is not fully stated")
    if first is second:
        pairs = list(zip(left.args, right.args, strict=True))
    else:
        points = (ONE, ZERO) if first.is_discrete else (HALF, HALF / 2)
        pairs = [(density(first, x, left.args), density(second, x, right.args)) for x in points]
    found = [_compare_at(Claim(a, Relation.EQUAL, b), evaluation, at) for a, b in pairs]
    return max(found, key=lambda comparison: comparison.outcome.value)


def _against_law(claim: Claim, evaluation: Evaluation, at: Indices) -> Comparison:
    law = claim.rhs
    if isinstance(law, Scaled):
        claim = Claim(divide(claim.lhs, law.args[0]), claim.relation, law := law.args[1])
    if isinstance(law, Named):
        raise Unsupported("only the normal, χ², t and F laws are derived")
    if not isinstance(law, Law) or not law.args:
        raise Unsupported("the law is not fully stated")
    parameters = [evaluation.simulation.of(parameter, at) for parameter in law.args]
    if any(map(np.ndim, parameters)):
        raise Unsupported("a parameter of the law is random")
    draws = np.sort(_draws(claim.lhs, evaluation, at))
    checks = []
    for level in LEVELS:
        point = float(draws[int(level * draws.size)])
        seen = np.searchsorted(draws, point, "right") / draws.size
        stated = distributions.cdf(law, tuple(parameters), point)
        checks.append((_surprise(seen, stated), seen, stated, f"P(left side ≤ {point:.3g})"))
    return _worst(checks, at)


def _for_dependence(claim: Claim, evaluation: Evaluation, at: Indices) -> Comparison:
    left, right = (_draws(side, evaluation, at) for side in (claim.lhs, claim.rhs))
    checks = []
    for a, b in product(np.quantile(left, (0.2, 0.5, 0.8)), np.quantile(right, (0.2, 0.5, 0.8))):
        seen, stated = np.mean((left <= a) & (right <= b)), np.mean(left <= a) * np.mean(right <= b)
        event = f"P(left side ≤ {a:.3g} and right side ≤ {b:.3g})"
        checks.append((_surprise(seen, stated), seen, stated, event))
    return _worst(checks, at)


def _surprise(seen: float, stated: float) -> float:
    variance = max(seen * (1 - seen), stated * (1 - stated), 1e-3) / (BATCHES * DRAWS)
    return float(abs(seen - stated) / variance**0.5)


def _worst(checks: Sequence[tuple[float, float, float, str]], at: Indices) -> Comparison:
    surprise, seen, stated, event = max(checks)
    outcome = Outcome.FAILS if surprise > BINOMIAL_MARGIN else Outcome.HOLDS
    return Comparison(outcome, at, seen, stated, event)
