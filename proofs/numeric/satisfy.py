"""Adjust a world until the assumed equations hold in it, and check all that is assumed."""

from collections.abc import Hashable, Iterable
from fractions import Fraction
from functools import lru_cache

import numpy as np
from sympy.core.function import UndefinedFunction

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Constraint, Follows, Is, Moment, Property
from proofs.claims.knowledge import Facts
from proofs.claims.matrices import MatrixEquation, OfMatrices, VectorMoment
from proofs.claims.terms import ZERO, Variable, is_family, variable_of, variables_in
from proofs.claims.wording import as_claim
from proofs.numeric.arithmetic import EXACT, Undefined, Unsupported
from proofs.numeric.compare import index_choices
from proofs.numeric.evaluate import Evaluation
from proofs.numeric.matrix_claims import parts_of
from proofs.numeric.world import Cell, World

type Gaps = tuple[list[Fraction], list[Cell]]  # and the free values that they rest on

LARGEST_MATRIX_WORLD = 4  # in which equations between matrices are solved
MOST_EQUATIONS, MOST_UNKNOWNS = 12, 40
MOST_COEFFICIENTS = 256  # of one linear system, each of which takes an evaluation


@lru_cache(maxsize=256)
def _requirements(facts: Facts) -> list[tuple[Claim, frozenset[Variable]]]:
    """The facts that a world does not meet by construction, and the variables of each."""
    claims = [fact.claim for fact in facts.of_type(Constraint)]
    claims += [fact.claim for fact in facts.of_type(MatrixEquation)]
    for moment in facts.of_type(Moment):
        if len(moment.variables) > 2 or len(set(moment.variables)) > 1:
            claims.append(as_claim(moment))
    for fact in facts.of_type(Property):
        for subject in fact.subjects if fact.kind is Is.POSITIVE else ():
            if not is_family(subject) and (
                variable_of(subject) is None or facts.definition(subject)
            ):
                claims.append(Claim(subject, Relation.GREATER, ZERO))
    sizes = {
        v
        for claim in claims
        if claim.holds_a(OfMatrices)
        for v in claim.variables
        if facts.says(Is.SIZE, v)
    }
    return [(c, facts.reach(c.variables) - sizes - {facts.sample_size}) for c in claims]


def requirements(facts: Facts, variables: Iterable[Variable]) -> tuple[Claim, ...]:
    """The requirements that bear on these variables, directly or through one another."""
    linked = set(facts.reach(variables))
    # What is said of an unknown function that the claim does not hold is met by choosing it.
    everything = [
        (claim, needs)
        for claim, needs in _requirements(facts)
        if all(
            v in linked or facts.definition(v) for v in needs if isinstance(v, UndefinedFunction)
        )
    ]
    for moment in facts.of_type(Moment):
        if linked.intersection(moment.variables):
            linked |= facts.reach(variables_in(moment.value))
    for law in facts.of_type(Follows):
        if law.variable in linked:
            linked |= facts.reach(law.mentions)
    for _ in everything:
        linked.update(*(needs for _, needs in everything if needs & linked))
    return tuple(claim for claim, needs in everything if needs & linked or not needs)


@lru_cache(maxsize=64)
def problem_of(required: tuple[Claim, ...], facts: Facts) -> Hashable:
    """All that `solved` takes from the facts. Steps under other facts often pose the same one."""
    equations = tuple(claim for claim in required if claim.relation is Relation.EQUAL)
    if not equations:
        return None
    letters = facts.reach(v for claim in equations for v in claim.variables)
    laws = (f for f in facts if isinstance(f, Moment | Follows | VectorMoment))
    letters |= facts.reach(v for law in laws if law.mentions & letters for v in law.mentions)
    bearing = [fact for fact in facts if fact.mentions & letters]
    said = (fact.slots if isinstance(fact, Property) else fact for fact in bearing)
    return equations, facts.sample_size, frozenset(said)


