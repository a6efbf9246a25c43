"""Gamma and its kin, the error function, and the trigonometric and hyperbolic functions.

Decides Γ(x + 1) = xΓ(x) and all that follows for factorials, Beta and binomial coefficients; the
values at whole and half numbers; symmetries; and identities between sines and cosines of sums.
It knows neither the duplication nor the reflection formula, nor any inverse function.
"""

from collections.abc import Callable
from fractions import Fraction
from math import factorial, floor
from typing import TYPE_CHECKING, Any

import sympy

from proofs.claims.functions import call
from proofs.claims.terms import Term, add
from proofs.kernel import atoms, powers
from proofs.kernel.atoms import FUNCTION
from proofs.kernel.bounds import GAMMA, PI
from proofs.kernel.elementary import exponential
from proofs.kernel.ledger import Undecided
from proofs.kernel.powers import HALF, MINUS_ONE, reduced, settled
from proofs.kernel.ratio import NIL, UNIT, Atom, Ratio, add_all, multiply_all

if TYPE_CHECKING:
    from proofs.kernel.normal_form import Normaliser

LARGEST_FACTORIAL, LONGEST_SHIFT = 3000, 60
PI_ATOM = atoms.function(PI, None, ())
_ODD = (sympy.sin, sympy.erf, sympy.asin, sympy.atan, sympy.asinh, sympy.atanh, sympy.sign)


def _from_between_one_and_two(argument: Ratio) -> tuple[Ratio, list[Ratio], int]:
    """The argument moved by a whole number, the points passed on the way, and the direction."""
    argument = settled(argument)
    shift = floor(argument.quotient_and_rest()[0].top.get((), 0)) - 1
    if abs(shift) > (LONGEST_SHIFT if argument.atoms else LARGEST_FACTORIAL):
        raise Undecided("a factorial this large is past the limit")
    start = settled(argument - Ratio.number(shift))
    passed = [start + Ratio.number(k) for k in range(min(0, shift), max(0, shift))]
    if not all(passed):
        raise Undecided("Γ has no value at zero or at a negative whole number")
    return start, passed, 1 if shift > 0 else -1


def gamma(argument: Ratio) -> Ratio:
    """Both sides of a step are continuous where they have values, so a pole between is harmless."""
    value = argument.constant
    if value is not None and value.denominator == 1 and 0 < value <= LARGEST_FACTORIAL:
        return Ratio.number(factorial(int(value) - 1))
    start, passed, direction = _from_between_one_and_two(argument)
    if start.constant == Fraction(3, 2):
        own = HALF * atoms.root(PI_ATOM)
    else:
        own = UNIT if start == UNIT else atoms.function(GAMMA, sympy.gamma, [start])
    return multiply_all([own, *(point**direction for point in passed)])


def polygamma(order: Ratio, argument: Ratio) -> Ratio:
    count = order.constant
    if count is None or count.denominator > 1 or not 0 <= count <= LONGEST_SHIFT:
        raise Undecided("the order of a polygamma function is not a small whole number")
    start, passed, direction = _from_between_one_and_two(argument)
    scale = Ratio.number(direction * (-1) ** int(count) * factorial(int(count)))
    steps = (scale * point ** -(int(count) + 1) for point in passed[:LONGEST_SHIFT])
    if len(passed) > LONGEST_SHIFT:
        raise Undecided("a polygamma function this far out is past the limit")
    return add_all([atoms.function("polygamma", sympy.polygamma, [order, start]), *steps])


def _symmetric(function: Any, argument: Ratio) -> Ratio:
    """An odd function, or the cosine, of an argument whose leading term is positive."""
    argument, is_odd = settled(argument), function in _ODD
    if not argument:
        return NIL if is_odd else UNIT
    if function is sympy.sign and argument.constant is not None:
        return UNIT if argument.constant > 0 else MINUS_ONE
    is_flipped = argument.factored()[0] < 0
    value = atoms.function(function.__name__, function, [-argument if is_flipped else argument])
    return -value if is_flipped and is_odd else value


