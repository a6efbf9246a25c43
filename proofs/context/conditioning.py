"""Conditioning on something fixed changes nothing. Any other conditioning is not decided."""

from proofs.claims.facts import Is, property_slot
from proofs.claims.terms import Term, contains, parts, rebuild, variable_of
from proofs.context.links import Link
from proofs.context.operators import Given
from proofs.context.scope import Scope

NOT_DECIDED = "conditioning on a random quantity is not decided"


def unconditional(term: Term, link: Link, scope: Scope) -> Term | None:
    if not contains(term, Given):
        return term
    if isinstance(term, Given):
        moment, *conditions = term.args
        fixed = (
            c.is_Rational or scope.find(property_slot(Is.FIXED, variable_of(c)), link.at)
            for c in conditions
        )
        return unconditional(moment, link, scope) if all(fixed) else None
    inner = [unconditional(part, link, scope) for part in parts(term)]
    return None if any(part is None for part in inner) else rebuild(term, inner)
