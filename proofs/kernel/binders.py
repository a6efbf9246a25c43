"""Working under a sign that binds a letter.

The letter is replaced by one that no fact speaks of. A side condition on it must hold over the
whole range, and is recorded so.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from sympy import Derivative, Sum, Symbol, oo

from proofs.claims.calculus import AtEvery, Domain, Throughout, exposed, is_infinite
from proofs.claims.claim import ORDERS, Claim, Relation
from proofs.claims.facts import Is, Property
from proofs.claims.terms import (
    BINDERS,
    ONE,
    ZERO,
    Term,
    binding,
    outermost_limit,
    parts,
    rebuild,
    subscripts_in,
    substitute,
    subterms,
    subtract,
    variable_of,
    variables_in,
)
from proofs.kernel import atoms, shapes
from proofs.kernel.derivatives import expand_derivative
from proofs.kernel.ratio import Ratio

if TYPE_CHECKING:
    from proofs.kernel.normal_form import Normaliser


class Bound(NamedTuple):
    body: Term
    letter: Term
    low: Term
    high: Term

    @property
    def name(self) -> str:
        return atoms.identity(self.letter)

    def at(self, value: Term) -> Term:
        return substitute(self.body, {self.letter: value})


@cache
def _letter(number: int, kinds: tuple[Is, ...]) -> tuple[Term, tuple[Property, ...]]:
    """No note can spell this name, and it always comes with the same facts."""
    letter = Symbol(f"bound {number} {' '.join(kind.name for kind in kinds)}")
    return letter, tuple(Property(kind, (letter,)) for kind in kinds)


@contextmanager
def entering(term: Term, normaliser: Normaliser, has_range: bool = True) -> Iterator[Bound]:
    body, written, low, high = outermost_limit(term)
    ledger = normaliser.ledger
    body = exposed(body, written, ledger.facts, ledger.definition)
    kinds = _known_of_the_letter(term, normaliser) if has_range else (Is.FIXED,)
    busy = variables_in(term) | variables_in(body)
    letter, own = next(pair for k in count() if (pair := _letter(k, kinds))[0] not in busy)
    facts, conditions = ledger.facts, ledger.conditions
    ledger.facts, ledger.conditions = facts.plus(own), set()
    if isinstance(low, Domain) and Is.POSITIVE in kinds:
        ledger.conditions.add(Claim(letter, Relation.GREATER, ZERO))
    try:
        yield Bound(substitute(body, {written: letter}), letter, low, high)
    finally:
        inside, ledger.facts, ledger.conditions = ledger.conditions, facts, conditions
        ledger.used -= set(own)
    positive = {(c.lhs, c.rhs) for c in inside if c.relation is Relation.GREATER}
    for condition in inside:
        if condition.relation is Relation.UNEQUAL and (condition.lhs, condition.rhs) in positive:
            continue
        if letter not in condition.variables:
            conditions.add(condition)
        elif has_range and (wide := _over_the_range(condition, letter, term, normaliser)):
            conditions.add(wide)


def _known_of_the_letter(term: Term, normaliser: Normaliser) -> tuple[Is, ...]:
    body, letter, low, high = outermost_limit(term)
    if isinstance(low, Domain):  # with xᵃ in it, the body has a value only where x is positive
        exponents = [part.exp for part in subterms(body) if part.is_Pow and part.base == letter]
        constant = (e for e in exponents if letter not in variables_in(e))
        is_whole = all(normaliser.bounds.is_whole(normaliser.of(e)) for e in constant)
        return (Is.FIXED,) if is_whole else (Is.FIXED, Is.POSITIVE)
    if -oo in (low, high):
        return (Is.FIXED,)
    if isinstance(term, Sum):
        is_counted = low.is_Integer and low >= 0
        return (Is.FIXED, Is.WHOLE) if is_counted else (Is.FIXED,)
    is_positive = all(end is oo or normaliser.signs.is_nonnegative(end) for end in (low, high))
    return (Is.FIXED, Is.POSITIVE) if is_positive else (Is.FIXED,)


def _over_the_range(
    condition: Claim, letter: Term, term: Term, normaliser: Normaliser
) -> Claim | None:
    _, written, low, high = outermost_limit(term)
    gap = condition.lhs if condition.rhs == ZERO else subtract(condition.lhs, condition.rhs)
    if _is_evident(Bound(gap, letter, low, high), condition, isinstance(term, Sum), normaliser):
        return None
    gap = substitute(gap, {letter: written})
    if written in subscripts_in(gap):  # a free index already stands for every one
        return Claim(gap, condition.relation, ZERO)
    kind = AtEvery if isinstance(term, Sum) else Throughout
    return Claim(binding(kind, gap, written, low, high), condition.relation, ZERO)


def _is_evident(gap: Bound, condition: Claim, is_closed: bool, normaliser: Normaliser) -> bool:
    """A line that is above zero at both ends is so between them."""
    line = shapes.linear(gap.body, gap.letter)
    is_upward = condition.relation in ORDERS and condition.small_and_large[1] is condition.lhs
    if not line or isinstance(gap.low, Domain):
        return False
    ends = [
        shapes.times(line[1], ONE if end is oo else -ONE) if is_infinite(end) else gap.at(end)
        for end in (gap.low, gap.high)
    ]
    values = [value for end in ends if (value := normaliser.of(end).constant) is not None]
    if len(values) < 2 or not (is_upward or condition.relation is Relation.UNEQUAL):
        return False
    return min(values) > 0 or (min(values) == 0 < max(values) and not is_closed)


def by_power(value: Ratio, letter: Term) -> Iterator[tuple[int | None, Ratio, Ratio]]:
    """Its terms, as (the power of the letter if that is all, the part with it, the factor)."""
    name, own = atoms.identity(letter), atoms.entry(letter)
    for inner, outer in value.split(lambda atom: name in atom.indices):
        (monomial,) = inner.top
        degree = len(monomial) - sum(inner.bottom.values())
        yield degree if inner.atoms <= own.atoms and inner == own**degree else None, inner, outer


def unfolded(term: Term, letter: Term, normaliser: Normaliser) -> Term:
    """The term with its defined functions and derivatives written out, to show its shape."""
    if letter not in variables_in(term) or isinstance(term, BINDERS) or not parts(term):
        return term
    if isinstance(term, Derivative):
        return expand_derivative(term, normaliser.ledger)
    variable = variable_of(term)
    if variable is not None and (definition := normaliser.ledger.definition(variable)):
        return unfolded(definition.at(term), letter, normaliser)
    return rebuild(term, [unfolded(part, letter, normaliser) for part in parts(term)])
