"""The table of integrals: a whole power of x times one weight.

The weights are 1, an exponential, a Gaussian, xᵃe⁻ᵇˣ, xᵃe⁻ᵇˣ² and xᵃ(1 − x)ᵇ. What each needs in
order to converge is a side condition. Outside its own range a weight gives no value.
"""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import sympy
from sympy import oo

from proofs.claims.calculus import is_infinite
from proofs.claims.terms import (
    HALF,
    ONE,
    TWO,
    ZERO,
    Term,
    divide,
    multiply,
    power,
    subtract,
    variables_in,
)
from proofs.kernel import shapes, sums
from proofs.kernel.binders import Bound
from proofs.kernel.limits import across, require_above_zero
from proofs.kernel.ratio import NIL, Ratio
from proofs.kernel.shapes import minus, plus, raised, times

if TYPE_CHECKING:
    from proofs.kernel.normal_form import Normaliser


@dataclass
class Weight:
    """An integrand as exp(a quadratic)·xᵃ·(1 − x)ᵇ, and the rest of its factors."""

    piece: Bound
    normaliser: Normaliser
    rest: list[Term] = field(default_factory=list)
    exponent: Term = ZERO  # without its constant
    slope: Term = ZERO
    curve: Term = ZERO
    near_zero: Term = ZERO
    near_one: Term = ZERO

    def __post_init__(self) -> None:
        letter = self.piece.letter
        for base, exponent in shapes.powers(self.piece.body, letter):
            if letter in variables_in(base) and not exponent.is_Integer:
                self.normaliser.require_positive(base)
            if not self._take(base, exponent):
                self.rest.append(raised(base, exponent))
        self.slope, self.curve, self.near_zero, self.near_one = (
            term if self.normaliser.of(term) else ZERO
            for term in (self.slope, self.curve, self.near_zero, self.near_one)
        )
        self.exponent = plus(times(self.slope, letter), times(self.curve, power(letter, TWO)))

    def _take(self, base: Term, exponent: Term) -> bool:
        letter, of = self.piece.letter, self.normaliser.of
        if isinstance(base, sympy.exp):
            return self._take_exponent(times(exponent, base.args[0]))
        if letter in variables_in(exponent):
            is_constant = letter not in variables_in(base)
            log = sympy.log(base, evaluate=False)
            return is_constant and self._take_exponent(times(exponent, log))
        if (exponent.is_Integer and exponent > 0) or not (line := shapes.linear(base, letter)):
            return False
        if not of(line[0]) and not exponent.is_Integer:
            self.near_zero = plus(self.near_zero, exponent)
            self.rest.append(raised(line[1], exponent))
        elif of(line[0]) and not of(plus(*line)):
            self.near_one = plus(self.near_one, exponent)
            self.rest.append(raised(line[0], exponent))
        else:
            return False
        return True

    def _take_exponent(self, exponent: Term) -> bool:
        found = shapes.coefficients(exponent, self.piece.letter)
        if not found or len(found) > 3:
            return False
        constant, slope, curve = [*found, ZERO, ZERO][:3]
        self.rest.append(shapes.exp(constant))
        self.slope, self.curve = plus(self.slope, slope), plus(self.curve, curve)
        return True

    @property
    def term(self) -> Term:
        letter = self.piece.letter
        ends = raised(letter, self.near_zero), raised(subtract(ONE, letter), self.near_one)
        return multiply(shapes.exp(self.exponent), *ends)

    def moment(self, degree: int) -> Ratio | None:
        """The integral of the weight times a whole power of the letter."""
        _, letter, low, high = self.piece
        of = self.normaliser.of
        shape = plus(self.near_zero, sympy.S(degree + 1))
        value = of(shape).constant
        if value is not None and abs(int(value)) > shapes.HIGHEST_DEGREE:
            return self._power(shape) if self.term is ONE else None
        starts_at_zero = not is_infinite(low) and not of(low)
        if self.near_one is not ZERO:
            is_beta = starts_at_zero and high == ONE and self.exponent is ZERO
            return self._beta(shape, plus(self.near_one, ONE)) if is_beta else None
        if self.exponent is ZERO:
            return self._power(shape)
        if value is not None and value.denominator == 1 and value > 0:
            return self._by_parts(int(value) - 1)
        if not starts_at_zero or ZERO not in (self.slope, self.curve):
            return None
        if self.curve is not ZERO:
            half = self._gamma(times(HALF, shape), minus(self.curve)) if high is oo else None
            return half and half * of(HALF)
        rate = minus(self.slope)
        if high is oo:
            return self._gamma(shape, rate)
        if value is not None and value <= 0:
            return None
        require_above_zero(shape, self.normaliser)
        standard = multiply(power(letter, plus(shape, -ONE)), shapes.exp(minus(letter)))
        scaled = self.piece._replace(high=times(rate, high))
        return as_atom(of(standard), scaled, self.normaliser) / of(power(rate, shape))

    def _across(self, antiderivative: Term) -> Ratio:
        return across(antiderivative, *self.piece[1:], self.normaliser)

    def _power(self, shape: Term) -> Ratio | None:
        letter, value = self.piece.letter, self.normaliser.of(shape).constant
        if value is None or value.denominator > 1 or value == 0:
            self.normaliser.require_positive(letter)
        elif value < 0:
            self.normaliser.require_nonzero(letter)
        if value == 0:
            return self._across(sympy.log(letter, evaluate=False))
        return self._across(divide(power(letter, shape), shape))

    def _gamma(self, shape: Term, rate: Term) -> Ratio:
        for term in (shape, rate):
            require_above_zero(term, self.normaliser)
        return self.normaliser.of(divide(sympy.gamma(shape, evaluate=False), power(rate, shape)))

    def _beta(self, first: Term, second: Term) -> Ratio:
        both = self._gamma(plus(first, second), ONE)
        return self._gamma(first, ONE) * self._gamma(second, ONE) / both

    def _by_parts(self, degree: int) -> Ratio | None:
        """With w the exponential, (xᵏw)′ = (kxᵏ⁻¹ + slope·xᵏ + 2·curve·xᵏ⁺¹)w."""
        of, letter = self.normaliser.of, self.piece.letter
        is_gaussian = self.curve is not ZERO
        if is_gaussian and self.normaliser.signs.is_nonnegative(self.curve):
            return None
        self.normaliser.require_nonzero(self.curve if is_gaussian else self.slope)
        found = [NIL, self._gaussian()] if is_gaussian else [NIL]
        for k in range(degree + 1 - is_gaussian):
            ends = self._across(multiply(raised(letter, k), shapes.exp(self.exponent)))
            ends -= Ratio.number(k) * found[k]
            if is_gaussian:
                found.append((ends - of(self.slope) * found[-1]) / of(times(TWO, self.curve)))
            else:
                found.append(ends / of(self.slope))
        return found[-1].cancelled()

    def _gaussian(self) -> Ratio:
        width = minus(self.curve)
        require_above_zero(width, self.normaliser)
        centre, root = divide(self.slope, times(TWO, width)), power(width, HALF)
        peak = shapes.exp(times(HALF, self.slope, centre))
        erf = sympy.erf(multiply(root, subtract(self.piece.letter, centre)), evaluate=False)
        scale = divide(multiply(HALF, power(sympy.pi, HALF), peak), root)
        return self.normaliser.of(scale) * self._across(erf)


def as_atom(value: Ratio, piece: Bound, normaliser: Normaliser) -> Ratio:
    first, last = (
        sums.up_to(
            value, piece.name, sums.INTEGRAL, end if is_infinite(end) else normaliser.of(end)
        )
        for end in (piece.low, piece.high)
    )
    return last - first
