"""The normal forms of sums, derivatives, integrals and limits: which rule takes which term."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import sympy

from proofs.claims.calculus import Between, Domain, Integral, Limit, is_infinite
from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Is
from proofs.claims.terms import (
    ONE,
    At,
    Term,
    contains,
    outermost_limit,
    parts,
    subscripts_in,
    substitute,
    subterms,
    variables_in,
)
from proofs.kernel import atoms, integrals, limits, series, sums
from proofs.kernel.binders import entering, unfolded
from proofs.kernel.budget import spend
from proofs.kernel.derivatives import expand_derivative
from proofs.kernel.ledger import Undecided
from proofs.kernel.ratio import UNIT, Atom, Index, Ratio, add_all
from proofs.kernel.series import LONGEST_WRITTEN_OUT
from proofs.kernel.triangles import Before, squared_off

if TYPE_CHECKING:
    from proofs.kernel.normal_form import Normaliser


def _sum(term: Term, normaliser: Normaliser) -> Ratio:
    body, index, low, high = outermost_limit(term)
    name, ledger = atoms.identity(index), normaliser.ledger
    if (ends := _over_the_sample(term, normaliser)) is None:
        return series.general_sum(term, normaliser)
    is_full = low == ONE and high.is_Symbol
    summand = normaliser.of(squared_off(body, index, high) if is_full else body)
    first, size, last = ends
    if max(abs(first), abs(last)) > LONGEST_WRITTEN_OUT:
        raise Undecided(f"a numeric limit above {LONGEST_WRITTEN_OUT} is past the limit")
    if size is None:
        if last < first - 1:
            raise Undecided("a sum runs backwards")
        spend(100 * len(summand.top) * (last + 1 - first))
        return add_all(sums.rename(summand, {name: Index("", k)}) for k in range(first, last + 1))
    if first - last - 1 > 1:
        ledger.conditions.add(Claim(size, Relation.AT_LEAST, sympy.S(first - last - 1)))
    return sums.total_between(summand, name, first, size, last)


def _over_the_sample(term: Term, normaliser: Normaliser) -> tuple[int, Term | None, int] | None:
    """(a, n, b), if the sum runs over the entries from a to n + b."""
    body, index, low, high = outermost_limit(term)
    if isinstance(low, Domain) or is_infinite(low) or is_infinite(high):
        return None
    is_number = index in variables_in(body) and index not in subscripts_in(body)
    may_be_a_triangle = contains(body, sympy.Sum) and not high.is_Integer
    if (is_number and not may_be_a_triangle) or normaliser.ledger.definition(index):
        return None
    try:
        (start, first), (size, last) = normaliser.affine(low), normaliser.affine(high)
    except Undecided:
        return None
    is_sized = size is None or normaliser.ledger.says(Is.SIZE, size)
    return (first, size, last) if start is None and is_sized else None


def _derivative(term: Term, normaliser: Normaliser) -> Ratio:
    normaliser.of(term.args[0])  # for its side conditions
    value = normaliser.of(expand_derivative(term, normaliser.ledger))
    entries = (by for by in term.variables if by.is_Indexed)
    named = {Index(atoms.identity(i)) for by in entries for i in parts(by) if i.is_Symbol}

    def present(atom: Atom) -> Ratio | None:
        """To differentiate in αᵢ is to say that i is one of the indices that α has."""
        is_group = atom.kind == atoms.INSIDE and atom.label != normaliser.ledger.sample_size()
        if not (is_group and atom.subscripts[0] in named):
            return None
        index = atom.subscripts[0].name.variable  # type: ignore[attr-defined]
        normaliser.ledger.conditions.add(Claim(index, Relation.AT_MOST, atom.label))
        return UNIT

    return value.replaced(present)


def _at(term: Term, normaliser: Normaliser) -> Ratio:
    with entering(term, normaliser, has_range=False) as (body, letter, point, _):
        plain = unfolded(body, letter, normaliser)
        if any(isinstance(t, sympy.Derivative) and letter in t.variables for t in subterms(plain)):
            raise Undecided("a derivative at a point is nested too deep")
        return normaliser.of(substitute(plain, {letter: point}))


def _before(term: Term, normaliser: Normaliser) -> Ratio:
    return atoms.before(*map(normaliser.index, term.args))


RULES: dict[type, Callable[[Term, Normaliser], Ratio]] = {
    sympy.Sum: _sum,
    sympy.Derivative: _derivative,
    Before: _before,
    At: _at,
    Integral: integrals.integral,
    Between: limits.between,
    Limit: limits.limit,
}