def in_exponentials(ratio: Ratio) -> Ratio:
    """With eⁱˣ, which is (−1) to the power x/π, for each sine and cosine. Only to test for zero."""

    def value(atom: Atom) -> Ratio | None:
        if atom.kind != FUNCTION or atom.label[1] not in (sympy.sin, sympy.cos):
            return None
        turns = atom.arguments[0] / PI_ATOM
        if atom.label[1] is sympy.sin:
            turns -= HALF
        return HALF * (powers.power(MINUS_ONE, turns) + powers.power(MINUS_ONE, -turns))

    top = Ratio(ratio.top)
    changed = top.replaced(value)
    return ratio if changed is top else reduced(changed)


def _gamma(term: Term, normaliser: Normaliser) -> Ratio:
    normaliser.require_positive(term.args[0])
    return gamma(normaliser.of(term.args[0]))


def _factorial(term: Term, normaliser: Normaliser) -> Ratio:
    normaliser.require_nonnegative(term.args[0])
    return gamma(normaliser.of(term.args[0]) + UNIT)


def _beta(term: Term, normaliser: Normaliser) -> Ratio:
    first, second = (_gamma(call(sympy.gamma, part), normaliser) for part in term.args)
    return reduced(first * second / gamma(normaliser.of(add(*term.args))))


def _binomial(term: Term, normaliser: Normaliser) -> Ratio:
    top, bottom = map(normaliser.of, term.args)
    count = bottom.constant
    if count is not None and count.denominator == 1 and count <= LONGEST_SHIFT:
        falling = ((top - Ratio.number(k)) / Ratio.number(k + 1) for k in range(int(count)))
        return multiply_all(falling) if count >= 0 else NIL
    above = _factorial(call(sympy.factorial, term.args[0]), normaliser)
    rest = (top - bottom).constant
    if rest is not None and rest.denominator == 1 and rest < 0:
        return NIL
    return reduced(above / gamma(bottom + UNIT) / gamma(top - bottom + UNIT))


def _polygamma(term: Term, normaliser: Normaliser) -> Ratio:
    normaliser.require_positive(term.args[1])
    return polygamma(*map(normaliser.of, term.args))


def _hyperbolic(term: Term, normaliser: Normaliser) -> Ratio:
    argument = normaliser.of(term.args[0])
    up, down = exponential(argument, normaliser), exponential(-argument, normaliser)
    return HALF * (up + down if isinstance(term, sympy.cosh) else up - down)


def _quotient(above: Any, below: Any) -> Callable[[Term, Normaliser], Ratio]:
    def rule(term: Term, normaliser: Normaliser) -> Ratio:
        divisor = call(below, *term.args)
        if below is not sympy.cosh:
            normaliser.require_nonzero(divisor)
        top = normaliser.of(call(above, *term.args)) if above else UNIT
        return reduced(top / normaliser.of(divisor))

    return rule


def _of_symmetric(term: Term, normaliser: Normaliser) -> Ratio:
    return _symmetric(term.func, normaliser.of(term.args[0]))


RULES: dict[type, Callable[[Term, Normaliser], Ratio]] = {
    type(sympy.pi): lambda _, __: PI_ATOM,
    type(sympy.E): lambda _, __: powers.exp(UNIT),
    sympy.gamma: _gamma,
    sympy.factorial: _factorial,
    sympy.beta: _beta,
    sympy.binomial: _binomial,
    sympy.polygamma: _polygamma,
    sympy.erfc: lambda term, normaliser: UNIT - normaliser.of(call(sympy.erf, *term.args)),
    sympy.sinh: _hyperbolic,
    sympy.cosh: _hyperbolic,
    sympy.tanh: _quotient(sympy.sinh, sympy.cosh),
    sympy.coth: _quotient(sympy.cosh, sympy.sinh),
    sympy.sech: _quotient(None, sympy.cosh),
    sympy.tan: _quotient(sympy.sin, sympy.cos),
    sympy.cot: _quotient(sympy.cos, sympy.sin),
    sympy.sec: _quotient(None, sympy.cos),
    sympy.csc: _quotient(None, sympy.sin),
    **dict.fromkeys((*_ODD, sympy.cos), _of_symmetric),
}


def _remade(atom: Atom, _: object, arguments: list[Ratio]) -> Ratio:
    name, function = atom.label
    if function in (*_ODD, sympy.cos):
        return _symmetric(function, *arguments)
    if function is sympy.gamma:
        return gamma(*arguments)
    if function is sympy.polygamma:
        return polygamma(*arguments)
    return atoms.function(name, function, map(settled, arguments))


atoms.BUILDERS[FUNCTION] = _remade
