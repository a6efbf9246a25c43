"""Normal, χ², t and F laws, and independence, for polynomials in jointly normal variables.

Write Γ(F, G) for the covariance-weighted product of the gradients of F and G. For F = z'Az and
G = z'Bz in standard normal z it is 4z'ABz, so Γ(Q, Q) = 4Q says that A is idempotent, and Γ = 0
says that AB = 0 when one form is linear or a multiple of a χ². Zero covariance is not enough.
"""

from collections.abc import Iterator

from sympy import Dummy

from proofs.claims.facts import Is
from proofs.claims.families import CHI_SQUARED, density
from proofs.claims.named_laws import Named, Scaled, family_of
from proofs.claims.terms import ChiSquared, FisherF, Law, Normal, StudentT
from proofs.kernel import atoms
from proofs.kernel.atoms import ENTRY, ROOT, SUM, without_squared_roots
from proofs.kernel.ledger import Undecided
from proofs.kernel.matrices import moments as of_matrices
from proofs.kernel.normal_form import Normaliser
from proofs.kernel.ratio import Ratio, add_all, multiply_all
from proofs.kernel.sums import Bound, closed
from proofs.kernel.zero import is_zero, within_sample

TWO, FOUR = Ratio.number(2), Ratio.number(4)
POINT = Dummy("x")  # any point of a support


