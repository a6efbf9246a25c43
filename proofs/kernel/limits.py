"""Limits, and the value of an antiderivative at the ends of a range.

Decides a limit at a point by continuity or by cancelling a factor, and at infinity by leading
terms: rational functions, powers, decaying exponentials, erf and (1 + a/n)ⁿ. It never finds that
a limit is infinite, and it knows no rule of l'Hôpital.
"""

from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

import sympy
from sympy import oo

from proofs.claims.calculus import is_infinite
from proofs.claims.terms import (
    BINDERS,
    MOMENTS,
    ONE,
    TWO,
    ZERO,
    Term,
    contains,
    factors_of,
    multiply,
    parts,
    power,
    rebuild,
    substitute,
    subtract,
    summands_of,
    variables_in,
)
from proofs.kernel import atoms, shapes
from proofs.kernel.binders import entering, unfolded
from proofs.kernel.ledger import Undecided
from proofs.kernel.ratio import Ratio
from proofs.kernel.shapes import minus, plus, times

if TYPE_CHECKING:
    from proofs.kernel.normal_form import Normaliser

CONTINUOUS = (sympy.exp, sympy.log, sympy.sin, sympy.cos, sympy.atan, sympy.erf, sympy.Abs)


class Growth(NamedTuple):
    """coefficient·xᵈ + o(xᵈ). With a coefficient of zero it is only a bound."""

    coefficient: Term
    degree: Fraction


VANISHING, LOGARITHMIC = Growth(ZERO, Fraction(-1000)), Growth(ZERO, Fraction(1, 1000))


def between(term: Term, normaliser: Normaliser) -> Ratio:
    with entering(term, normaliser, has_range=False) as (body, letter, low, high):
        return across(unfolded(body, letter, normaliser), letter, low, high, normaliser)


def across(body: Term, letter: Term, low: Term, high: Term, normaliser: Normaliser) -> Ratio:
    first, last = (normaliser.of(_at(body, letter, end, normaliser)) for end in (low, high))
    return last - first


def limit(term: Term, normaliser: Normaliser) -> Ratio:
    if contains(term.args[0], MOMENTS):
        raise Undecided("the limit of a moment is not decided")
    with entering(term, normaliser, has_range=False) as (body, letter, point, _):
        body = unfolded(body, letter, normaliser)
        if is_infinite(point):
            return normaliser.of(_at(body, letter, point, normaliser))
        value, (own,) = normaliser.of(body).cancelled(), atoms.entry(letter).atoms
        if all(atom == own or own.indices.isdisjoint(atom.indices) for atom in value.atoms):
            there = {own: normaliser.of(point)}.get
            # A divisor that is new at the point needs a side condition, as a does in x/(x + a).
            if Ratio({(): 1}, value.bottom).replaced(there).bottom.keys() <= value.bottom.keys():
                return value.replaced(there)
        if not _is_continuous(body, letter):
            raise Undecided("the function under the limit is not known to be continuous")
        return normaliser.of(_at(body, letter, point, normaliser))


def _is_continuous(term: Term, letter: Term) -> bool:
    """Wherever it has a value."""
    if term == letter or letter not in variables_in(term):
        return True
    is_smooth = term.is_Add or term.is_Mul or term.is_Pow or isinstance(term, CONTINUOUS)
    return is_smooth and all(_is_continuous(part, letter) for part in term.args)


def _at(term: Term, letter: Term, point: Term, normaliser: Normaliser) -> Term:
    if letter not in variables_in(term):
        return term
    if is_infinite(point):
        mirrored = term if point is oo else substitute(term, {letter: minus(letter)})
        return _settled(_growth(mirrored, letter, normaliser))
    if isinstance(term, BINDERS) or not parts(term):
        return substitute(term, {letter: point})
    inner = [_at(part, letter, point, normaliser) for part in parts(term)]
    if term.is_Pow and not inner[1].is_Rational and not normaliser.of(inner[0]):
        normaliser.require_positive(inner[1])
        return ZERO
    return rebuild(term, inner)


