"""Signs that can be read off a term's shape: squares, sums and products of such, variances."""

from collections.abc import Callable

import sympy
from sympy import Sum

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Is
from proofs.claims.functions import Product
from proofs.claims.matrices import OfMatrices
from proofs.claims.terms import (
    MOMENTS,
    E,
    Rounded,
    Term,
    Var,
    contains,
    outermost_limit,
    variable_of,
    variables_in,
)
from proofs.kernel import atoms
from proofs.kernel.bounds import NONNEGATIVE, POSITIVE, UNKNOWN, Bounds
from proofs.kernel.ledger import Ledger
from proofs.kernel.ratio import Ratio
from proofs.kernel.shadowing import unshadowed

MOST_TERMS_TO_SIGN = 6


class Signs:
    def __init__(
        self,
        ledger: Ledger,
        normal_form: Callable[[Term], Ratio],
        bounds: Bounds,
        of_matrices: Callable[[Term], int],
        conditions: frozenset[Claim] = frozenset(),
        is_nonzero: Callable[[Term], bool] | None = None,
    ) -> None:
        self._ledger = ledger
        self._normal_form = normal_form
        self._bounds = bounds
        self._of_matrices = of_matrices
        self._conditions = conditions
        self._is_nonzero = is_nonzero or (lambda _: False)
        self._by_shape_alone = (
            Signs(ledger, normal_form, bounds, of_matrices, conditions) if is_nonzero else self
        )

    def is_nonnegative(self, term: Term) -> bool:
        return self._by_shape_alone._sign(term) >= NONNEGATIVE

    def is_positive(self, term: Term) -> bool:
        return self._sign(term) == POSITIVE

    def size_minus_number(self, term: Term) -> tuple[Term, int] | None:
        """(n, k) if the term is n − k for a size n."""
        symbols = variables_in(term)
        if len(symbols) != 1 or not self._ledger.says(Is.SIZE, size := min(symbols)):
            return None
        gap = (atoms.entry(size) - self._normal_form(term)).constant
        return (size, int(gap)) if gap is not None and gap.denominator == 1 else None

    def _sign(self, term: Term) -> int:
        if self._by_shape_alone is self and term.args:
            key = ("sign", term, self._conditions)
            return self._ledger.remember(key, lambda: self._compute(term))
        return self._compute(term)

    def _compute(self, term: Term) -> int:
        if (
            self._by_shape_alone is not self
            and (sign := self._by_shape_alone._sign(term)) != NONNEGATIVE
        ):
            return sign
        sign = self._by_shape(term)
        if sign < POSITIVE and self._ledger.says(Is.POSITIVE, variable_of(term) or term):
            return POSITIVE
        if sign == UNKNOWN and not (term.is_Rational or contains(term, MOMENTS)):
            sign = self._by_bounds(term)
        return POSITIVE if sign == NONNEGATIVE and self._is_nonzero(term) else sign

    def _by_bounds(self, term: Term) -> int:
        """Only a small term is worth it. If nothing is found, nothing was relied on."""
        value = self._normal_form(term)
        if len(value.top) > MOST_TERMS_TO_SIGN:
            return UNKNOWN
        before = set(self._ledger.used)
        if (sign := self._bounds.sign(value)) <= 0:
            self._ledger.used &= before
        return max(UNKNOWN, sign)

    def _by_shape(self, term: Term) -> int:
        if term.is_Rational:
            return POSITIVE if term.p > 0 else NONNEGATIVE if term.p == 0 else UNKNOWN
        if (term.is_Add or term.is_Symbol) and (excess := self.size_minus_number(term)):
            size, gap = excess
            bounds = [
                c.rhs for c in self._conditions if (c.lhs, c.relation) == (size, Relation.GREATER)
            ]
            least = 1 + max(bounds, default=0)
            return POSITIVE if least > gap else NONNEGATIVE if least == gap else UNKNOWN
        variable = variable_of(term)
        if variable is not None:
            definition = self._ledger.definition(variable)
            return self._sign(definition.at(term)) if definition else UNKNOWN
        if term.is_Add:
            signs = [self._by_shape_alone._sign(part) for part in term.args]
            if min(signs) == max(signs) == NONNEGATIVE and self._by_shape_alone is not self:
                signs = [self._sign(part) for part in term.args]
            return max(signs) if min(signs) else UNKNOWN
        if term.is_Mul:
            return min(map(self._sign, term.args))
        if term.is_Pow:
            return self._of_power(*term.args)
        if isinstance(term, Sum):
            body, _, low, high = outermost_limit(unshadowed(term, self._ledger))
            never_empty = low == 1 and self._ledger.says(Is.SIZE, high)
            sign = self._by_shape_alone._sign(body)
            return sign if never_empty else min(NONNEGATIVE, sign)
        if isinstance(term, OfMatrices):
            return self._of_matrices(term)
        if isinstance(term, Product):
            return self._by_shape_alone._sign(unshadowed(term, self._ledger).args[0])
        if isinstance(term, E | Rounded):
            return self._sign(term.args[0])
        if isinstance(term, Var | sympy.Abs):
            return NONNEGATIVE
        # Γ and its kin are only taken of positive numbers, by their side conditions.
        kinds = sympy.exp | sympy.cosh | sympy.gamma | sympy.beta | sympy.factorial
        return POSITIVE if isinstance(term, kinds) or term is sympy.pi else UNKNOWN

    def _of_power(self, base: Term, exponent: Term) -> int:
        value = self._normal_form(exponent).constant
        if value is None:
            return POSITIVE if self.is_positive(base) else UNKNOWN
        # A division is made only under the side condition that it can be, and by n − k under n > k.
        if value < 0 and self.size_minus_number(base):
            return POSITIVE
        sign = (self._by_shape_alone if value < 0 else self)._sign(base)
        if sign < POSITIVE and (value.denominator > 1 or value % 2 == 0):
            sign = POSITIVE if value > 0 and self._is_nonzero(base) else NONNEGATIVE
        return POSITIVE if sign and value < 0 else sign
