"""The mean over one named letter, under a law with three equally likely outcomes."""

from fractions import Fraction
from typing import TYPE_CHECKING

from proofs.claims.terms import Term, outermost_limit
from proofs.numeric.arithmetic import Unsupported, Value

if TYPE_CHECKING:
    from proofs.numeric.evaluate import Evaluation, Indices


def mean_over_a_letter(term: Term, evaluation: Evaluation, indices: Indices) -> Value:
    """The outcomes shrink the letter's own value, and so keep its sign."""
    body, letter, law, _ = outermost_limit(term)
    world, arithmetic = evaluation.world, evaluation.arithmetic
    if evaluation.outcomes or evaluation.fixed:
        raise Unsupported("a mean inside a moment or a derivative is not evaluated")
    others = {index: value for index, value in indices.items() if index != letter}
    probe = type(evaluation)(world, arithmetic)
    values = [probe.of(body, others)]
    evaluation.cells |= probe.cells
    own = [cell for cell in probe.cells if cell.variable.name == letter.name]
    for share in (Fraction(1, 2), Fraction(1, 3 + world.draw(law.func.__name__, 5))):
        moved = world.choosing({cell: world.value(cell) * share for cell in own})
        values.append(type(evaluation)(moved, arithmetic).of(body, others))
    return evaluation.combine(values, True) * arithmetic.number(Fraction(1, 3))
