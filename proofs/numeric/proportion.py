"""The ratio of two sides, at two values of the letters that vary."""

from fractions import Fraction

import numpy as np
import sympy

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Constraint, Is, Varying
from proofs.claims.terms import Variable, contains
from proofs.numeric.arithmetic import Undefined, Unsupported, Value
from proofs.numeric.evaluate import Evaluation, Indices


def ratios(claim: Claim, evaluation: Evaluation, at: Indices) -> tuple[Value, Value]:
    """Two numbers that agree if the sides are proportional, in the reading that fits best."""
    facts = evaluation.world.facts
    fact, reached = facts.by_slot.get(Varying.SLOT), facts.reach(claim.variables)
    options = fact.options if isinstance(fact, Varying) else ()
    pairs = [
        pair
        for letters in options
        if reached.intersection(letters)
        for pair in _pairs(claim, evaluation, at, letters)
    ]
    if not pairs:
        raise Unsupported("the note does not say in which letters the sides are proportional")
    return min(pairs, key=lambda pair: abs(pair[0] / pair[1] + -1) if pair[1] else abs(pair[0]))


def _pairs(
    claim: Claim, evaluation: Evaluation, at: Indices, letters: tuple[Variable, ...]
) -> list[tuple[Value, Value]]:
    world = evaluation.world
    tied = (c for c in world.facts.of_type(Constraint) if c.claim.relation is Relation.EQUAL)
    if any(map(world.facts.definition, letters)) or any(c.mentions & set(letters) for c in tied):
        raise Unsupported("a letter that is to vary is tied to others")
    points = [(evaluation.of(claim.lhs, at), evaluation.of(claim.rhs, at))]
    cells = [cell for cell in evaluation.cells if cell.variable in letters and cell.role == "value"]
    for step in (1, 2):
        values = {
            cell: world.value(cell) + step
            if any(world.facts.says(kind, cell.variable) for kind in (Is.WHOLE, Is.SIZE))
            else world.value(cell) * Fraction(7 + place, 8 + place) ** step
            for place, cell in enumerate(cells)
        }
        moved = Evaluation(world.choosing(values), evaluation.arithmetic)
        points.append((moved.of(claim.lhs, at), moved.of(claim.rhs, at)))
        evaluation.error = max(evaluation.error, moved.error)
    if any(np.ndim(value) for point in points for value in point):
        raise Unsupported("proportionality is not simulated")
    (a, b), (c, d), (e, f) = points
    if not (b and d and a):
        raise Undefined
    pairs = [(a * b**-1, c * d**-1)]
    if any(contains(term, sympy.log) for term in world.facts.terms_behind(claim)):
        # A log-likelihood may have lost an added constant as well as a factor
        pairs.append(((c + a * -1) * (f + b * -1), (e + a * -1) * (d + b * -1)))
    return pairs
