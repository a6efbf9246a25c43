"""Partial derivatives, term to term.

Definitions are unfolded first, except those that are held: ∂Q/∂β̂ treats β̂ as a variable, and
leaves α̂ and the data where they are. An unknown function is taken to be smooth, and an integral
to allow differentiation under its sign.
"""

import sympy
from sympy import Dummy, KroneckerDelta, Sum
from sympy.core.function import AppliedUndef, ArgumentIndexError

from proofs.claims.calculus import Between, Domain, Integral, exposed, is_infinite, partial
from proofs.claims.functions import Product
from proofs.claims.matrices import OfMatrices
from proofs.claims.terms import (
    MINUS_ONE,
    ONE,
    ZERO,
    At,
    Rounded,
    Term,
    add,
    binding,
    contains,
    divide,
    multiply,
    outermost_limit,
    parts,
    power,
    substitute,
    subtract,
    summation,
    variable_of,
    variables_in,
)
from proofs.kernel.ledger import Ledger, Undecided
from proofs.kernel.matrices.gradients import differentiated


def expand_derivative(term: Term, ledger: Ledger) -> Term:
    body, *orders = term.args
    for variable, order in orders:
        for _ in range(int(order)):
            body = _differentiate(body, variable, ledger)
    return body


def _differentiate(term: Term, by: Term, ledger: Ledger) -> Term:
    def d(inner: Term) -> Term:
        return _differentiate(inner, by, ledger)

    variable = variable_of(term)
    if term == by:
        return ONE
    if term.is_Indexed and variable == variable_of(by):
        pairs = zip(parts(term), parts(by), strict=True)
        return multiply(*(KroneckerDelta(a, b, evaluate=False) for a, b in pairs))
    if variable is not None and (definition := ledger.definition(variable)):
        return ZERO if definition.held else d(definition.at(term))
    if term.is_Indexed or not term.args or isinstance(term, Rounded | KroneckerDelta):
        return ZERO
    if isinstance(term, OfMatrices):
        return differentiated(term, by, d)
    if isinstance(term, sympy.Derivative):
        return d(expand_derivative(term, ledger))
    if isinstance(term, At | Between):
        return d(_evaluated(term, ledger))
    if isinstance(term, Integral):
        return _under_the_integral(term, by, ledger)
    if isinstance(term, AppliedUndef):
        slopes = (partial(term.func, k + 1)(*term.args) for k in range(len(term.args)))
        return add(*map(_chained, map(d, term.args), slopes))
    if isinstance(term, Sum):
        body, index, low, high = outermost_limit(term)
        if by in variables_in(low) | variables_in(high):
            raise Undecided("a sum cannot be differentiated in its limit")
        fresh = Dummy(index.name) if index in variables_in(by) else index
        inner = d(substitute(body, {index: fresh}))
        return ZERO if inner is ZERO else summation(inner, fresh, low, high)
    if isinstance(term, Product):
        body, index, low, high = outermost_limit(term)
        return _chained(d(summation(sympy.log(body, evaluate=False), index, low, high)), term)
    if term.is_Add or term.is_Mul:
        others = [
            term.args[:k] + term.args[k + 1 :] if term.is_Mul else () for k in range(len(term.args))
        ]
        changes = zip(map(d, term.args), others, strict=True)
        return add(*(multiply(change, *rest) for change, rest in changes if change is not ZERO))
    if term.is_Pow:
        base, exponent = term.args
        lowered = exponent - 1 if exponent.is_Rational else add(exponent, MINUS_ONE)
        return add(
            _chained(d(base), exponent, power(base, lowered) if lowered else ONE),
            _chained(d(exponent), term, sympy.log(base, evaluate=False)),
        )
    if isinstance(term, sympy.exp):
        return _chained(d(term.args[0]), term)
    if isinstance(term, sympy.log):
        return _chained(d(term.args[0]), divide(ONE, term.args[0]))
    if isinstance(term, sympy.Function) and all(d(part) is ZERO for part in term.args):
        return ZERO
    if isinstance(term, sympy.Function) and not isinstance(term, sympy.Abs):
        moves = ((place, d(part)) for place, part in enumerate(term.args, 1))
        return add(*(multiply(_slope(term, k), c) for k, c in moves if c is not ZERO))
    raise Undecided(f"no rule differentiates {term.func.__name__}")


def _evaluated(term: Term, ledger: Ledger) -> Term:
    body, letter, low, high = outermost_limit(term)
    body = exposed(body, letter, ledger.facts, ledger.definition)
    if isinstance(body, sympy.Derivative):
        body = expand_derivative(body, ledger)
    if contains(body, sympy.Derivative) or is_infinite(low) or is_infinite(high):
        raise Undecided("no rule differentiates this value at a point")
    first, last = (substitute(body, {letter: end}) for end in (low, high))
    return last if isinstance(term, At) else subtract(last, first)


def _under_the_integral(term: Term, by: Term, ledger: Ledger) -> Term:
    """Leibniz's rule, which needs a smooth integrand whose derivative can be integrated."""
    body, letter, low, high = outermost_limit(term)
    body = exposed(body, letter, ledger.facts, ledger.definition)
    fresh = Dummy(letter.name) if letter in variables_in(by) else letter
    body = substitute(body, {letter: fresh})
    inner = _differentiate(body, by, ledger)
    found = [ZERO if inner is ZERO else binding(Integral, inner, fresh, low, high)]
    for end, sign in ((high, ONE), (low, MINUS_ONE)):
        if isinstance(end, Domain) and by in variables_in(end):
            raise Undecided("the range of the integral moves with the variable")
        if not (isinstance(end, Domain) or is_infinite(end)):
            speed = _differentiate(end, by, ledger)
            found.append(_chained(speed, sign, substitute(body, {fresh: end})))
    return add(*found)


def _slope(call: Term, place: int) -> Term:
    """SymPy's table of derivatives, asked about plain letters so that it rewrites no argument."""
    letters = [part if part.is_Integer else Dummy() for part in call.args]
    try:
        slope = call.func(*letters, evaluate=False).fdiff(place)
    except ArgumentIndexError:
        slope = None
    if slope is None or slope.has(sympy.Derivative, sympy.Subs):
        raise Undecided(f"no rule differentiates {call.func.__name__}")
    return substitute(slope, dict(zip(letters, call.args, strict=True)))


def _chained(inner: Term, *outer: Term) -> Term:
    return ZERO if inner is ZERO else multiply(*outer, inner)
