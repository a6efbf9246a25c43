"""The sign of a normal form, from what the facts bound.

Decides products of factors with known signs, polynomials whose terms agree in sign, and those
that exceed a multiple of one known bound by such terms. It solves no system of inequalities.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from sympy import Abs

from proofs.claims.facts import Constraint, Fact, Is, Property
from proofs.claims.terms import Term, add, is_family, subtract
from proofs.kernel.atoms import BEFORE, ENTRY, FUNCTION, INSIDE, ROOT, SAME, SUM
from proofs.kernel.factoring import factorised
from proofs.kernel.ledger import Ledger, Undecided
from proofs.kernel.matrices.letters import DET, lone_variable
from proofs.kernel.powers import LOG, as_power, is_real, lone_atom
from proofs.kernel.ratio import UNIT, Atom, Index, Monomial, Ratio
from proofs.kernel.sums import rename

# A sign is one of these, or the negative of one.
UNKNOWN, NONNEGATIVE, POSITIVE = 0, 1, 2
GAMMA, PI = "gamma", "pi"  # the names of two function atoms


class Bound(NamedTuple):
    value: Ratio  # it is not negative, whatever its free indices
    sign: int
    sources: frozenset[Fact]


def times(first: int, second: int) -> int:
    return min(abs(first), abs(second)) * (1 if first * second > 0 else -1)


def may_be_infinite(factor: Ratio) -> bool:
    """A binomial coefficient divides by Γ at its poles too, and is zero there."""
    return any(atom.kind == FUNCTION and atom.label[0] == GAMMA for atom in factor.atoms)


class Bounds:
    def __init__(self, ledger: Ledger, known: Callable[[], list[Bound]]) -> None:
        self._ledger = ledger
        self._known = known

    def sign(self, ratio: Ratio) -> int:
        """A search that fails has relied on nothing."""
        if not ratio:
            return NONNEGATIVE
        before = set(self._ledger.used)
        sign, unknown = self.known_part(ratio)
        if unknown:
            sign = self._of_sum(ratio) if not ratio.bottom and len(unknown) > 1 else UNKNOWN
        if not sign:
            self._ledger.used &= before
        return sign

    def known_part(self, ratio: Ratio) -> tuple[int, list[Ratio]]:
        """The sign of a ratio without some of its factors, and those factors."""
        content, factors = factorised(ratio)
        sign, unknown = POSITIVE if content > 0 else -POSITIVE, []
        for factor, count in factors:
            own = self.of_factor(factor)
            if count % 2 == 0 and is_real(factor):
                own = abs(own) or NONNEGATIVE
            if own:
                is_strict = count < 0 and not may_be_infinite(factor)
                sign = times(sign, POSITIVE * own // abs(own) if is_strict else own)
            else:
                unknown.append(factor)
        return sign, unknown

    def of_factor(self, factor: Ratio) -> int:
        atom = lone_atom(factor)
        sign = self._of_atom(atom) if atom else self._termwise(factor)
        return sign if abs(sign) == POSITIVE else max(sign, self._of_sum(factor), key=abs)

    def is_whole(self, ratio: Ratio) -> bool:
        says = self._ledger.says
        return (
            not ratio.bottom
            and all(coefficient.denominator == 1 for coefficient in ratio.top.values())
            and all(
                self.is_whole(atom.arguments[0])
                if atom.kind == SUM
                else atom.kind == ENTRY
                and (says(Is.SIZE, atom.label) or says(Is.WHOLE, atom.label))
                for atom in ratio.atoms
            )
        )

    def _of_atom(self, atom: Atom) -> int:
        says = self._ledger.says
        if atom.kind == ENTRY:
            if says(Is.POSITIVE, atom.label) or says(Is.SIZE, atom.label):
                return POSITIVE
            return NONNEGATIVE if says(Is.WHOLE, atom.label) else UNKNOWN
        if atom.kind in (SAME, BEFORE, INSIDE):
            return NONNEGATIVE
        if not is_real(Ratio.of(atom)):
            return UNKNOWN
        if pair := as_power(atom):
            sign = POSITIVE if pair[0] is None else max(UNKNOWN, self.sign(pair[0]))
            is_radical = atom.kind == ROOT or pair[1].constant is not None
            return sign or (NONNEGATIVE if is_radical else UNKNOWN)
        if atom.kind == SUM:
            never_empty = all(says(Is.SIZE, bound[1]) for bound in atom.label)
            return times(self.sign(atom.arguments[0]), POSITIVE if never_empty else NONNEGATIVE)
        if atom.kind == DET and (variable := lone_variable(atom)) is not None:
            return POSITIVE if says(Is.DEFINITE, variable) else UNKNOWN
        if atom.kind == LOG:
            return POSITIVE if (atom.arguments[0].constant or 0) > 1 else UNKNOWN
        if atom.kind == FUNCTION and atom.label[0] in (GAMMA, PI):
            return POSITIVE if all(self.sign(a) == POSITIVE for a in atom.arguments) else UNKNOWN
        return UNKNOWN

    def _termwise(self, polynomial: Ratio, deep: bool = True) -> int:
        signs = []
        for monomial, coefficient in polynomial.top.items():
            signs.append(self._of_monomial(monomial, deep) * (1 if coefficient > 0 else -1))
            if signs[0] * signs[-1] <= 0:
                return UNKNOWN
        return max(signs, key=abs, default=NONNEGATIVE)

    def _of_monomial(self, monomial: Monomial, deep: bool) -> int:
        sign = POSITIVE
        for atom in dict.fromkeys(monomial):
            alone = Ratio.of(atom)
            own = self.of_factor(alone) if deep else self._of_atom(atom) or self._listed(alone)
            if monomial.count(atom) % 2 == 0 and is_real(alone):
                own = abs(own) or NONNEGATIVE
            sign = times(sign, own)
        return sign

    def _listed(self, polynomial: Ratio) -> int:
        general = self.general(polynomial)
        for bound in self._known():
            if bound.value in (general, -general):
                self._ledger.used |= bound.sources
                return bound.sign if bound.value == general else -bound.sign
        return UNKNOWN

    def _of_sum(self, polynomial: Ratio) -> int:
        """As a multiple of one bound, plus terms of the same sign."""
        general = self.general(polynomial)
        sizes = (
            Bound(Ratio.of(atom) - UNIT, NONNEGATIVE, frozenset())
            for atom in sorted(general.atoms)
            if atom.kind == ENTRY and self._ledger.says(Is.SIZE, atom.label)
        )
        best = UNKNOWN
        for bound in (*self._known(), *sizes):
            shared = min((m for m in bound.value.top if m and m in general.top), default=None)
            if shared is None:
                continue
            share = Fraction(general.top[shared]) / bound.value.top[shared]
            direction = 1 if share > 0 else -1
            rest = (general - bound.value * Ratio.number(share)) * Ratio.number(direction)
            if (sign := self._termwise(rest, deep=False)) > 0 and max(sign, bound.sign) > abs(best):
                self._ledger.used |= bound.sources
                best = direction * max(sign, bound.sign)
        return best

    def general(self, ratio: Ratio) -> Ratio:
        """With standard names for the indices of its entries: a bound on xᵢ is one on xⱼ."""
        names = {index.name for index in _subscripts(ratio) if index.name} & ratio.indices
        free = sorted(
            n for n in names if not self._ledger.facts.says(Is.SIZE, getattr(n, "variable", None))
        )
        return rename(ratio, {name: Index(f"*{k}") for k, name in enumerate(free)})


def _subscripts(ratio: Ratio) -> set[Index]:
    found = {index for atom in ratio.atoms for index in atom.subscripts}
    return found.union(*(_subscripts(part) for atom in ratio.atoms for part in atom.arguments))


def stated_bounds(ledger: Ledger, normal_form: Callable[[Term], Ratio]) -> list[Bound]:
    """What the facts bound. Of a product, that is the one factor whose sign is not yet known."""
    pending = []
    for fact in ledger.facts.bounds:
        for term, sign in _gaps(fact):
            ledger.used = {fact}
            try:
                pending.append((normal_form(term).cancelled(), sign, frozenset(ledger.used)))
            except Undecided:
                continue
    found: list[Bound] = []
    bounds = Bounds(ledger, lambda: found)
    for _ in range(3):
        waiting, pending = pending, []
        for value, sign, sources in waiting:
            ledger.used = set(sources)
            others, unknown = bounds.known_part(value) if value else (UNKNOWN, [])
            # Where another factor may be zero, a weak bound says nothing about this one.
            if len(unknown) == 1 and POSITIVE in (sign, abs(others)) and is_real(value):
                oriented = unknown[0] if others > 0 else -unknown[0]
                found.append(Bound(bounds.general(oriented), sign, frozenset(ledger.used)))
            elif unknown:
                pending.append((value, sign, sources))
            elif value and not value.bottom and value.atoms:
                found.append(Bound(bounds.general(value), sign, sources))
    return found + [Bound(bounds.general(v), k, why) for v, k, why in pending if not v.bottom]


def _gaps(fact: Fact) -> list[tuple[Term, int]]:
    if isinstance(fact, Property):
        return [(subject, POSITIVE) for subject in fact.subjects if not is_family(subject)]
    assert isinstance(fact, Constraint)
    small, large = fact.claim.small_and_large
    sign = POSITIVE if fact.claim.is_strict else NONNEGATIVE
    if isinstance(small, Abs):
        return [(subtract(large, small.args[0]), sign), (add(large, small.args[0]), sign)]
    return [(subtract(large, small), sign)]
