"""Term → rational function of atoms, with definitions unfolded and moments taken.

Terms with the same normal form are equal wherever the recorded side conditions hold. Different
normal forms prove nothing.
"""

from fractions import Fraction

import sympy
from sympy import KroneckerDelta
from sympy.core.function import AppliedUndef

from proofs.claims.claim import Claim, Relation
from proofs.claims.terms import (
    ONE,
    TWO,
    ZERO,
    Cov,
    E,
    Law,
    Quantile,
    Rounded,
    Term,
    Var,
    multiply,
    parts,
    power,
    variable_of,
)
from proofs.kernel import atoms, calculus
from proofs.kernel.atoms import ENTRY, identity, without_squared_roots
from proofs.kernel.ledger import Ledger, Undecided
from proofs.kernel.moments import Moments
from proofs.kernel.ratio import NIL, Index, Ratio, add_all, multiply_all
from proofs.kernel.signs import Signs

LARGEST_NUMBER_BITS = 100_000
RULES = {**calculus.RULES}  # by the kind of term


class Normaliser:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.moments = Moments(ledger, self.of)
        self.signs = Signs(ledger, self.of)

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
            return without_squared_roots(multiply_all(map(self.of, term.args)))
        if term.is_Pow:
            return without_squared_roots(self._power(*term.args))
        if variable_of(term) is not None:
            return self._named(term)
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
            case sympy.Abs():
                return self._root(power(term.args[0], TWO))
            case Rounded():
                return self.of(term.args[0])
            case sympy.Function() | Quantile() | Law() | sympy.NumberSymbol():
                return self._opaque(term)
        raise Undecided(f"no rule covers {term.func.__name__} here")

    def _named(self, term: Term) -> Ratio:
        variable = variable_of(term)
        definition = self.ledger.definition(variable)
        if definition is None:
            if isinstance(term, AppliedUndef):
                return self._opaque(term)
            return atoms.entry(variable, tuple(map(self.index, parts(term))))
        return self.of(definition.at(term)).cancelled()

    def _opaque(self, term: Term) -> Ratio:
        if isinstance(term, sympy.log):
            self.require_positive(term.args[0])
        name = f"{type(term).__module__}.{term.func.__name__}"
        return atoms.function(name, term.func, map(self.of, term.args))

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

    def _power(self, base: Term, exponent: Term) -> Ratio:
        value = self.of(exponent).constant
        if value is None or value.denominator > 2:
            self.require_positive(base)
            return atoms.function("power", None, (self.of(base), self.of(exponent)))
        if value <= 0:
            self.require_nonzero(base)
        if value.denominator == 2:
            return self._root(base) ** value.numerator
        number = self.of(base).constant
        if not number:
            return self.of(base) ** int(value)
        if (number.numerator * number.denominator).bit_length() * abs(
            int(value)
        ) > LARGEST_NUMBER_BITS:
            raise Undecided("a number this large is past the limit")
        return Ratio.number(Fraction(number) ** int(value))

    def _root(self, term: Term) -> Ratio:
        """√(ab) = √a·√b, for each factor that is known not to be negative."""
        plain, unknown = [], []
        for base, exponent in self._factors(term, 1):
            if exponent < 0:
                self.require_nonzero(base)
            if self.signs.is_nonnegative(power(base, -ONE) if exponent < 0 else base):
                plain.append(self._root_of_factor(base, exponent))
            else:
                unknown.append(base if exponent == 1 else power(base, sympy.S(exponent)))
        if unknown:
            rest = multiply(*unknown)
            if not self.signs.is_nonnegative(rest):
                self.ledger.conditions.add(Claim(rest, Relation.AT_LEAST, ZERO))
            plain.append(atoms.root(self.of(rest)))
        return without_squared_roots(multiply_all(plain))

    def _root_of_factor(self, base: Term, exponent: int) -> Ratio:
        if exponent % 2 == 0:
            return self.of(base) ** (exponent // 2)
        return atoms.root(self.of(base)) ** exponent

    def _factors(self, term: Term, exponent: int) -> list[tuple[Term, int]]:
        if term.is_Mul:
            return [pair for factor in term.args for pair in self._factors(factor, exponent)]
        if term.is_Pow and term.exp.is_Integer and term.exp:
            if term.exp < 0:
                self.require_nonzero(term.base)
            return self._factors(term.base, exponent * int(term.exp))
        if term.is_Symbol and (definition := self.ledger.definition(term)):
            return self._factors(definition.body, exponent)
        return [(term, exponent)]

    def require_nonzero(self, term: Term) -> None:
        value = self.of(term)
        if not value:
            raise Undecided("a denominator is always zero")
        if term.is_Mul or (term.is_Pow and term.exp.is_Rational):
            for factor in term.args if term.is_Mul else term.args[:1]:
                self.require_nonzero(factor)
        elif excess := self.signs.size_minus_number(term):
            if excess[1] > 0:
                self.ledger.conditions.add(Claim(excess[0], Relation.GREATER, sympy.S(excess[1])))
        elif value.constant is None and term is not sympy.pi:
            self.ledger.conditions.add(Claim(term, Relation.UNEQUAL, ZERO))

    def require_positive(self, term: Term) -> None:
        if not self.signs.is_positive(term):
            self.ledger.conditions.add(Claim(term, Relation.GREATER, ZERO))