def _settled(growth: Growth) -> Term:
    if growth.degree > 0:
        raise Undecided("a limit at infinity is not shown to be finite")
    return growth.coefficient if growth.degree == 0 else ZERO


def _growth(term: Term, letter: Term, normaliser: Normaliser) -> Growth:
    if letter not in variables_in(term):
        normaliser.of(term)  # for its side conditions
        return Growth(term, Fraction(0))
    if term == letter:
        return Growth(ONE, Fraction(1))
    if term.is_Mul:
        exponents = [f.args[0] for f in factors_of(term) if isinstance(f, sympy.exp)]
        others = [f for f in factors_of(term) if not isinstance(f, sympy.exp)]
        found = [_growth(f, letter, normaliser) for f in (*others, shapes.exp(plus(*exponents)))]
        return Growth(times(*(g.coefficient for g in found)), Fraction(sum(g[1] for g in found)))
    if term.is_Add:
        found = [_growth(part, letter, normaliser) for part in term.args]
        degree = max(growth.degree for growth in found)
        return Growth(plus(*(g.coefficient for g in found if g.degree == degree)), degree)
    if term.is_Pow:
        return _of_power(term.base, term.exp, letter, normaliser)
    if not isinstance(term, CONTINUOUS):
        raise Undecided(f"no rule finds the limit of {term.func.__name__}")
    inner = _growth(term.args[0], letter, normaliser)
    if inner.degree <= 0:
        normaliser.of(value := rebuild(term, [_settled(inner)]))  # log 0 is no constant
        return Growth(value, Fraction(0))
    if isinstance(term, sympy.sin | sympy.cos):
        return LOGARITHMIC
    if isinstance(term, sympy.exp):
        require_above_zero(minus(inner.coefficient), normaliser)
        return VANISHING
    sign = _sign(inner.coefficient, normaliser)
    if isinstance(term, sympy.Abs):
        return Growth(times(sign, inner.coefficient), inner.degree)
    if isinstance(term, sympy.log):
        require_above_zero(inner.coefficient, normaliser)
        return LOGARITHMIC
    height = ONE if isinstance(term, sympy.erf) else times(sympy.pi, ONE / 2)
    return Growth(times(sign, height), Fraction(0))


def _of_power(base: Term, exponent: Term, letter: Term, normaliser: Normaliser) -> Growth:
    below, above = (_growth(part, letter, normaliser) for part in (base, exponent))
    if letter not in variables_in(exponent):
        value = normaliser.of(exponent).constant
        if value is None or value.denominator > 1:
            require_above_zero(below.coefficient, normaliser)
        elif value <= 0:
            normaliser.require_nonzero(below.coefficient)
        if value is not None or not below.degree:
            return Growth(power(below.coefficient, exponent), below.degree * (value or 0))
        # Any power of this sign tends to zero, but no faster than the slowest of them.
        require_above_zero(minus(exponent) if below.degree > 0 else exponent, normaliser)
        return Growth(ZERO, Fraction(0))
    if letter not in variables_in(base) and above.degree > 0:
        require_above_zero(above.coefficient, normaliser)
        require_above_zero(subtract(ONE, power(base, TWO)), normaliser)
        return VANISHING
    small = [part for part in summands_of(base) if part is not ONE]
    if (
        len(small) + 1 == len(summands_of(base))
        and _growth(plus(*small), letter, normaliser)[1] < 0
    ):
        rate = _settled(_growth(multiply(exponent, plus(*small)), letter, normaliser))
        return Growth(shapes.exp(rate), Fraction(0))
    require_above_zero(_settled(below), normaliser)
    return Growth(power(_settled(below), _settled(above)), Fraction(0))


def _sign(term: Term, normaliser: Normaliser) -> Term:
    """The sign that it is written with, as a side condition."""
    first = factors_of(times(term))[0]
    sign = -ONE if first.is_Rational and first < 0 else ONE
    require_above_zero(times(sign, term), normaliser)
    return sign


def require_above_zero(term: Term, normaliser: Normaliser) -> None:
    value = normaliser.of(term).constant
    if value is None:
        normaliser.require_positive(term)
    elif value <= 0:
        raise Undecided("it is not shown to converge")
