"""Candidates for a term that is visibly semidefinite, and equals the gap in an inequality."""

from collections.abc import Iterator

from proofs.claims.claim import Claim
from proofs.claims.knowledge import Facts
from proofs.claims.matrices import Array, Dot, Number, OfMatrices, Transpose, dot, is_matrix
from proofs.claims.terms import (
    MINUS_ONE,
    Term,
    Var,
    contains,
    factors_of,
    multiply,
    power,
    subtract,
    summands_of,
    variable_of,
)


def matrix_certificates(claim: Claim, facts: Facts) -> Iterator[Term]:
    small, large = (_unfolded(side, facts) for side in claim.small_and_large)
    if not (contains(small, OfMatrices) or contains(large, OfMatrices)):
        return
    gap = subtract(large, small)
    yield from (large, *summands_of(large))
    for first, second in (
        dict.fromkeys(((large, small), tuple(summands_of(large)[:2])))
        if large.is_Add
        else [(large, small)]
    ):
        yield from _of_the_difference(first, factors_of(second)[-1])
    if is_matrix(gap):  # a projection, times any number that the sides show
        square = Dot(Transpose(gap), gap)
        numbers = dict.fromkeys(
            f for part in summands_of(large) for f in factors_of(part) if not is_matrix(f)
        )
        yield from (square, *(multiply(power(number, MINUS_ONE), square) for number in numbers))


def _unfolded(term: Term, facts: Facts) -> Term:
    name = term.args[0] if isinstance(term, Array) else term
    definition = facts.definition(variable_of(name))
    return _unfolded(definition.at(name), facts) if definition and definition.fits(name) else term


def _of_the_difference(large: Term, small: Term) -> Iterator[Term]:
    """Where the smaller part is a projection of the larger, the gap is the size of the rest."""
    if isinstance(large, Var) and isinstance(small, Var):
        yield Var(subtract(*large.args, *small.args))
    forms = [term.args[0] if isinstance(term, Number) else term for term in (large, small)]
    if all(isinstance(form, Dot) for form in forms):
        rest = subtract(*(form.args[-1] for form in forms))
        yield dot(Transpose(rest), *forms[0].args[1:-1], rest)
