"""A search for values at which some claims hold and a step has a value.

Each letter draws from a range. While something fails, one of the letters in it tries another.
"""

from dataclasses import replace
from functools import lru_cache

import sympy

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Is
from proofs.claims.functions import Product
from proofs.claims.knowledge import Facts
from proofs.claims.matrices import OfMatrices
from proofs.claims.terms import Binder, Term, Variable, sort_key, subterms, variables_in
from proofs.numeric.arithmetic import FLOATS, Undefined, Value
from proofs.numeric.compare import Outcome, compare
from proofs.numeric.evaluate import Evaluation, Indices, NeedsExact
from proofs.numeric.world import World

MOST_MOVES = 32
MOVES_WITH_MATRICES = 3  # each is slow, and a range seldom gives a matrix a value
FEWEST_TRIES, MOST_TRIES = 3, 20  # of the step itself
_STEEP = (sympy.exp, sympy.gamma, sympy.factorial, sympy.beta, sympy.sinh, sympy.cosh, Product)


@lru_cache(maxsize=4096)
def is_steep(claim: Claim, facts: Facts) -> bool:
    """Whether ordinary values could make a side too large, or too small to tell from zero."""
    has_law = any(map(facts.law, facts.reach(claim.variables)))
    return has_law or any(map(_is_steep, facts.terms_behind(claim)))


@lru_cache(maxsize=4096)
def is_costly(claim: Claim, facts: Facts) -> bool:
    """Whether it holds an integral, a limit or a series, whose value takes many others."""
    return any(
        part is sympy.oo or (isinstance(part, Binder) and not isinstance(part, Product))
        for term in facts.terms_behind(claim)
        for part in subterms(term)
    )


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
        except Undefined, ArithmeticError:
            self.culprit = term if self.culprit is None else self.culprit
            raise


def searched(world: World, bounds: tuple[Claim, ...], step: Claim) -> World | None:
    """Floats guide the search. Whoever uses the world checks it again, and meets its equations."""
    claims = [claim for claim in bounds if claim.relation is not Relation.EQUAL]
    facts, tries = world.facts, FEWEST_TRIES if is_costly(step, world.facts) else MOST_TRIES
    has_matrices = any(claim.holds_a(OfMatrices) for claim in (*claims, step))
    for move in range(MOVES_WITH_MATRICES if has_matrices else MOST_MOVES):
        evaluation = _Tracing(world, FLOATS)
        failures = (_blamed(claim, evaluation, True) for claim in claims)
        blamed = next((letters for letters in failures if letters is not None), None)
        if blamed is None:
            tries -= 1
            if (blamed := _blamed(step, evaluation, False)) is None:
                return world
        laws = filter(None, map(facts.law, facts.reach(blamed)))
        blamed = blamed.union(*(law.mentions for law in laws))
        free = [v for v in sorted(facts.reach(blamed), key=sort_key) if _is_free(v, facts)]
        if not (free and tries):
            return None
        variable = free[world.draw(("letter", move), len(free))]
        options = world.ranges_for(variable)
        first = world.draw(move, len(options))
        turned = dict.fromkeys(options[first:] + options[:first])
        worlds = [replace(world, ranges=world.ranges | {variable: option}) for option in turned]
        # The best range for this letter; now and then any, to get out of a corner.
        own = [claim for claim in claims if variable in facts.reach(claim.variables)]
        world = _best(worlds, own if move % 4 < 3 else [])
    return None


def _best(worlds: list[World], claims: list[Claim]) -> World:
    failures = []
    for world in worlds:
        evaluation = _Tracing(world, FLOATS)
        failures.append(sum(_blamed(claim, evaluation, True) is not None for claim in claims))
        if not failures[-1]:
            break
    return worlds[failures.index(min(failures))]


def _is_free(variable: Variable, facts: Facts) -> bool:
    is_fixed_size = variable == facts.sample_size or facts.definition(variable)
    is_index = variable.name in "ij" and facts.says(Is.FIXED, variable)
    return not (is_fixed_size or is_index) and isinstance(variable, sympy.Basic)


def _blamed(claim: Claim, evaluation: _Tracing, must_hold: bool) -> frozenset[Variable] | None:
    """The letters that keep a claim from having a value, or from holding."""
    evaluation.culprit = None
    try:
        outcome = compare(claim, evaluation, every=must_hold).outcome
    except NeedsExact:
        return None
    except Undefined:
        culprit: Term = evaluation.culprit
        if culprit is not None and culprit.is_Pow and variables_in(culprit.base):
            culprit = culprit.base
        return claim.variables if culprit is None else variables_in(culprit)
    return claim.variables if must_hold and outcome is not Outcome.HOLDS else None
