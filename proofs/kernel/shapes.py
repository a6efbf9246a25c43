"""How a term depends on one letter, read off its written shape. Nothing here decides a claim."""

from collections.abc import Iterator
from itertools import product

import sympy
from sympy import Sum

from proofs.claims.terms import (
    ONE,
    ZERO,
    Term,
    add,
    factors_of,
    multiply,
    outermost_limit,
    power,
    summands_of,
    summation,
    variables_in,
)
from proofs.kernel.budget import spend
from proofs.kernel.ledger import Undecided

HIGHEST_DEGREE = 24
MOST_PIECES = 64


def times(*factors: Term) -> Term:
    """A product with its numbers gathered, so that −(−λ) reads λ in a side condition."""
    flat = [inner for factor in factors for inner in factors_of(factor)]
    number = sympy.Mul(*(factor for factor in flat if factor.is_Rational))
    rest = [factor for factor in flat if not factor.is_Rational]
    if number < 0 and len(rest) == 1 and rest[0].is_Add:
        return plus(*(times(number, part) for part in rest[0].args))
    return multiply(number, *rest) if number else ZERO


def plus(*terms: Term) -> Term:
    flat = [inner for term in terms for inner in summands_of(term)]
    number = sympy.Add(*(term for term in flat if term.is_Rational))
    return add(*(term for term in flat if not term.is_Rational), number)


def minus(term: Term) -> Term:
    return times(-ONE, term)


def raised(base: Term, exponent: Term | int) -> Term:
    return ONE if exponent == 0 else base if exponent == 1 else power(base, sympy.S(exponent))


def exp(term: Term) -> Term:
    return ONE if term is ZERO else sympy.exp(term, evaluate=False)


def coefficients(term: Term, letter: Term) -> list[Term] | None:
    """Those of a polynomial in the letter, the constant first. None for any other term."""
    if letter not in variables_in(term):
        return [term]
    if term == letter:
        return [ZERO, ONE]
    if isinstance(term, Sum):
        body, index, *ends = outermost_limit(term)
        inner = None if letter in variables_in(add(*ends)) else coefficients(body, letter)
        return inner and [c if c is ZERO else summation(c, index, *ends) for c in inner]
    if term.is_Pow and term.exp.is_Integer and 0 < term.exp <= HIGHEST_DEGREE:
        operands = [term.base] * int(term.exp)
    elif term.is_Add or term.is_Mul:
        operands = list(term.args)
    else:
        return None
    found = [ZERO if term.is_Add else ONE]
    for operand in operands:
        if (other := coefficients(operand, letter)) is None:
            return None
        pairs = (
            [*enumerate(found), *enumerate(other)]
            if term.is_Add
            else [(j + k, times(a, b)) for j, a in enumerate(found) for k, b in enumerate(other)]
        )
        spend(100 * len(pairs))
        if (degree := max(k for k, _ in pairs)) > 4:
            return None
        found = [plus(*(c for k, c in pairs if k == place)) for place in range(degree + 1)]
    return found


def linear(term: Term, letter: Term) -> tuple[Term, Term] | None:
    """(a, b) such that the term is a + b·letter."""
    found = coefficients(term, letter)
    return (found[0], found[1]) if found and len(found) == 2 else None


def pieces(term: Term, letter: Term) -> list[Term]:
    """Products that add up to the term. A polynomial in the letter is left in one piece."""
    if not (term.is_Add or term.is_Mul or term.is_Pow) or _is_polynomial(term, letter):
        return [term]
    if term.is_Add:
        return [piece for part in term.args for piece in pieces(part, letter)]
    if term.is_Pow and not (term.exp.is_Integer and 1 < term.exp < 5):
        return [term]
    factors = [term.base] * int(term.exp) if term.is_Pow else term.args
    choices = [pieces(factor, letter) for factor in factors]
    if sympy.prod(map(len, choices)) > MOST_PIECES:
        raise Undecided(f"a product of more than {MOST_PIECES} terms is past the limit")
    return [multiply(*choice) for choice in product(*choices)]


def _is_polynomial(term: Term, letter: Term) -> bool:
    if term == letter or letter not in variables_in(term):
        return True
    if term.is_Pow and term.exp.is_Integer and term.exp > 0:
        return _is_polynomial(term.base, letter)
    return (term.is_Add or term.is_Mul) and all(_is_polynomial(a, letter) for a in term.args)


def powers(term: Term, letter: Term, exponent: Term = ONE) -> Iterator[tuple[Term, Term]]:
    """A product as bases and exponents. A base whose exponent is not whole must be positive."""
    if letter in variables_in(term) and term.is_Mul:
        for factor in term.args:
            yield from powers(factor, letter, exponent)
    elif letter in variables_in(term) and term.is_Pow:
        inner = times(term.exp, exponent)
        if inner.is_Integer and not (term.exp.is_Integer and exponent.is_Integer):
            yield term, exponent  # √(x²) is not x
        else:
            yield from powers(term.base, letter, inner)
    else:
        yield term, exponent


def factors(term: Term, letter: Term) -> Iterator[Term]:
    """Those of a product, with the denominator of a fraction taken apart as well."""
    for factor in factors_of(term):
        is_divisor = factor.is_Pow and factor.exp == -ONE and letter in variables_in(factor)
        for inner in factors(factor.base, letter) if is_divisor else ():
            base, exponent = inner.args if inner.is_Pow else (inner, ONE)
            yield raised(base, minus(exponent))
        if not is_divisor:
            yield factor
