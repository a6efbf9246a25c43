"""A search for values at which some claims hold and a step has a value.

Each letter draws from a range. While something fails, one of the letters in it tries another.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

import sympy

from proofs.claims.claim import Claim
from proofs.claims.facts import Facts, Is
from proofs.claims.functions import Product
from proofs.claims.terms import Term, Variable, sort_key, subterms, variables_in
from proofs.numeric.arithmetic import FLOATS, Undefined, Value
from proofs.numeric.compare import Outcome, compare
from proofs.numeric.evaluate import Evaluation, Indices, NeedsExact
from proofs.numeric.satisfy import solved
from proofs.numeric.world import Range, World

MOST_MOVES = 80
_STEEP = (sympy.exp, sympy.gamma, sympy.factorial, sympy.beta, sympy.sinh, sympy.cosh, Product)


@lru_cache(maxsize=4096)
def is_steep(claim: Claim, facts: Facts) -> bool:
    """Whether ordinary values could make a side too large, or too small to tell from zero."""
    definitions = filter(None, map(facts.definition, facts.reach(claim.variables)))
    return any(map(_is_steep, (claim.lhs, claim.rhs, *(d.body for d in definitions))))


@lru_cache(maxsize=4096)
def _is_steep(term: Term) -> bool:
    return any(
        isinstance(part, _STEEP) or (part.is_Pow and bool(variables_in(part.exp)))
        for part in subterms(term)
    )


class _Tracing(Evaluation):
    """It remembers the innermost term that had no value."""

    culprit: Term | None = None

    def of(self, term: Term, indices: Indices) -> Value:
        try:
            return super().of(term, indices)
        except (Undefined, ArithmeticError):
            self.culprit = term if self.culprit is None else self.culprit
            raise


def searched(
    world: World, required: tuple[Claim, ...], conditions: Iterable[Claim], step: Claim
) -> World | None:
    """Floats guide the search. Whoever uses the world checks it again."""
    claims = (*required, *conditions)
    for move in range(MOST_MOVES):
        blamed = _blamed(world, required, claims, step)
        if blamed is None:
            return world
        facts = world.facts
        free = [v for v in sorted(facts.reach(blamed), key=sort_key) if _is_free(v, facts)]
        if not free or (move > MOST_MOVES // 4 and len(facts.reach(step.variables)) < 2):
            return None
        variable = free[world.draw(("letter", move), len(free))]
        options = world.ranges_for(variable)
        ranges: dict[Variable, Range] = {variable: options[world.draw(move, len(options))]}
        world = replace(world, ranges=world.ranges | ranges)
    return None


def _is_free(variable: Variable, facts: Facts) -> bool:
    is_fixed_size = variable == facts.sample_size or facts.definition(variable)
    is_index = variable.name in "ij" and facts.says(Is.FIXED, variable)
    return not (is_fixed_size or is_index) and isinstance(variable, sympy.Basic)


def _blamed(
    world: World, required: tuple[Claim, ...], claims: tuple[Claim, ...], step: Claim
) -> frozenset[Variable] | None:
    """The letters of the first thing that fails."""
    try:
        evaluation = _Tracing(solved(world, required), FLOATS)
    except Undefined:
        return frozenset().union(*(claim.variables for claim in required))
    for claim in (*claims, step):
        try:
            outcome = compare(claim, evaluation, every=claim is not step).outcome
        except NeedsExact:
            evaluation.culprit = None
            continue
        except Undefined:
            culprit = evaluation.culprit
            if culprit is not None and culprit.is_Pow:
                culprit = culprit.base if variables_in(culprit.base) else culprit
            return claim.variables if culprit is None else variables_in(culprit)
        if claim is not step and outcome is not Outcome.HOLDS:
            return claim.variables
    return None
