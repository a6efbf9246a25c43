"""Random claims: the kernel's normal form must have the value that plain loops give."""

import random
from fractions import Fraction
from itertools import product

import pytest
from sympy import Integer, Symbol

from proofs import Claim, E, Is, Relation, Setting, as_written
from proofs.claims.terms import add, multiply, power
from proofs.diagnose.readback import as_term
from proofs.diagnose.search import proof_of
from proofs.kernel import Prover

SETTING = Setting("random")
n, i, j = SETTING.n, SETTING.i, Symbol("j")
LAW = {Fraction(-1): Fraction(2, 3), Fraction(2): Fraction(1, 3)}  # skewed, with mean zero
with as_written():
    x, u = SETTING.fixed("x"), SETTING.random("u", mean=0, variance=2)
    for order in range(3, 13):
        moment = sum(p * value**order for value, p in LAW.items())
        SETTING.assume_moment(u, order, Integer(int(moment)))
    SETTING.assume(Is.INDEPENDENT, u)
    SETTING.assume(Is.FIXED, j)


def random_term(rng, depth, indices):
    if depth == 0:
        entries = [base[index] for base in (x, u) for index in indices]
        return rng.choice([*entries, *entries, n, Integer(rng.randint(-2, 3))])
    if rng.random() < 0.45:
        index = rng.choice((i, j))
        return SETTING.sum(random_term(rng, depth - 1, sorted({*indices, index}, key=str)), index)
    parts = [random_term(rng, depth - 1, indices) for _ in range(2)]
    return rng.choice((add, multiply, multiply))(*parts)


def value(term, xs, us, at):
    """By plain loops, sharing nothing with the product."""
    if isinstance(term, E):
        total = Fraction(0)
        for outcome in product(LAW, repeat=len(xs)):
            weight = Fraction(1)
            for draw in outcome:
                weight *= LAW[draw]
            total += weight * value(term.args[0], xs, outcome, at)
        return total
    if term.is_Rational:
        return Fraction(term.p, term.q)
    if term == n:
        return Fraction(len(xs))
    if term.is_Indexed:
        return (xs if term.base == x else us)[at[term.indices[0]]]
    if hasattr(term, "limits"):
        return sum(
            value(term.function, xs, us, at | {term.limits[0][0]: k}) for k in range(len(xs))
        )
    values = [value(part, xs, us, at) for part in term.args]
    if term.is_Pow:
        return values[0] ** int(values[1])
    result = Fraction(0 if term.is_Add else 1)
    for part in values:
        result = result + part if term.is_Add else result * part
    return result


@pytest.mark.parametrize("seed", range(120))
def test_normal_form_has_the_true_value(seed):
    rng = random.Random(seed)
    term = SETTING.sum(random_term(rng, 2, [i]))
    term = E(multiply(term, random_term(rng, 2, []))) if seed % 2 else power(term, Integer(2))
    prover = Prover()
    simplified = as_term(prover.normal_form(term, SETTING.facts))
    for size in (1, 2, 3):
        xs, us = ([Fraction(rng.randint(-5, 5)) for _ in range(size)] for _ in range(2))
        assert value(simplified, xs, us, {}) == value(term, xs, us, {})
    assert proof_of(Claim(term, Relation.EQUAL, simplified), SETTING.facts, prover)
    assert not proof_of(Claim(term, Relation.EQUAL, add(simplified, n)), SETTING.facts, prover)
