"""The normal forms of sums and derivatives."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import sympy

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Is
from proofs.claims.terms import ONE, Term, outermost_limit
from proofs.kernel import atoms, sums
from proofs.kernel.derivatives import expand_derivative
from proofs.kernel.ledger import Undecided
from proofs.kernel.ratio import Index, Ratio, add_all
from proofs.kernel.triangles import Before, squared_off

if TYPE_CHECKING:
    from proofs.kernel.normal_form import Normaliser

LONGEST_WRITTEN_OUT = 200  # terms of a sum with numeric limits


def _sum(term: Term, normaliser: "Normaliser") -> Ratio:
    body, index, low, high = outermost_limit(term)
    name, ledger = atoms.identity(index), normaliser.ledger
    if ledger.definition(index):
        raise Undecided(f"{index.name} is both a summed index and a defined name")
    is_full = low == ONE and high.is_Symbol
    summand = normaliser.of(squared_off(body, index, high) if is_full else body)
    (start, first), (size, last) = normaliser.affine(low), normaliser.affine(high)
    if start is not None or (size is not None and not ledger.says(Is.SIZE, size)):
        raise Undecided("a sum whose limits vary is not decided")
    if max(abs(first), abs(last)) > LONGEST_WRITTEN_OUT:
        raise Undecided(f"a numeric limit above {LONGEST_WRITTEN_OUT} is past the limit")
    if size is None:
        if last < first - 1:
            raise Undecided("a sum runs backwards")
        return add_all(sums.rename(summand, {name: Index("", k)}) for k in range(first, last + 1))
    if first - last - 1 > 1:
        ledger.conditions.add(Claim(size, Relation.AT_LEAST, sympy.S(first - last - 1)))
    return sums.total_between(summand, name, first, size, last)


def _derivative(term: Term, normaliser: "Normaliser") -> Ratio:
    normaliser.of(term.args[0])  # for its side conditions
    return normaliser.of(expand_derivative(term, normaliser.ledger))


def _before(term: Term, normaliser: "Normaliser") -> Ratio:
    return atoms.before(*map(normaliser.index, term.args))


RULES: dict[type, Callable[[Term, "Normaliser"], Ratio]] = {
    sympy.Sum: _sum,
    sympy.Derivative: _derivative,
    Before: _before,
}
