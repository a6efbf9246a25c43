"""A fact about a letter says nothing of a summed index that is written with the same letter."""

from sympy import Dummy

from proofs.claims.calculus import exposed
from proofs.claims.facts import Constraint, Fact, Is, Property
from proofs.claims.knowledge import Facts
from proofs.claims.terms import (
    Term,
    binding,
    outermost_limit,
    subscripts_in,
    substitute,
    variables_in,
)
from proofs.kernel.ledger import Ledger


def unshadowed(term: Term, ledger: Ledger) -> Term:
    """The same sum or product, over an index of which no fact speaks."""
    body, index, low, high = outermost_limit(term)
    if not _is_spoken_of(index, low, ledger.facts):
        return term
    fresh = Dummy(index.name)
    body = substitute(exposed(body, index, ledger.facts, ledger.definition), {index: fresh})
    return binding(type(term), body, fresh, low, high)


def _is_spoken_of(index: Term, low: Term, facts: Facts) -> bool:
    is_counted = low.is_Integer and low >= 0
    kinds = (Is.SIZE, Is.BINARY) if is_counted else (Is.SIZE, Is.BINARY, Is.WHOLE)
    return any(facts.says(kind, index) for kind in kinds) or any(
        _bounds(fact, index) for fact in facts.bounds
    )


def _bounds(fact: Fact, letter: Term) -> bool:
    """A bound on xᵢ is one on every entry, and none on i."""
    assert isinstance(fact, Property | Constraint)
    terms = fact.subjects if isinstance(fact, Property) else (fact.claim.lhs, fact.claim.rhs)
    is_an_index = any(letter in subscripts_in(term) for term in terms)
    return not is_an_index and any(letter in variables_in(term) for term in terms)
