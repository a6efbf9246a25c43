"""The second opinion on a claim: it agrees, it finds a counterexample, or it cannot tell."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

import numpy as np

from proofs.claims.claim import Claim, Relation
from proofs.claims.knowledge import Facts
from proofs.claims.terms import ONE, Law, Probability
from proofs.claims.work import advice
from proofs.numeric.arithmetic import EXACT, FLOATS, Arithmetic, Undefined, Unsupported
from proofs.numeric.compare import Comparison, Outcome, compare
from proofs.numeric.domain import is_costly, is_steep, searched
from proofs.numeric.evaluate import Evaluation, Impossible, NeedsExact
from proofs.numeric.noise import COIN, SKEWED, THREE_POINT
from proofs.numeric.satisfy import problem_of, requirements, solved
from proofs.numeric.world import Cell, World

GENERIC = [(4, SKEWED), (5, THREE_POINT), (3, SKEWED), (6, COIN), (4, THREE_POINT), (7, COIN)]
NO_VALUE = "it has no value where the facts in scope hold: a denominator may always be zero"
NO_LIMIT = "no value was found for it: an integral, a series or a limit may not converge"
MOST_FAILED_SEARCHES = 3
MOST_CHANGES = 40  # values of a counterexample that are made smaller, one by one
FEW_WORLDS = 5  # without a value, before a claim that is slow to evaluate is given up
SIMULATED_SIZES = (3, 4, 5)  # laws with different degrees of freedom differ most in small samples


@dataclass(frozen=True)
class Trial:
    """A claim, evaluated in a world that meets every fact."""

    evaluation: Evaluation
    comparison: Comparison

    @property
    def outcome(self) -> Outcome:
        return self.comparison.outcome


class NoOpinion(Exception):
    """The claim could not be evaluated. The message says why."""


class Contradiction(NoOpinion):
    """No world was found that meets the facts and gives the claim a value."""


class Examiner:
    """Evaluates claims, and shares the worlds between them."""

    def __init__(self) -> None:
        self._worlds: dict[Hashable, Evaluation | Exception] = {}
        self._solutions: dict[Hashable, dict[Cell, Fraction] | Exception] = {}
        self._starts: dict[tuple[object, ...], World | None] = {}

    def first_trial(self, claim: Claim, facts: Facts, conditions: Iterable[Claim] = ()) -> Trial:
        """The claim at one generic point where the facts and the conditions hold."""
        return next(self._trials(claim, facts, tuple(conditions), (False, True), careful=False))

    def worst_trial(self, claim: Claim, facts: Facts, positive: bool = False) -> Trial:
        """The first failure in a range of worlds; failing that, the least convincing success."""
        seen = []
        for trial in self._trials(claim, facts, (), (True,) if positive else (False, True), True):
            seen.append(trial)
            if trial.outcome is Outcome.FAILS or len(seen) == 8:
                break
        return max(seen, key=lambda trial: trial.outcome.value)

    def seems_true(self, claim: Claim, facts: Facts) -> bool:
        """A quick look in floats, to sift candidates before the kernel sees them."""
        try:
            trials = self._trials(claim, facts, (), (False, True), careful=False, confirm=False)
            return next(trials).outcome is Outcome.HOLDS
        except NoOpinion:
            return False

    def _trials(
        self,
        claim: Claim,
        facts: Facts,
        conditions: tuple[Claim, ...],
        signs: tuple[bool, ...],
        careful: bool,
        confirm: bool = True,
    ) -> Iterator[Trial]:
        required = requirements(facts, claim.variables)
        is_slow = any(is_costly(each, facts) for each in (claim, *required))
        is_large = any(c.relation is Relation.EQUAL and facts.free_indices(c) for c in required)
        found, reason = False, NO_LIMIT if is_slow else NO_VALUE
        searches = MOST_FAILED_SEARCHES if confirm else 1
        patience = FEW_WORLDS if is_slow or is_large else -1
        for world in _worlds_for(claim, facts, signs, is_large):
            try:
                try:
                    trial = self._trial(claim, world, required, conditions, careful, confirm)
                except Undefined as error:
                    is_first = not (world.seed or world.positive)  # positive values come next
                    if is_first or not searches or isinstance(error, Impossible):
                        raise
                    better = self._searched(world, required, conditions, claim)
                    searches -= 1
                    if better is None or better is world:
                        raise
                    trial = self._trial(claim, better, required, conditions, careful, confirm)
                    searches += 1
            except Impossible as error:
                reason = f"the facts in scope contradict each other: {error}"
                continue
            except Undefined:
                if (patience := patience - 1) == 0:
                    break
                continue
            except Unsupported as error:
                if found:
                    return
                raise NoOpinion(str(error)) from None
            found = True
            yield trial
            if is_large and world.seed > 1:
                return
        if not found:
            raise Contradiction(reason)

    def _searched(
        self, world: World, required: tuple[Claim, ...], conditions: tuple[Claim, ...], claim: Claim
    ) -> World | None:
        """Bounds that cannot be met are found out once, and not at every step."""
        key = (world.facts, world.size, world.seed, world.positive, world.gentle, required)
        if key not in self._starts:
            self._starts[key] = searched(world, required, Claim(ONE, Relation.EQUAL, ONE))
        if (start := self._starts[key]) is None:
            return None
        start = replace(world, ranges=start.ranges) if start.ranges else world
        return searched(start, (*required, *conditions), claim)

    def _trial(
        self,
        claim: Claim,
        world: World,
        required: tuple[Claim, ...],
        conditions: tuple[Claim, ...],
        careful: bool,
        confirm: bool,
    ) -> Trial:
        def attempt(arithmetic: Arithmetic, afresh: bool = False) -> Trial:
            evaluation = self._evaluation(world, required, arithmetic)
            if afresh:  # what a failure shows must not depend on the claims before it
                evaluation = Evaluation(evaluation.world, arithmetic)
            _require(conditions, evaluation)
            return Trial(evaluation, compare(claim, evaluation))

        try:
            trial = attempt(FLOATS)
        except Undefined as error:
            if confirm or isinstance(error, NeedsExact):
                return attempt(EXACT, careful)
            raise
        doubted = trial.outcome is not Outcome.HOLDS or (careful and world.seed == 0)
        if world.gentle and not trial.comparison.simulated:  # floats take the tiny for zero
            doubted |= 0 < np.max(abs(trial.comparison.lhs) + abs(trial.comparison.rhs)) < 1e-4
        if trial.comparison.simulated:
            return attempt(FLOATS, True) if careful and trial.outcome is Outcome.FAILS else trial
        return attempt(EXACT, careful) if confirm and doubted else trial

    def _evaluation(
        self, world: World, required: tuple[Claim, ...], kind: Arithmetic
    ) -> Evaluation:
        manner = world.shape[0], world.positive, world.gentle, *world.ranges.items()
        key = (world.size, world.seed, manner)

        def evaluation() -> Evaluation:
            problem = key, problem_of(required, world.facts)
            chosen = _remembered(self._solutions, problem, lambda: solved(world, required).chosen)
            return _checked(world.choosing(chosen), required, kind)

        return _remembered(self._worlds, (key, world.facts, required, kind), evaluation)


def _remembered[T](known: dict[Hashable, T | Exception], key: Hashable, find: Callable[[], T]) -> T:
    if key not in known:
        try:
            known[key] = find()
        except (Undefined, Unsupported) as error:
            known[key] = error
    if isinstance(found := known[key], Exception):
        raise found
    return found


def _worlds_for(
    claim: Claim, facts: Facts, signs: tuple[bool, ...], is_large: bool
) -> Iterator[World]:
    """`is_large`: an equation must be met for each entry, so the samples stay small."""
    plans = [(size, SKEWED) for size in SIMULATED_SIZES] if is_simulated(claim) else GENERIC
    plans = [plan for plan in plans if plan[0] <= 4 or not is_large]
    gentle = is_steep(claim, facts)
    for attempt, (seed, (size, shape)), positive in product(range(3), enumerate(plans), signs):
        size, seed = size + 3 * (attempt == 2), seed + 10 * attempt
        yield World(facts, size, seed, shape, 9, positive, gentle=gentle)


def is_simulated(claim: Claim) -> bool:
    about_laws = claim.relation in (Relation.FOLLOWS, Relation.INDEPENDENT)
    return (about_laws and not isinstance(claim.lhs, Law)) or claim.holds_a(Probability)


def _checked(world: World, required: tuple[Claim, ...], arithmetic: Arithmetic) -> Evaluation:
    evaluation = Evaluation(world, arithmetic)
    _require(required, evaluation)
    return evaluation


def _require(claims: Iterable[Claim], evaluation: Evaluation) -> None:
    if any(compare(claim, evaluation, every=True).outcome is not Outcome.HOLDS for claim in claims):
        raise Undefined


def fails_as_well(claim: Claim, facts: Facts, failure: Trial) -> bool:
    """Whether a kindred claim plainly fails at the values where another did."""
    try:
        world = replace(failure.evaluation.world, facts=facts)
        evaluation = _checked(world, requirements(facts, claim.variables), FLOATS)
        return compare(claim, evaluation).outcome is Outcome.FAILS
    except Undefined, Unsupported:
        return False


def shrunk(claim: Claim, failure: Trial, most_changes: int = MOST_CHANGES) -> Trial:
    """A failure with the smallest n and the smallest whole numbers that can be found."""
    return advice(lambda: _shrunk(claim, failure, most_changes)) or failure


def _shrunk(claim: Claim, failure: Trial, most_changes: int) -> Trial:
    start = failure.evaluation.world
    required = requirements(start.facts, claim.variables)

    def failing(world: World, arithmetic: Arithmetic = FLOATS) -> Trial | None:
        try:
            evaluation = _checked(solved(world, required), required, arithmetic)
            trial = Trial(evaluation, compare(claim, evaluation))
        except NeedsExact:
            return failing(world, EXACT)
        except Undefined, Unsupported:
            return None
        # A side that turns to zero makes a case that looks like an accident.
        sides = ((t.comparison.lhs, t.comparison.rhs) for t in (trial, failure))
        is_degenerate = any(abs(now) < 1e-9 < abs(first) for now, first in zip(*sides, strict=True))
        return trial if trial.outcome is Outcome.FAILS and not is_degenerate else None

    if failure.comparison.simulated:
        return failing(replace(start, largest=3, chosen={})) or failing(start) or failure
    small = (
        replace(start, size=size, seed=seed, shape=shape, largest=2, chosen={}, gentle=False)
        for size in range(2, start.size + 1)
        for shape in dict.fromkeys((COIN, start.shape))
        for seed in range(3)
    )
    best = next(filter(None, map(failing, small)), None) or failing(start) or failure
    for cell in list(best.evaluation.cells)[:most_changes]:
        world = best.evaluation.world
        for value in map(Fraction, (0, 1)):
            if value == world.value(cell):
                break
            if world.may_change(cell, value) and (better := failing(world.choosing({cell: value}))):
                best = better
                break
    return failing(best.evaluation.world, EXACT) or failing(start, EXACT) or failure
