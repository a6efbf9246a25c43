"""A bare log is read as the natural one. Its author may mean base 2 or base 10."""

from dataclasses import replace
from functools import lru_cache

import sympy

from proofs.claims.claim import Claim
from proofs.claims.facts import Facts
from proofs.claims.functions import call
from proofs.claims.terms import Term, contains, divide, parts, rebuild, sort_key, whole

OTHER_BASES = (2, 10)


@lru_cache(maxsize=256)
def in_base(claim: Claim, facts: Facts, base: int) -> tuple[Claim, Facts] | None:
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
