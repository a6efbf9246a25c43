"""The one place where theorems are made."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from proofs.claims.claim import ORDERS, Claim, Relation
from proofs.claims.facts import Constraint, Fact, Is, Misused, Property
from proofs.claims.knowledge import Facts
from proofs.claims.matrices import is_about_matrices, is_matrix
from proofs.claims.printing import as_text
from proofs.claims.terms import (
    BINDERS,
    TWO,
    Law,
    Probability,
    StudentT,
    Term,
    is_family,
    power,
    subscripts_in,
    subterms,
    subtract,
)
from proofs.kernel.atoms import ROOT
from proofs.kernel.bounds import POSITIVE, may_be_infinite
from proofs.kernel.budget import FULL, allowing
from proofs.kernel.coverage import Coverage
from proofs.kernel.laws import Laws
from proofs.kernel.ledger import Ledger, Memo, Undecided
from proofs.kernel.matrices import claims as matrix_claims
from proofs.kernel.matrices.normal_form import Matrices
from proofs.kernel.normal_form import Normaliser
from proofs.kernel.proportion import check_proportional
from proofs.kernel.ratio import Ratio
from proofs.kernel.signs import Signs
from proofs.kernel.zero import constrained, is_zero, within_sample


@dataclass(frozen=True)
class Theorem:
    """The claim holds for every n and all values, given these facts and side conditions."""

    claim: Claim
    uses: tuple[Fact, ...]
    conditions: frozenset[Claim]


class Prover:
    """Proves claims, and shares work between those that it has seen."""

    def __init__(self) -> None:
        self._memo: Memo = {}

    def prove(
        self, claim: Claim, facts: Facts, certificate: Term | None = None, work: int = FULL
    ) -> Theorem:
        """Prove the claim, or raise Undecided.

        An inequality needs a certificate: a term that is visibly not negative, and that equals
        the gap between the two sides, or between their squares.
        """
        attempt = _Attempt(Ledger(facts, self._memo))
        with _refusing(work):
            try:
                attempt.establish(claim, certificate)
            except Undecided:
                if claim.relation in ORDERS or not attempt.domain:
                    raise
                attempt = attempt.within_its_domain()
                attempt.establish(claim, certificate)
            _respect_real_letters(claim, facts, self._memo)
        used = attempt.ledger.used
        return Theorem(
            claim, tuple(f for f in facts if f in used), frozenset(attempt.ledger.conditions)
        )

    def normal_form(self, term: Term, facts: Facts) -> Ratio:
        """For searches outside the kernel. Nothing that they do with it counts as proof."""
        attempt = _Attempt(Ledger(facts, self._memo))
        with _refusing():
            if is_matrix(term):
                return Matrices(attempt.normaliser).of(term).packed
            value = attempt.normaliser.of(attempt.coverage.evaluated(term))
            return within_sample(constrained(value, attempt.normaliser), attempt.normaliser)

    def law_parameters(self, term: Term, family: type[Law], facts: Facts) -> list[Ratio]:
        normaliser = Normaliser(Ledger(facts, self._memo))
        with _refusing():
            return Laws(normaliser).parameters(normaliser.of(term), family)

    def pivot(self, event: Probability, facts: Facts) -> tuple[Term, Law]:
        """The quantity that an interval bounds, and the law that its quantiles come from."""
        with _refusing():
            return _Attempt(Ledger(facts, self._memo)).coverage.bounds(event)[-1][:2]


@contextmanager
def _refusing(work: int = FULL) -> Iterator[None]:
    try:
        with allowing(work):
            yield
    except Misused as error:
        raise Undecided(str(error)) from None
    except RecursionError:
        raise Undecided("the definitions are circular, or nested past the limit") from None


_as_fact = lru_cache(maxsize=4096)(Constraint)


def _domain(claim: Claim, ledger: Ledger) -> list[Fact]:
    """The side conditions that bound a letter which is free wherever it stands."""
    facts = ledger.facts
    orders = [c for c in ledger.conditions if c.relation in ORDERS]
    orders = [c for c in orders if not (facts.says(Is.SIZE, c.lhs) and c.rhs.is_Integer)]
    if not orders:
        return []
    free = facts.reach(claim.variables)
    terms = (term for side in facts.terms_behind(claim) for term in subterms(side))
    free -= {term.args[-1].args[0] for term in terms if isinstance(term, BINDERS)}
    usable = (c for c in orders if c.variables - subscripts_in(subtract(c.lhs, c.rhs)) <= free)
    return [_as_fact(condition) for condition in sorted(usable, key=as_text)]


def _respect_real_letters(claim: Claim, facts: Facts, memo: Memo) -> None:
    """Of letters that may have either sign, neither side may need more than the other does."""
    real = {v for v in facts.reach(claim.variables) if facts.says(Is.REAL, v)}
    if not real or claim.relation is not Relation.EQUAL:
        return
    needs = []
    for side in (claim.lhs, claim.rhs):
        attempt = _Attempt(Ledger(facts, memo))
        Matrices(attempt.normaliser).of(attempt.coverage.evaluated(side))
        needs.append(sorted(attempt.ledger.conditions, key=as_text))
    for own, others in (needs, needs[::-1]):
        known = Normaliser(Ledger(facts.plus(map(_as_fact, others)), memo))
        for need in own:
            is_about_them = need.relation in ORDERS and real.issuperset(need.variables or [None])
            if is_about_them and need not in others and not known.signs.is_nonnegative(need.lhs):
                raise Undecided(f"one side has a value only if {as_text(need)}")


class _Attempt:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.normaliser = Normaliser(ledger)
        self.laws = Laws(self.normaliser)
        self.coverage = Coverage(self.normaliser)
        self.domain: list[Fact] = []  # the signs without which a side has no value

    def within_its_domain(self) -> _Attempt:
        """A new attempt that may use them: beside √x·√y, the root √(xy) splits."""
        again = _Attempt(self.ledger.assuming(self.domain))
        again.ledger.conditions |= self.ledger.conditions
        return again

    def establish(self, claim: Claim, certificate: Term | None) -> None:
        if is_about_matrices(claim):
            matrix_claims.establish(claim, certificate, self.normaliser, self._admit)
            return
        lhs, rhs = map(self.coverage.evaluated, (claim.lhs, claim.rhs))
        left, right = self.normaliser.of(lhs), self.normaliser.of(rhs)
        self.domain = _domain(claim, self.ledger)
        if isinstance(lhs, Law) and claim.relation in (Relation.EQUAL, Relation.FOLLOWS):
            self.laws.check_same(lhs, rhs)
        elif claim.relation is Relation.PROPORTIONAL:
            check_proportional(left, right, self.normaliser)
        elif claim.relation is Relation.EQUAL:
            if not (is_zero(left - right, self.normaliser) or self._have_equal_squares(lhs, rhs)):
                raise Undecided("the two sides have different normal forms")
        elif claim.relation in ORDERS and certificate is not None:
            self._order(Claim(lhs, claim.relation, rhs), certificate)
        elif claim.relation is Relation.FOLLOWS and isinstance(rhs, Law):
            if not rhs.args and not isinstance(rhs, StudentT):
                raise Undecided("the law has no parameters")
            self.laws.check(left, rhs)
        elif claim.relation is Relation.INDEPENDENT:
            self.laws.check_independent(left, right)
        else:
            raise Undecided(f"no rule proves this {claim.relation}")

    def _have_equal_squares(self, lhs: Term, rhs: Term) -> bool:
        found = self.normaliser.of(lhs).atoms | self.normaliser.of(rhs).atoms
        if not any(atom.kind == ROOT for atom in found):
            return False
        signs = self._signs()
        gap = subtract(power(lhs, TWO), power(rhs, TWO))
        return signs.is_nonnegative(lhs) and signs.is_nonnegative(rhs) and self._is_zero(gap)

    def _order(self, claim: Claim, certificate: Term) -> None:
        small, large = claim.small_and_large
        signs = self._signs()
        self._admit(certificate)
        if not (signs.is_positive if claim.is_strict else signs.is_nonnegative)(certificate):
            raise Undecided("the sign of the certificate is not evident")
        if self._is_zero(subtract(subtract(large, small), certificate)):
            return
        squares = subtract(power(large, TWO), power(small, TWO))
        if not (signs.is_nonnegative(large) and self._is_zero(subtract(squares, certificate))):
            raise Undecided("the certificate is not the gap between the sides")

    def _admit(self, certificate: Term) -> None:
        """A certificate must not bring side conditions of its own: they could assume the claim."""
        allowed = frozenset(self.ledger.conditions)
        Matrices(self.normaliser).of(certificate)
        for condition in self.ledger.conditions - allowed:
            is_divisor = condition.relation is Relation.UNEQUAL
            if not (is_divisor and self._is_nonzero(condition.lhs, allowed)):
                raise Undecided("the certificate needs a side condition that the claim does not")
        self.ledger.conditions = set(allowed)  # the others follow from these and the facts

    def _is_zero(self, term: Term) -> bool:
        return is_zero(self.normaliser.of(term), self.normaliser)

    def _signs(self) -> Signs:
        conditions = frozenset(self.ledger.conditions)
        return Signs(
            self.ledger,
            self.normaliser.of,
            self.normaliser.bounds,
            self.normaliser.matrix_sign,
            conditions,
            lambda t: self._is_nonzero(t, conditions),
        )

    def _is_nonzero(self, term: Term, conditions: frozenset[Claim]) -> bool:
        """Whether a term is, almost surely, a product of things that are known not to be zero."""
        value = self.normaliser.of(term).cancelled()
        if self._divides(value, conditions):
            return True
        # A polynomial in normal variables is zero always, or else with probability zero.
        is_polynomial = bool(value) and self.laws.is_normal_polynomial(value)
        return is_polynomial and self._divides(self.normaliser.moments.mean(value), conditions)

    def _divides(self, value: Ratio, conditions: frozenset[Claim]) -> bool:
        divisors = (Ratio(dict(factor)) for factor in value.bottom)
        sign = self.normaliser.bounds.sign
        if not value or any(may_be_infinite(d) and sign(d) != POSITIVE for d in divisors):
            return False
        known: list[tuple[Term, Fact | None]] = [
            (c.lhs if c.rhs == 0 else subtract(c.lhs, c.rhs), None)
            for c in conditions
            if c.relation in (Relation.UNEQUAL, Relation.GREATER)
        ]
        for fact in self.ledger.facts.of_type(Property):
            if fact.kind in (Is.POSITIVE, Is.SIZE, Is.SAMPLE_SIZE):
                known += [(s, fact) for s in fact.subjects if not is_family(s)]
        rest = Ratio({(): 1}, value.cancelled().factored()[1])
        for term, source in known:
            other = Ratio(self.normaliser.of(term).cancelled().top)
            while other and (smaller := (rest * other).cancelled()).bottom != rest.bottom:
                rest = Ratio({(): 1}, smaller.bottom)
                self.ledger.used.update([source] if source else [])
        return not rest.bottom
