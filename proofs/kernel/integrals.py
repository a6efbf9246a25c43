"""Integrals, where they exist.

Decides linearity, the order of integration, split and reversed ranges, and affine substitution in
an unknown function. Finds the value of a polynomial times one of these weights: 1, an exponential,
a Gaussian (also in log x), xᵃe⁻ᵇˣ and xᵃ(1 − x)ᵇ. Otherwise it tries a few antiderivatives, and
takes one only if its derivative is the integrand. Any other integral is an atom.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import sympy
from sympy import oo
from sympy.core.function import AppliedUndef

from proofs.claims.calculus import CONVERGENCE, Domain, Integral, is_infinite
from proofs.claims.terms import (
    BINDERS,
    ONE,
    TWO,
    ZERO,
    Term,
    binding,
    derivative,
    divide,
    factors_of,
    multiply,
    outermost_limit,
    parts,
    power,
    rebuild,
    substitute,
    subterms,
    subtract,
    summands_of,
    variables_in,
)
from proofs.kernel import shapes, sums
from proofs.kernel.atoms import SUM
from proofs.kernel.binders import Bound, by_power, entering, unfolded
from proofs.kernel.limits import across
from proofs.kernel.powers import reduced
from proofs.kernel.ratio import Ratio, add_all
from proofs.kernel.shapes import plus, times
from proofs.kernel.weights import Weight, as_atom

if TYPE_CHECKING:
    from proofs.kernel.normal_form import Normaliser


def integral(term: Term, normaliser: Normaliser) -> Ratio:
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
            pieces = shapes.pieces(_separated(body), bound.letter) if whole else []
            value = add_all(
                _of_piece(bound._replace(body=p), not pieces[1:], normaliser) for p in pieces
            )
    if any(atom.kind == SUM for atom in value.atoms - whole.atoms):
        normaliser.ledger.conditions.add(CONVERGENCE)
    return reduced(value)


def _separated(term: Term) -> Term:
    """An inner integral without the factors that are free of its letter."""
    if not isinstance(term, Integral):
        return term
    body, letter, low, high = outermost_limit(term)
    own: list[Term] = []
    others: list[Term] = []
    for factor in factors_of(body):
        is_split = isinstance(factor, sympy.exp)
        for part in map(shapes.exp, summands_of(times(*factor.args))) if is_split else [factor]:
            (own if letter in variables_in(part) else others).append(part)
    return multiply(*others, binding(Integral, multiply(*own), letter, low, high))


def _of_piece(piece: Bound, is_whole: bool, normaliser: Normaliser) -> Ratio:
    if (changed := _substituted(piece, normaliser)) is not None:
        # A part may diverge where the whole does not, and then its variable cannot be changed.
        moved = normaliser.of(changed)
        has_no_pole = not any(
            piece.name in Ratio(dict(f)).indices for f in normaliser.of(piece.body).bottom
        )
        if is_whole or has_no_pole or all(atom.kind != SUM for atom in moved.atoms):
            return moved
    weight = Weight(piece, normaliser)
    found = []
    for degree, inner, outer in by_power(normaliser.of(multiply(*weight.rest)), piece.letter):
        value = None if degree is None else weight.moment(degree)
        if value is None:
            value = _otherwise(reduced(inner * normaliser.of(weight.term)), piece, normaliser)
        found.append(outer * value)
    return add_all(found)


def _substituted(piece: Bound, normaliser: Normaliser) -> Term | None:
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


def _otherwise(value: Ratio, piece: Bound, normaliser: Normaliser) -> Ratio:
    for guess in _antiderivatives(piece, normaliser):
        slope = normaliser.of(derivative(guess, piece.letter))
        scale = reduced(value / slope).cancelled() if slope else value
        if slope and piece.name not in scale.indices:
            for part in subterms(guess) if scale.bottom else ():  # the a of cos(ax) is not zero
                if found := shapes.coefficients(part, piece.letter):
                    normaliser.require_nonzero(found[-1] if found[1:] else ONE)
            return scale * across(guess, *piece[1:], normaliser)
    return as_atom(value, piece, normaliser)


def _antiderivatives(piece: Bound, normaliser: Normaliser) -> Iterator[Term]:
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