def solved(world: World, required: tuple[Claim, ...]) -> World:
    """The world, with free values changed so that equations linear in them hold."""
    equations = [claim for claim in required if claim.relation is Relation.EQUAL]
    if not equations:
        return world
    in_matrices = any(claim.holds_a(OfMatrices) for claim in equations)
    if in_matrices and world.size > LARGEST_MATRIX_WORLD:
        raise Unsupported("the constraints in scope are too many to meet at once")
    found = {claim: _gaps(world, [claim]) for claim in equations}
    if _count(found, equations, unmet=True) == 0:
        return world
    if _count(found, equations) > MOST_EQUATIONS:  # some may only restate a definition
        equations = [claim for claim in equations if any(found[claim][0])]
    cells = dict.fromkeys(cell for claim in equations for cell in found[claim][1])
    free = [cell for cell in cells if not world.facts.says(Is.SIZE, cell.variable)]
    room = 2 if in_matrices else 1
    if _count(found, equations) > 2 * MOST_EQUATIONS or len(free) > room * MOST_UNKNOWNS:
        raise Unsupported("the constraints in scope are too many to meet at once")
    # One variable at a time: Σcᵢxᵢ is linear in c and in x, but not in both.
    for variable in dict.fromkeys(cell.variable for cell in reversed(free)):
        own = [c for c in equations if any(cell.variable == variable for cell in found[c][1])]
        gaps = [gap for claim in own for gap in found[claim][0]]
        unknowns = [cell for cell in free if cell.variable == variable]
        if not any(gaps) or len(unknowns) * len(gaps) > MOST_COEFFICIENTS:
            continue
        try:
            candidate = _newton_step(world, own, gaps, unknowns)
            after = {claim: _gaps(candidate, [claim]) for claim in own}
        except Undefined:
            continue
        if _count(after, own, unmet=True) < _count(found, own, unmet=True):
            world, found = candidate, found | after
    if in_matrices and _count(found, equations, unmet=True):  # another world would fare no better
        raise Unsupported("no matrices were found that meet the equations in scope")
    return world


def _count(found: dict[Claim, Gaps], equations: list[Claim], unmet: bool = False) -> int:
    return sum(bool(gap) or not unmet for claim in equations for gap in found[claim][0])


def _gaps(world: World, equations: list[Claim]) -> Gaps:
    evaluation = Evaluation(world, EXACT)
    gaps = [
        evaluation.of(part.lhs, at) + evaluation.of(part.rhs, at) * -1
        for claim in equations
        for at in index_choices(world.facts.free_indices(claim), world, every=True)
        for _, part in parts_of(claim, evaluation, at)
    ]
    if any(map(np.ndim, gaps)):
        raise Undefined
    noise = max(evaluation.error, 1e-55)  # an irrational gap is never exactly zero
    gaps = [gap if isinstance(gap, Fraction) or abs(gap) > noise else Fraction(0) for gap in gaps]
    return gaps, list(evaluation.cells)


def _newton_step(
    world: World, equations: list[Claim], gaps: list[Fraction], unknowns: list[Cell]
) -> World:
    nudged = [_gaps(world.choosing({c: world.value(c) + 1}), equations)[0] for c in unknowns]
    rows = [[*(column[k] + -gap for column in nudged), -gap] for k, gap in enumerate(gaps)]
    pivots = {}
    for row in rows:  # Gauss–Jordan elimination; the unknowns that get no pivot stay as they are
        column = next((k for k, value in enumerate(row[:-1]) if value), None)
        if column is not None:
            row[:] = [value * row[column] ** -1 for value in row]
            for other in rows:
                if other is not row:
                    other[:] = [a + -other[column] * b for a, b in zip(other, row, strict=True)]
            pivots[unknowns[column]] = row
    values = {cell: world.value(cell) + row[-1] for cell, row in pivots.items()}
    if not all(world.may_change(cell, value) for cell, value in values.items()):
        raise Undefined
    return world.choosing(values)
