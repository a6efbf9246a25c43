"""Integrals, where they exist.

Decides linearity, the order of integration, split and reversed ranges, and affine substitution in
an unknown function. Finds the value of a polynomial times one of these weights: 1, an exponential,
a Gaussian (also in log x), xᵃe⁻ᵇˣ and xᵃ(1 − x)ᵇ. Otherwise it tries a few antiderivatives, and
takes one only if its derivative is the integrand. Any other integral is an atom.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import sympy
from sympy import oo
from sympy.core.function import AppliedUndef

from proofs.claims.calculus import CONVERGENCE, Domain, Integral, is_infinite
from proofs.claims.terms import (
    BINDERS,
    HALF,
    ONE,
    TWO,
    ZERO,
    Term,
    binding,
    derivative,
    divide,
    multiply,
    parts,
    power,
    rebuild,
    substitute,
    subterms,
    subtract,
    variables_in,
)
from proofs.kernel import shapes, sums
from proofs.kernel.atoms import SUM
from proofs.kernel.binders import Bound, by_power, entering, unfolded
from proofs.kernel.limits import across, require_above_zero
from proofs.kernel.powers import reduced
from proofs.kernel.ratio import NIL, Ratio, add_all
from proofs.kernel.shapes import minus, plus, raised, times

if TYPE_CHECKING:
    from proofs.kernel.normal_form import Normaliser


def integral(term: Term, normaliser: "Normaliser") -> Ratio:
    with entering(term, normaliser) as bound:
        whole = normaliser.of(bound.body)
        if isinstance(bound.low, Domain):
            value = sums.over_set(whole, bound.name, sums.INTEGRAL, bound.low, normaliser.of)
        elif isinstance(bound.body, sympy.Derivative) and bound.body.variables == (bound.letter,):
            value = across(
                unfolded(bound.body.args[0], bound.letter, normaliser), *bound[1:], normaliser
            )
        else:
            body = unfolded(bound.body, bound.letter, normaliser)
            pieces = shapes.pieces(body, bound.letter) if whole else []
            value = add_all(
                _of_piece(bound._replace(body=p), not pieces[1:], normaliser) for p in pieces
            )
    if any(atom.kind == SUM for atom in value.atoms - whole.atoms):
        normaliser.ledger.conditions.add(CONVERGENCE)
    return reduced(value)


def _of_piece(piece: Bound, is_whole: bool, normaliser: "Normaliser") -> Ratio:
    if (changed := _substituted(piece, normaliser)) is not None:
        # A part may diverge where the whole does not, and then its variable cannot be changed.
        value = normaliser.of(changed)
        has_no_pole = not any(
            piece.name in Ratio(dict(f)).indices for f in normaliser.of(piece.body).bottom
        )
        if is_whole or has_no_pole or all(atom.kind != SUM for atom in value.atoms):
            return value
    weight = _Weight(piece, normaliser)
    found = []
    for degree, inner, outer in by_power(normaliser.of(multiply(*weight.rest)), piece.letter):
        value = None if degree is None else weight.moment(degree)
        if value is None:
            value = _otherwise(reduced(inner * normaliser.of(weight.term)), piece, normaliser)
        found.append(outer * value)
    return add_all(found)


def _substituted(piece: Bound, normaliser: "Normaliser") -> Term | None:
    """The integral after x = eᵘ in a Gaussian of log x, or after u = a + bx in f(a + bx)."""
    body, letter, low, high = piece
    inside = [term for term in subterms(body) if letter in variables_in(term)]
    log = sympy.log(letter, evaluate=False)
    if any(isinstance(t, sympy.exp) and _squares(log, t) for t in inside) and low == ZERO:
        top = oo if high is oo else sympy.log(high, evaluate=False)
        changed = multiply(_in_logs(body, letter), shapes.exp(letter))
        return binding(Integral, changed, letter, -oo, top)
    calls = (term for term in inside if isinstance(term, AppliedUndef))
    arguments = {a for call in calls for a in call.args if letter in variables_in(a)}
    if len({normaliser.of(a) for a in arguments}) != 1 or is_infinite(low) or is_infinite(high):
        return None
    argument = min(arguments, key=sympy.default_sort_key)
    line = shapes.linear(argument, letter)
    if not line or not normaliser.of(subtract(argument, letter)):
        return None
    ends = (plus(line[0], times(line[1], end)) for end in (low, high))
    changed = piece.at(divide(subtract(letter, line[0]), line[1]))
    return divide(binding(Integral, changed, letter, *ends), line[1])


def _squares(base: Term, term: Term) -> bool:
    """Whether the term holds a square of something that holds the base."""
    return any(t.is_Pow and t.exp == TWO and base in subterms(t.base) for t in subterms(term))


def _in_logs(term: Term, letter: Term) -> Term:
    if term == letter:
        return shapes.exp(letter)
    if isinstance(term, sympy.log) and term.args[0] == letter:
        return letter
    if letter not in variables_in(term):
        return term
    if isinstance(term, BINDERS):
        return substitute(term, {letter: shapes.exp(letter)})
    return rebuild(term, [_in_logs(part, letter) for part in parts(term)])


@dataclass
class _Weight:
    """An integrand as exp(a quadratic)·xᵃ·(1 − x)ᵇ, and the rest of its factors."""

    piece: Bound
    normaliser: "Normaliser"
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
        return _as_atom(of(standard), scaled, self.normaliser) / of(power(rate, shape))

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


def _otherwise(value: Ratio, piece: Bound, normaliser: "Normaliser") -> Ratio:
    for guess in _antiderivatives(piece, normaliser):
        slope = normaliser.of(derivative(guess, piece.letter))
        scale = reduced(value / slope).cancelled() if slope else value
        if slope and piece.name not in scale.indices:
            for part in subterms(guess) if scale.bottom else ():  # the a of cos(ax) is not zero
                if found := shapes.coefficients(part, piece.letter):
                    normaliser.require_nonzero(found[-1] if found[1:] else ONE)
            return scale * across(guess, *piece[1:], normaliser)
    return _as_atom(value, piece, normaliser)


def _antiderivatives(piece: Bound, normaliser: "Normaliser") -> Iterator[Term]:
    """Each is smooth wherever the side conditions of its normal form hold."""
    letter = piece.letter
    for base, exponent in shapes.powers(piece.body, letter):
        inside = [term for term in subterms(base) if letter in variables_in(term)]
        is_smooth = all(t == letter or isinstance(t, _SMOOTH) for t in inside)
        if not inside or not is_smooth or letter in variables_in(exponent):
            continue
        if isinstance(base, sympy.sin | sympy.cos) and exponent == ONE:
            other = sympy.cos if isinstance(base, sympy.sin) else sympy.sin
            yield other(*base.args, evaluate=False)
        if isinstance(base, sympy.exp):
            yield power(base, exponent)
        elif exponent != -ONE:
            yield power(base, plus(exponent, ONE))
        elif normaliser.of(base) == normaliser.of(plus(ONE, power(letter, TWO))):
            yield sympy.atan(letter, evaluate=False)
        if exponent == -ONE:
            yield sympy.log(base, evaluate=False)


_SMOOTH = (sympy.Add, sympy.Mul, sympy.Pow, sympy.exp, sympy.log, sympy.sin, sympy.cos)


def _as_atom(value: Ratio, piece: Bound, normaliser: "Normaliser") -> Ratio:
    first, last = (
        sums.up_to(
            value, piece.name, sums.INTEGRAL, end if is_infinite(end) else normaliser.of(end)
        )
        for end in (piece.low, piece.high)
    )
    return last - first
