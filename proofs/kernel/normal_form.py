"""Term → rational function of atoms, with definitions unfolded and moments taken.

Terms with the same normal form are equal wherever the recorded side conditions hold. Different
normal forms prove nothing.
"""

from fractions import Fraction
from itertools import pairwise

import sympy
from sympy import KroneckerDelta
from sympy.core.function import AppliedUndef

from proofs.claims.calls import Mean
from proofs.claims.claim import Claim, Relation
from proofs.claims.functions import Product
from proofs.claims.matrices import is_matrix
from proofs.claims.terms import (
    ZERO,
    Cov,
    E,
    Law,
    Quantile,
    Rounded,
    Term,
    Var,
    parts,
    variable_of,
)
from proofs.kernel import atoms, calculus, elementary, means, special
from proofs.kernel.atoms import ENTRY, identity
from proofs.kernel.bounds import Bound, Bounds, stated_bounds
from proofs.kernel.ledger import Ledger, Undecided
from proofs.kernel.matrices import normal_form as matrices
from proofs.kernel.matrices import signs as matrix_signs
from proofs.kernel.moments import Moments
from proofs.kernel.powers import reduced, settled
from proofs.kernel.ratio import NIL, Index, Ratio, add_all, multiply_all
from proofs.kernel.shadowing import unshadowed
from proofs.kernel.signs import Signs

RULES = {
    **calculus.RULES,
    **elementary.RULES,
    **special.RULES,
    **matrices.RULES,
    Mean: means.mean_over_a_letter,
}  # by the kind of term


class Normaliser:
    def __init__(self, ledger: Ledger, knows_bounds: bool = True) -> None:
        self.ledger = ledger
        self.moments = Moments(ledger, self.of)
        self.bounds = Bounds(ledger, self._stated_bounds if knows_bounds else list)
        self.signs = Signs(ledger, self.of, self.bounds, self.matrix_sign)

    def matrix_sign(self, term: Term) -> int:
        return matrix_signs.sign(term, self)

    def _stated_bounds(self) -> list[Bound]:
        return self.ledger.from_the_bounds(
            lambda own: stated_bounds(own, Normaliser(own, knows_bounds=False).of)
        )

    def of(self, term: Term) -> Ratio:
        if term.is_Rational:
            return Ratio.number(term.p if term.q == 1 else Fraction(term.p, term.q))
        return self.ledger.remember(term, lambda: self._compute(term))

    def _compute(self, term: Term) -> Ratio:
        if not term.is_commutative:
            raise Undecided("terms that may not commute are not decided")
        if term.is_Add:
            return add_all(map(self.of, term.args))
        if term.is_Mul:
            return self.reduced(multiply_all(map(self.of, term.args)))
        if variable_of(term) is not None:
            return self._named(term)
        if isinstance(term, sympy.Sum | Product):
            term = unshadowed(term, self.ledger)
        if rule := RULES.get(type(term)):
            return rule(term, self)
        match term:
            case E():
                return self.moments.mean(self.of(*term.args))
            case Var() | Cov():
                pair = self.of(term.args[0]), self.of(term.args[-1])
                return self.moments.covariance(*pair)
            case KroneckerDelta():
                return atoms.same(*map(self.index, term.args))
            case Rounded():
                return self.of(term.args[0])
            case sympy.Function() | Quantile() | Law() | sympy.NumberSymbol():
                return self._opaque(term)
        raise Undecided(f"no rule covers {term.func.__name__} here")

    def reduced(self, ratio: Ratio) -> Ratio:
        """With powers joined. The square of what is 0 or 1 is itself."""
        ratio = reduced(ratio)
        repeated = {a for m in ratio.top for a, b in pairwise(m) if a == b and a.kind == ENTRY}
        binary = {atom for atom in repeated if self.ledger.is_binary(atom.label)}
        if not binary:
            return ratio
        terms = Ratio(ratio.top).split(binary.__contains__)
        top = add_all(Ratio.of(*own.atoms) * rest for own, rest in terms)
        return top * Ratio({(): 1}, ratio.bottom)

    def _named(self, term: Term) -> Ratio:
        variable = variable_of(term)
        definition = self.ledger.definition(variable)
        if definition is None:
            if isinstance(term, AppliedUndef):
                return self._opaque(term)
            return atoms.entry(variable, tuple(map(self.index, parts(term))))
        return self.of(definition.at(term)).cancelled()

    def _opaque(self, term: Term) -> Ratio:
        name = f"{type(term).__module__}.{term.func.__name__}"
        return atoms.function(name, term.func, map(self._argument, term.args))

    def _argument(self, term: Term) -> Ratio:
        """A function may be one of a matrix."""
        definition = self.ledger.definition(variable_of(term)) if variable_of(term) else None
        value = definition.at(term) if definition else term
        return (
            matrices.Matrices(self).of(value).packed if is_matrix(value) else settled(self.of(term))
        )

    def index(self, term: Term) -> Index:
        """A subscript: a number, or a symbol plus a number."""
        if term.is_Integer:
            return Index("", int(term))
        if term.is_Symbol:
            return Index(identity(term))
        symbol, offset = self.affine(term)
        return Index("" if symbol is None else identity(symbol), offset)

    def affine(self, term: Term) -> tuple[Term | None, int]:
        value = self.of(term).cancelled()
        offset = value.top.get((), 0)
        rest = value - Ratio.number(offset)
        symbol = next((a.label for a in rest.atoms if a.kind == ENTRY and not a.subscripts), None)
        if offset.denominator != 1 or rest != (NIL if symbol is None else atoms.entry(symbol)):
            raise Undecided("an index or a limit is not a letter plus a whole number")
        return symbol, int(offset)

    def require_nonzero(self, term: Term) -> None:
        value = self.of(term)
        if not value:
            raise Undecided("a denominator is always zero")
        if isinstance(term, sympy.exp | sympy.gamma | sympy.factorial | sympy.beta):
            return
        if excess := self.signs.size_minus_number(term):  # in any spelling: `Signs` relies on it
            if excess[1] > 0:
                self.ledger.conditions.add(Claim(excess[0], Relation.GREATER, sympy.S(excess[1])))
        elif term.is_Mul or (term.is_Pow and self.of(term.base)) or isinstance(term, Product):
            for factor in term.args if term.is_Mul else term.args[:1]:
                self.require_nonzero(factor)
        elif value.constant is None and term is not sympy.pi:
            self.ledger.conditions.add(Claim(term, Relation.UNEQUAL, ZERO))

    def require_nonnegative(self, term: Term) -> None:
        if not self.signs.is_nonnegative(term):
            self.ledger.conditions.add(Claim(term, Relation.AT_LEAST, ZERO))

    def require_positive(self, term: Term) -> None:
        if (value := self.of(term).constant) is not None and value <= 0:
            raise Undecided(f"a term that must be positive is {value}")
        if not self.signs.is_positive(term):
            self.ledger.conditions.add(Claim(term, Relation.GREATER, ZERO))
