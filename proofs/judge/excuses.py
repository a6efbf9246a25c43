"""Why a failure may come from how logarithms and named laws are read, and not from the step."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import sympy

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import TAKEN_AS_INDEPENDENT, Is, Property, property_slot
from proofs.claims.functions import call
from proofs.claims.knowledge import Facts
from proofs.claims.terms import (
    MOMENTS,
    TWO,
    Normal,
    Probability,
    Term,
    contains,
    divide,
    parts,
    power,
    rebuild,
    sort_key,
    variables_in,
    whole,
)
from proofs.claims.wording import listed, name_of

OTHER_BASES = (2, 10)  # a bare log is read as the natural one


def other_conventions(
    claim: Claim, facts: Facts
) -> Iterator[tuple[str, tuple[Claim, Facts] | None]]:
    """Each in words, with the step as it would read. None where it would read the same."""
    yield "N is given its standard deviation", _with_deviations(claim, facts)
    for base in OTHER_BASES:
        yield f"its logarithms are to base {base}", _in_base(claim, facts, base)


@lru_cache(maxsize=256)
def _in_base(claim: Claim, facts: Facts, base: int) -> tuple[Claim, Facts] | None:
    """The claim and its definitions with every logarithm to this base. None if there is none."""

    def rebased(term: Term) -> Term:
        if not contains(term, sympy.log):
            return term
        inner = rebuild(term, [rebased(part) for part in parts(term)])
        return divide(inner, call(sympy.log, whole(base))) if isinstance(term, sympy.log) else inner

    named = map(facts.definition, sorted(facts.reach(claim.variables), key=sort_key))
    changed = [replace(d, body=rebased(d.body)) for d in named if d and contains(d.body, sympy.log)]
    if not (changed or claim.holds_a(sympy.log)):
        return None
    return Claim(rebased(claim.lhs), claim.relation, rebased(claim.rhs)), facts.plus(changed)


def _with_deviations(claim: Claim, facts: Facts) -> tuple[Claim, Facts] | None:
    """Many courses write N(100, 15) for a standard deviation of 15. None if no law is like that."""
    normal = (v for v in facts.reach(claim.variables) if facts.says(Is.NORMAL, v))
    spreads = filter(None, (facts.moment(v, v) for v in sorted(normal, key=sort_key)))
    figures = [m for m in spreads if m.central and m.value != 1 and not variables_in(m.value)]
    squared = [replace(m, value=power(m.value, TWO)) for m in figures if not m.value.is_Pow]
    return (claim, facts.plus(squared)) if squared else None


def doubt_about_laws(claim: Claim, facts: Facts) -> str:
    """A law of its own says nothing of how a variable goes with others."""
    variables = sorted(facts.reach(claim.variables), key=sort_key)
    laws = list(filter(None, map(facts.law, variables)))
    is_a_law = claim.relation is Relation.FOLLOWS
    if is_a_law and isinstance(claim.rhs, Normal) and any(law.family.is_discrete for law in laws):
        return "a count is never normal, but the note may mean it as an approximation"
    if len(laws) < 2 or not (is_a_law or claim.holds_a((*MOMENTS, Probability))):
        return ""
    pair = [law.variable for law in laws[:2]]
    sums = claim.terms_of(sympy.Add)
    if is_a_law and not any(facts.reach(variables_in(term)).issuperset(pair) for term in sums):
        return ""  # the law of a ratio or a product is only ever stated of independent parts
    apart = facts.by_slot.get(property_slot(Is.APART, *pair))
    if isinstance(apart, Property) and apart.text != TAKEN_AS_INDEPENDENT:
        return ""
    return f"it fails if {listed(map(name_of, pair))} are independent, which the note does not say"
