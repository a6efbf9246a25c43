"""Random terms keep their values in normal form, at points of every sign."""

import random
from fractions import Fraction
from itertools import product

import pytest
import sympy

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Constraint, Is, Property
from proofs.claims.functions import call
from proofs.claims.knowledge import Facts
from proofs.claims.terms import ZERO, add, multiply, power
from proofs.kernel.ledger import Ledger, Undecided
from proofs.kernel.normal_form import Normaliser
from proofs.numeric.arithmetic import EXACT, Undefined, Unsupported, precise
from proofs.numeric.evaluate import Evaluation
from proofs.numeric.noise import COIN
from proofs.numeric.world import Cell, World

X, Y, K = sympy.symbols("x y k")
NUMBERS = [sympy.Rational(n, d) for n, d in ((1, 1), (-1, 1), (2, 1), (1, 2), (-3, 2), (1, 3))]
VALUES = [Fraction(-7, 3), Fraction(-2, 5), Fraction(3, 7), Fraction(9, 4)]
FUNCTIONS = [sympy.exp, sympy.log, sympy.log, sympy.Abs, sympy.gamma, sympy.erf, sympy.tanh]


def random_term(chance, depth):
    if depth == 0:
        return chance.choice([X, X, Y, Y, K, *NUMBERS[:3]])
    first, second = random_term(chance, depth - 1), random_term(chance, chance.randrange(depth))
    exponent = chance.choice([*NUMBERS[1:], *NUMBERS[1:4], K, Y, add(Y, NUMBERS[3])])
    function = call(chance.choice(FUNCTIONS), first)
    options = [add(first, second), multiply(first, second), power(first, exponent)]
    return chance.choice([*options, *options[1:], function, function])


def value_of(ratio, point):
    def polynomial(terms):
        return sum(precise.fprod([c, *(atom_value(a, point) for a in m)]) for m, c in terms)

    below = (polynomial(factor) ** count for factor, count in ratio.bottom.items())
    return polynomial(ratio.top.items()) / precise.fprod(below)


def atom_value(atom, point):
    if atom.kind == "entry":
        return point[atom.label]
    rules = {
        "root": precise.sqrt,
        "power": precise.power,
        "exp": precise.exp,
        "log": lambda value: precise.log(abs(value)),
        "principal log": precise.log,
    }
    rule = rules.get(atom.kind) or getattr(precise, atom.label[0])
    return rule(*(value_of(argument, point) for argument in atom.arguments))


def compared_points(seed):
    chance = random.Random(seed)
    term = random_term(chance, chance.choice([2, 3, 3, 4]))
    order, values = chance.choice([("<", VALUES[:2]), (">", VALUES[2:]), ("", VALUES)])
    bounds = [Constraint(Claim(X, Relation(order), ZERO))] if order else []
    facts = Facts([Property(Is.WHOLE, (K,)), *bounds])
    ledger = Ledger(facts, {})
    try:
        form = Normaliser(ledger).of(term)
    except Undecided:
        return
    for x, y in product(values, VALUES):
        point = {X: x, Y: y, K: Fraction(chance.choice([2, 3]))}
        world = World(facts, 3, 0, COIN, chosen={Cell(v): point[v] for v in point})
        evaluation = Evaluation(world, EXACT)
        try:
            sides = [(c.relation, evaluation.of(c.lhs, {})) for c in ledger.conditions]
            if all(v != 0 if relation == "≠" else v > 0 for relation, v in sides):
                yield term, point, precise.convert(evaluation.of(term, {})), value_of(form, point)
        except Undefined, Unsupported, ValueError, ZeroDivisionError:
            continue


@pytest.mark.parametrize("batch", range(4))
def test_a_normal_form_has_the_value_of_its_term(batch):
    points = [p for seed in range(100 * batch, 100 * batch + 100) for p in compared_points(seed)]
    assert len(points) > 200
    for term, point, expected, found in points:
        assert abs(expected - found) < 1e-25 * (1 + abs(expected)), (term, point)
