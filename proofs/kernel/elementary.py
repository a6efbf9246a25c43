"""The normal forms of powers, roots, exponentials, logarithms and products.

A base is split only over factors whose signs are known, so √(x²) is |x| and √(xy) stays whole. Each
rule records what its term needs to have a value, and nothing more.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING

import sympy

from proofs.claims.functions import Product, call
from proofs.claims.terms import (
    ONE,
    TWO,
    Operator,
    Term,
    add,
    divide,
    multiply,
    outermost_limit,
    power,
    substitute,
    subtract,
    summation,
    variable_of,
)
from proofs.kernel import atoms, powers
from proofs.kernel.atoms import identity
from proofs.kernel.factoring import factorised
from proofs.kernel.ledger import Undecided
from proofs.kernel.powers import HALF, LOG, MINUS_ONE, as_power, is_real, lone_atom, reduced
from proofs.kernel.ratio import HIGHEST_POWER, NIL, UNIT, Ratio, add_all, multiply_all

if TYPE_CHECKING:
    from proofs.kernel.normal_form import Normaliser


class LogOfSize(Operator):
    """log |a|."""


class SomeLog(Operator):
    """Any number, perhaps complex, whose exponential is the argument."""


def _power(term: Term, normaliser: Normaliser) -> Ratio:
    base, exponent = term.args[0], normaliser.of(term.args[1]).cancelled()
    value = exponent.constant
    if value is None:
        return _to_any_power(base, exponent, normaliser)
    if value <= 0:
        normaliser.require_nonzero(base)
    if value.denominator > 1:
        return _radical(base, exponent, normaliser)
    inner = normaliser.of(base)
    if abs(int(value)) <= HIGHEST_POWER or inner.constant is not None:
        return normaliser.reduced(powers.whole_power(inner, int(value)))
    content, factors = factorised(inner)  # too high to multiply out
    return powers.whole_power(Ratio.number(content), int(value)) * multiply_all(
        atoms.function("power", None, (factor, Ratio.number(count * value)))
        for factor, count in factors
    )


def _to_any_power(base: Term, exponent: Ratio, normaliser: Normaliser) -> Ratio:
    inner, bounds = normaliser.of(base), normaliser.bounds
    if not inner:
        return atoms.function("power", None, (inner, exponent))
    if bounds.is_whole(exponent):
        normaliser.require_nonzero(base)
        return exponential(exponent * _some_log(base, normaliser), normaliser)
    if (inner.constant or 0) < 0:
        return reduced(powers.power(inner, exponent))
    normaliser.require_positive(base)
    if any(atom.kind == LOG for atom in exponent.atoms):  # x^(log y) is y^(log x)
        return exponential(exponent * _log_of_size(base, normaliser), normaliser)
    return _radical(base, exponent, normaliser)


def _radical(base: Term, exponent: Ratio, normaliser: Normaliser) -> Ratio:
    """A power of a base that is not negative. The base is first split as it is written."""
    plain, unknown = [], []
    for factor, count in _factors(base, 1, normaliser):
        if normaliser.signs.is_nonnegative(power(factor, -ONE) if count < 0 else factor):
            own = exponent * Ratio.number(count)
            plain.append(nonnegative_power(normaliser.of(factor), own, normaliser))
        elif count % 2 == 0 and abs(count) <= HIGHEST_POWER:
            own = exponent * Ratio.number(count)
            plain.append(_power_of_size(normaliser.of(factor), own, normaliser))
        else:
            unknown.append(factor if count == 1 else power(factor, sympy.S(count)))
    if unknown:
        rest = multiply(*unknown)
        if (normaliser.of(rest).constant or 0) < 0:
            raise Undecided("a root of a negative number is not real")
        if exponent.constant is not None:
            normaliser.require_nonnegative(rest)
        plain.append(nonnegative_power(normaliser.of(rest), exponent, normaliser))
    return reduced(multiply_all(plain))


def _factors(term: Term, count: int, normaliser: Normaliser) -> list[tuple[Term, int]]:
    if term.is_Mul:
        return [pair for factor in term.args for pair in _factors(factor, count, normaliser)]
    if term.is_Pow and term.exp.is_Integer and term.exp:
        if term.exp < 0:
            normaliser.require_nonzero(term.base)
        return _factors(term.base, count * int(term.exp), normaliser)
    named = variable_of(term)
    if named is not None and (definition := normaliser.ledger.definition(named)):
        return _factors(definition.at(term), count, normaliser)
    return [(term, count)]


def nonnegative_power(base: Ratio, exponent: Ratio, normaliser: Normaliser) -> Ratio:
    """A power of a ratio that the caller knows not to be negative."""
    value = exponent.constant
    if not base or (value is not None and value.denominator == 1):
        return powers.power(base, exponent)
    content, factors = factorised(powers.settled(base))
    pieces, odd = [powers.power(Ratio.number(abs(content)), exponent)], []
    rest = UNIT if content > 0 else MINUS_ONE
    for factor, count in factors:
        if sign := normaliser.bounds.of_factor(factor):
            rest = -rest if sign < 0 and count % 2 else rest
            pieces.append(_of_factor(factor if sign > 0 else -factor, exponent, count, normaliser))
        elif not is_real(factor):
            return powers.power(base, exponent)
        elif count % 2:
            odd.append((factor, count))
        else:
            pieces.append(_of_factor(factor * factor, exponent, Fraction(count, 2), normaliser))
    least = min((abs(count) for _, count in odd), default=1)
    if len(odd) == 1:
        return multiply_all(
            [*pieces, powers.power(rest * odd[0][0], exponent * Ratio.number(odd[0][1]))]
        )
    for factor, count in odd:
        side = 1 if count > 0 else -1
        rest *= factor**side
        pieces.append(
            _of_factor(factor * factor, exponent, (count - side * least) // 2, normaliser)
        )
    if rest == MINUS_ONE:
        raise Undecided("a root of a negative number is not real")
    return multiply_all([*pieces, powers.power(rest, exponent * Ratio.number(least))])


def _of_factor(
    factor: Ratio, exponent: Ratio, count: int | Fraction, normaliser: Normaliser
) -> Ratio:
    """For a factor that is not negative. A power of a power joins only if the base is not."""
    exponent, atom = exponent * Ratio.number(count), lone_atom(factor)
    if atom and (pair := as_power(atom)) and is_real(factor):
        if pair[0] is None:
            return exponential(pair[1] * exponent, normaliser)
        if pair[1].constant is not None or normaliser.bounds.sign(pair[0]) > 0:
            return powers.power(pair[0], pair[1] * exponent)
    return powers.power(factor, exponent)


def _power_of_size(base: Ratio, exponent: Ratio, normaliser: Normaliser) -> Ratio:
    """|base| to a power."""
    value = exponent.constant
    if not base or (value is not None and value % 2 == 0):
        return powers.power(base, exponent)
    content, factors = factorised(powers.settled(base))
    if not is_real(base):
        return powers.power(reduced(base * base), exponent * HALF)
    pieces = [powers.power(Ratio.number(abs(content)), exponent)]
    for factor, count in factors:
        sign = normaliser.bounds.of_factor(factor)
        size = factor * factor if not sign else factor if sign > 0 else -factor
        pieces.append(_of_factor(size, exponent, Fraction(count, 1 if sign else 2), normaliser))
    return multiply_all(pieces)


def exponential(exponent: Ratio, normaliser: Normaliser) -> Ratio:
    """A term with one logarithm gives a power of its argument."""
    exponent = exponent.cancelled()
    pieces, rest = [], {}
    for monomial, coefficient in exponent.top.items():
        term = Ratio({monomial: coefficient}, exponent.bottom).cancelled()
        logs = [atom for m in term.top for atom in m if atom.kind == LOG]
        if len(logs) == 1:
            pieces.append(_power_of_size(logs[0].arguments[0], term.without(logs[0]), normaliser))
        else:
            rest[monomial] = coefficient
    return reduced(multiply_all([*pieces, powers.exp(Ratio(rest, exponent.bottom))]))


def _exp(term: Term, normaliser: Normaliser) -> Ratio:
    return exponential(normaliser.of(term.args[0]), normaliser)


def _log(term: Term, normaliser: Normaliser) -> Ratio:
    if (normaliser.of(term.args[0]).constant or 0) < 0:
        raise Undecided("the logarithm of a negative number is not real")
    normaliser.require_positive(term.args[0])
    return _log_of_size(term.args[0], normaliser)


def _log_of_size(term: Term, normaliser: Normaliser) -> Ratio:
    logs = []
    for factor, count in _factors(term, 1, normaliser):
        if isinstance(factor, Product):
            body, *limits = outermost_limit(factor)
            log = normaliser.of(summation(LogOfSize(body), *limits))
        elif isinstance(factor, sympy.exp):
            log = normaliser.of(factor.args[0])
        elif factor.is_Pow and normaliser.of(factor) and normaliser.of(factor.base):
            log = normaliser.of(factor.exp) * _log_of_size(factor.base, normaliser)
        else:
            log = powers.log_of_size(normaliser.of(factor))
        logs.append(log * Ratio.number(count))
    return add_all(logs)


def _some_log(term: Term, normaliser: Normaliser) -> Ratio:
    logs = []
    for factor, count in _factors(term, 1, normaliser):
        if isinstance(factor, Product):
            body, *limits = outermost_limit(factor)
            log = normaliser.of(summation(SomeLog(body), *limits))
        elif normaliser.signs.is_nonnegative(factor) and not factor.is_Pow:
            log = _log_of_size(factor, normaliser)
        else:
            log = _some_log_of_ratio(normaliser.of(factor), normaliser)
        logs.append(log * Ratio.number(count))
    return add_all(logs)


def _some_log_of_ratio(ratio: Ratio, normaliser: Normaliser) -> Ratio:
    if not ratio:
        raise Undecided("a factor is always zero")
    content, factors = factorised(powers.settled(ratio))
    logs, turns = [powers.log_of_size(Ratio.number(content))], int(content < 0)
    for factor, count in factors:
        atom = lone_atom(factor)
        if sign := normaliser.bounds.of_factor(factor):
            log, turns = powers.log_of_size(factor), turns + count * (sign < 0)
        elif atom and (pair := as_power(atom)):
            log = pair[1] * (UNIT if pair[0] is None else powers.principal_log(pair[0]))
        else:
            log = powers.principal_log(factor)
        logs.append(log * Ratio.number(count))
    return add_all([*logs, powers.principal_log(MINUS_ONE) if turns % 2 else NIL])


def _product(term: Term, normaliser: Normaliser) -> Ratio:
    """∏aᵢ = exp Σ log aᵢ, where no factor is zero. ∏(a + i) is a ratio of Gammas."""
    body, index, low, high = outermost_limit(term)
    first, last = normaliser.of(low).constant, normaliser.of(high).constant
    if first is None or last is None:
        if identity(index) not in (normaliser.of(body) - normaliser.of(index)).indices:
            normaliser.require_nonnegative(subtract(add(high, ONE), low))
            ends = (substitute(body, {index: end}) for end in (add(high, ONE), low))
            return normaliser.of(divide(*(call(sympy.gamma, end) for end in ends)))
        normaliser.require_nonzero(body)
        return exponential(_some_log(term, normaliser), normaliser)
    if first.denominator > 1 or last.denominator > 1 or last < first - 1:
        raise Undecided("a product runs backwards, or between numbers that are not whole")
    if last - first > HIGHEST_POWER:
        raise Undecided(f"a product of more than {HIGHEST_POWER} factors is past the limit")
    factors = (substitute(body, {index: sympy.S(k)}) for k in range(int(first), int(last) + 1))
    return reduced(multiply_all(map(normaliser.of, factors)))


RULES: dict[type, Callable[[Term, Normaliser], Ratio]] = {
    sympy.Pow: _power,
    sympy.exp: _exp,
    sympy.log: _log,
    sympy.Abs: lambda term, normaliser: _radical(power(term.args[0], TWO), HALF, normaliser),
    Product: _product,
    LogOfSize: lambda term, normaliser: _log_of_size(term.args[0], normaliser),
    SomeLog: lambda term, normaliser: _some_log(term.args[0], normaliser),
}