class Laws:
    def __init__(self, normaliser: Normaliser) -> None:
        self._normaliser = normaliser
        self._moments = normaliser.moments
        self._remember = normaliser.ledger.remember

    def check(self, value: Ratio, law: Law) -> None:
        if isinstance(law, Scaled):
            self._normaliser.require_nonzero(law.args[0])
            value, law = value / self._normaliser.of(law.args[0]), law.args[1]
        if isinstance(law, Named):
            raise Undecided("only the normal, χ², t and F laws are derived")
        found = self.parameters(value, type(law))
        stated = [self._normaliser.of(parameter) for parameter in law.args]
        for actual, claimed in zip(found, stated, strict=bool(stated)):
            self._require_equal(actual, claimed, "the law has other parameters")

    def check_same(self, left: Law, right: Law) -> None:
        """Of one family, by the parameters. Of two, by the densities and where they live."""
        first, second = family_of(left), family_of(right)
        if first is None or second is None or first.is_discrete != second.is_discrete:
            raise Undecided("the two laws are not of one kind")
        if first is second:
            pairs = list(zip(left.args, right.args, strict=True))
        else:
            pairs = list(zip(first.support(*left.args), second.support(*right.args), strict=True))
            pairs.append((density(first, POINT, left.args), density(second, POINT, right.args)))
        for pair in pairs:
            if pair.count(None) == 1:
                raise Undecided("the two laws have different supports")
            if None not in pair:
                forms = [self._normaliser.of(term) for term in pair]
                self._require_equal(forms[0], forms[1], "the laws have other parameters")
        ledger = self._normaliser.ledger
        ledger.conditions = {c for c in ledger.conditions if POINT not in c.variables}

    def parameters(self, value: Ratio, family: type[Law]) -> list[Ratio]:
        """The parameters with which the value follows a law of this family."""
        return self._remember((family.__name__, value), lambda: self._parameters(value, family))

    def _parameters(self, value: Ratio, family: type[Law]) -> list[Ratio]:
        value = within_sample(value.cancelled(), self._normaliser)
        if family is Normal:
            self._require_degree(value, 1)
            return [self._moments.mean(value), self._moments.covariance(value, value)]
        if family is ChiSquared:
            mean, degrees = self._scaled_chi_squared(value)
            self._require_equal(mean, degrees, "it is a multiple of a χ², not a χ²")
            return [degrees]
        below = self._random_denominator(value)
        above = (value * below).cancelled()
        if family is StudentT:
            return [self._student(above, below)]
        if family is FisherF:
            (top, first), (bottom, second) = map(self._scaled_chi_squared, (above, below))
            self._require_equal(top, bottom, "the two parts are not divided by their degrees")
            self.check_independent(above, below)
            return [first, second]
        raise Undecided("only the normal, χ², t and F laws are decided")

    def check_independent(self, left: Ratio, right: Ratio) -> None:
        left, right = left.cancelled(), right.cancelled()
        own, others = (self._moments.random_variables(side) for side in (left, right))
        is_assumed = any(map(self._normaliser.ledger.facts.law, own + others))
        are_two = is_assumed and own and others and set(own).isdisjoint(others)
        if are_two and self._normaliser.ledger.says(Is.APART, *own, *others):
            return
        self._require_normal(left, right)
        if min(self._require_degree(left, 2), self._require_degree(right, 2)) == 2:
            self._scaled_chi_squared(right)  # AB + BA = 0 gives AB = 0 only if one is semidefinite
        if not is_zero(self._gradient_product(left, right), self._normaliser):
            raise Undecided("the two parts are not shown to be independent")

    def is_normal_polynomial(self, value: Ratio) -> bool:
        try:
            self._require_degree(value.cancelled(), 2)
        except Undecided:
            return False
        return True

    def _student(self, above: Ratio, below: Ratio) -> Ratio:
        if len(below.top) != 1 or any(atom.kind != ROOT for atom in below.atoms):
            raise Undecided("a t ratio needs the square root of a χ² below the line")
        square = without_squared_roots(below * below).cancelled()
        centre, variance = self.parameters(above, Normal)
        mean, degrees = self._scaled_chi_squared(square)
        self._require_equal(centre, Ratio.number(0), "the numerator is not centred")
        self._require_equal(variance, mean, "the denominator does not estimate the right variance")
        self.check_independent(above, square)
        return degrees

    def _scaled_chi_squared(self, form: Ratio) -> tuple[Ratio, Ratio]:
        """The mean and the degrees of freedom of a form that is a fixed multiple of a χ²."""
        return self._remember(("χ²", form), lambda: self._mean_and_degrees(form))

    def _mean_and_degrees(self, form: Ratio) -> tuple[Ratio, Ratio]:
        if any(map(self._normaliser.ledger.law, self._moments.random_variables(form))):
            return self._of_assumed_chi_squares(form)
        self._require_degree(form, 2)
        mean = within_sample(self._moments.mean(form), self._normaliser)
        variance = within_sample(self._moments.covariance(form, form), self._normaliser)
        if not mean or not variance:
            raise Undecided("it is not a χ² form")
        # With this scale, Γ(Q, Q) = 4·scale·Q leaves no room for a shift of the centre.
        scale = (variance / (TWO * mean)).cancelled()
        gradient = self._gradient_product(form, form)
        self._require_equal(gradient, FOUR * scale * form, "it is not a centred χ² form")
        return mean, (mean / scale).cancelled()

    def _of_assumed_chi_squares(self, form: Ratio) -> tuple[Ratio, Ratio]:
        """For one multiple of a sum of independent variables, each said to be a χ²."""
        ledger, variables = self._normaliser.ledger, self._moments.random_variables(form)
        laws = [law for law in map(ledger.law, variables) if law and law.family is CHI_SQUARED]
        terms = list(self._moments.split(form))
        is_plain = {inner for inner, _ in terms} == {atoms.entry(law.variable) for law in laws}
        if not is_plain or len(laws) < len(variables) or any(law.index for law in laws):
            raise Undecided("it is not a sum of χ² variables")
        if variables[1:] and not ledger.says(Is.APART, *variables):
            raise Undecided("the χ² variables are not said to be independent")
        for _, weight in terms:
            self._require_equal(weight, terms[0][1], "the χ² variables have different weights")
        degrees = add_all(self._normaliser.of(law.parameters[0]) for law in laws)
        return terms[0][1] * degrees, degrees

    def _random_denominator(self, value: Ratio) -> Ratio:
        factors = [(Ratio(dict(factor)), count) for factor, count in value.bottom.items()]
        return multiply_all(f**k for f, k in factors if self._moments.random_variables(f))

    def _require_normal(self, *values: Ratio) -> None:
        variables = self._moments.random_variables(*values)
        if not variables or not self._moments.jointly_normal(variables):
            raise Undecided("nothing in scope makes the variables jointly normal")

    def _require_degree(self, value: Ratio, most: int) -> int:
        self._require_normal(value)
        terms = [inner for inner, _ in self._moments.split(value)]
        degree = max(
            len(leaves) for term in terms for _, leaves, _ in self._terms(term, frozenset())
        )
        if degree > most:
            raise Undecided("the degree in the normal variables is too high")
        return degree

    def _terms(
        self, value: Ratio, taken: frozenset[str]
    ) -> Iterator[tuple[Ratio, list[Ratio], Bound]]:
        """The value as sums of (fixed weight, random entries, summed indices)."""
        for inner, weight in self._moments.split(value):
            (monomial,) = inner.top
            total = next((a for a in monomial if a.kind == SUM or of_matrices.is_compound(a)), None)
            entries = (a.kind == ENTRY or of_matrices.vector_entry(Ratio.of(a)) for a in monomial)
            if inner.bottom or not (total or all(entries)):
                raise Undecided("it is not a polynomial in the normal variables")
            if total is None:
                yield weight, [Ratio.of(atom) for atom in monomial], []
                continue
            busy = taken | value.indices
            body, bound = self._moments.opened(total, busy)
            rest = weight * inner.without(total) * body
            for factor, leaves, more in self._terms(rest, busy | {name for name, _ in bound}):
                yield factor, leaves, bound + more

    def _gradient_product(self, left: Ratio, right: Ratio) -> Ratio:
        def of_terms(first: Ratio, second: Ratio) -> Ratio:
            return self._remember(("Γ", first, second), lambda: self._of_terms(first, second))

        others = list(self._moments.split(right))
        return add_all(
            weight * add_all(other * of_terms(first, second) for second, other in others)
            for first, weight in self._moments.split(left)
        )

    def _of_terms(self, left: Ratio, right: Ratio) -> Ratio:
        pieces = []
        for weight, leaves, bound in self._terms(left, right.indices):
            busy = left.indices | {name for name, _ in bound}
            for other_weight, others, more in self._terms(right, busy):
                pairs = (
                    self._moments.cumulant(tuple(sorted((a, b), key=lambda r: r.key)))
                    * multiply_all([*leaves[:j], *leaves[j + 1 :], *others[:k], *others[k + 1 :]])
                    for j, a in enumerate(leaves)
                    for k, b in enumerate(others)
                )
                pieces.append(closed(weight * other_weight * add_all(pairs), bound + more))
        return add_all(pieces)

    def _require_equal(self, left: Ratio, right: Ratio, otherwise: str) -> None:
        if not is_zero(left - right, self._normaliser):
            raise Undecided(otherwise)
