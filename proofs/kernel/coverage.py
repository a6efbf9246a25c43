"""The probability of an interval, by reducing it to a pivot between quantiles of its own law."""

import sympy

from proofs.claims.facts import Is, Property
from proofs.claims.terms import (
    MINUS_ONE,
    ONE,
    ZERO,
    ChiSquared,
    FisherF,
    Law,
    Normal,
    Probability,
    Quantile,
    StudentT,
    Term,
    add,
    contains,
    divide,
    is_family,
    multiply,
    negate,
    parts,
    power,
    rebuild,
    subterms,
    subtract,
    variables_in,
)
from proofs.kernel.laws import Laws
from proofs.kernel.ledger import Undecided
from proofs.kernel.normal_form import Normaliser
from proofs.kernel.zero import is_zero


class Coverage:
    def __init__(self, normaliser: Normaliser) -> None:
        self._normaliser = normaliser

    def evaluated(self, term: Term) -> Term:
        """The term, with each probability replaced by its value."""
        if isinstance(term, Probability):
            return self._of(term)
        if not contains(term, Probability):
            return term
        return rebuild(term, [self.evaluated(part) for part in parts(term)])

    def _of(self, event: Probability) -> Term:
        if len(event.args) == 1 and isinstance(event.args[0].gts, sympy.Abs):
            (tail,) = event.args  # the laws are continuous, so the boundary has no weight
            inside = Probability(sympy.Lt(tail.gts, tail.lts, evaluate=False))
            return subtract(ONE, self._of(inside))
        bounds = self.bounds(event)
        if len(bounds) > 2:
            raise Undecided("an event with more than two bounds is not decided")
        pivot, law, *_ = bounds[0]
        Laws(self._normaliser).check(self._normaliser.of(pivot), law)
        low, high = [ZERO], [ONE]
        for other, other_law, level, is_upper in bounds:
            if self._normaliser.of(other_law) != self._normaliser.of(law):
                raise Undecided("the bounds are quantiles of different laws")
            if not self._is_zero(subtract(other, pivot)):
                if not (self._is_symmetric(law) and self._is_zero(add(other, pivot))):
                    raise Undecided("the two bounds are not about the same pivot")
                level, is_upper = subtract(ONE, level), not is_upper
            (high if is_upper else low).append(level)
        if max(len(low), len(high)) > 2:
            raise Undecided("both bounds lie on the same side")
        width = subtract(high[-1], low[-1])
        if len(bounds) == 2:
            self._require_ordered(width)
        return width

    def bounds(self, event: Probability) -> list[tuple[Term, Law, Term, bool]]:
        return [self._bound(*pair) for order in event.args for pair in _without_abs(order)]

    def _bound(self, small: Term, large: Term) -> tuple[Term, Law, Term, bool]:
        """`small < large` as a pivot, a law, a level, and whether that quantile is above it."""
        gap = self._unfolded(subtract(large, small))
        quantiles = {term for term in subterms(gap) if isinstance(term, Quantile)}
        if len(quantiles) != 1:
            raise Undecided("each bound of the event must hold one quantile")
        (quantile,) = quantiles
        law, level = quantile.args
        if self._normaliser.moments.random_variables(self._normaliser.of(quantile)):
            raise Undecided("the level of a quantile is not fixed")
        linear = _linear_in(gap, quantile)
        if linear is None and isinstance(law, ChiSquared | FisherF):  # such a quantile is positive
            inverse = _linear_in(gap, power(quantile, MINUS_ONE))
            linear = None if inverse is None else (inverse[1], inverse[0])
        if linear is None or contains(add(*linear), Quantile):
            raise Undecided("a bound of the event is not linear in its quantile")
        rest, slope = linear
        flips, size = _sign_and_size(slope)
        # It is not zero either: the pivot divides by it, and must have a continuous law.
        if not self._normaliser.signs.is_nonnegative(size):
            raise Undecided("the sign of the quantile's coefficient is not known")
        return divide(negate(rest), slope), law, level, not flips

    def _unfolded(self, term: Term) -> Term:
        """Open the definitions that hide a quantile, such as that of a margin of error."""
        definition = self._normaliser.ledger.facts.definition(term) if term.is_Symbol else None
        if definition and contains(body := self._unfolded(definition.body), Quantile):
            self._normaliser.ledger.definition(term)
            return body
        if term.is_Add or term.is_Mul:
            return rebuild(term, [self._unfolded(part) for part in term.args])
        return term

    def _require_ordered(self, width: Term) -> None:
        """Bounds in the wrong order leave an empty interval."""
        width_form = self._normaliser.of(width)
        if width_form.constant is not None and width_form.constant > 0:
            return
        for fact in self._normaliser.ledger.facts.of_type(Property):
            subject = fact.subjects[0]
            if (
                fact.kind is Is.POSITIVE
                and not is_family(subject)
                and variables_in(subject) == variables_in(width)
            ):
                share = (width_form / self._normaliser.of(subject)).constant
                if share is not None and share > 0:
                    self._normaliser.ledger.says(Is.POSITIVE, subject)
                    return
        raise Undecided("the two bounds are not known to be in order")

    def _is_symmetric(self, law: Law) -> bool:
        return isinstance(law, StudentT) or (isinstance(law, Normal) and law.args[0] == ZERO)

    def _is_zero(self, term: Term) -> bool:
        return is_zero(self._normaliser.of(term), self._normaliser)


def _without_abs(order: Term) -> list[tuple[Term, Term]]:
    small, large = order.lts, order.gts
    if isinstance(small, sympy.Abs):
        return [(small.args[0], large), (negate(small.args[0]), large)]
    return [(small, large)]


def _linear_in(term: Term, unknown: Term) -> tuple[Term, Term] | None:
    """(a, b) such that the term is a + b·unknown."""
    if term == unknown:
        return ZERO, ONE
    holders = [k for k, part in enumerate(term.args) if unknown in subterms(part)]
    if len(holders) != 1 or not (term.is_Add or term.is_Mul):
        return None
    others = [part for k, part in enumerate(term.args) if k != holders[0]]
    if (inner := _linear_in(term.args[holders[0]], unknown)) is None:
        return None
    if term.is_Add:
        return add(inner[0], *others), inner[1]
    return (multiply(inner[0], *others) if inner[0] is not ZERO else ZERO), multiply(
        inner[1], *others
    )


def _sign_and_size(term: Term) -> tuple[bool, Term]:
    """Whether the written minus signs make the term negative, and the term without them."""
    if term.is_Mul:
        signs, sizes = zip(*map(_sign_and_size, term.args), strict=True)
        return sum(signs) % 2 == 1, multiply(*sizes)
    return (True, -term) if term.is_Rational and term.p < 0 else (False, term)
