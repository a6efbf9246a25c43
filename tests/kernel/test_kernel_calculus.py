"""The kernel alone on integrals, series and limits: no cross-check hides a wrong proof here."""

import pytest
from sympy import Function, Integer, Symbol, exp, factorial, oo, sqrt

from proofs import Claim, Is, Relation, as_written, derivative
from proofs.claims.calculus import Integral, Limit, domain
from proofs.claims.facts import Constraint, Property
from proofs.claims.knowledge import Facts
from proofs.claims.printing import as_text
from proofs.claims.terms import binding, family, substitute, summation
from proofs.diagnose.search import proof_of
from proofs.kernel import Prover

a, b, i, j, k, n, x, y = map(Symbol, "abijknxy")
f, w, size, alpha = Function("f"), family("w"), family("m"), family("c")
ZERO, ONE, TWO = map(Integer, range(3))
A, B = domain("A"), domain("B")
FACTS = Facts(
    [Property(Is.SAMPLE_SIZE, (n,)), Property(Is.SIZE, (size,)), Property(Is.POSITIVE, (x,))]
)


def integral(body, low, high, letter=x):
    return binding(Integral, body, letter, low, high)


def total(body, low, high, letter=k):
    return summation(body, letter, low, high)


def limit(body, point):
    return binding(Limit, body, x, point, ZERO)


def proof(lhs, rhs, facts=FACTS):
    return proof_of(Claim(lhs, Relation.EQUAL, rhs), facts, Prover())


with as_written():
    TRUE = [
        (integral(x**2, a, b), (b**3 - a**3) / 3),
        (integral(x * exp(-x), ZERO, oo), ONE),
        (integral(f(x), a, b) + integral(f(y), b, a, y), ZERO),
        (integral(integral(f(x, y), A, A), B, B, y), integral(integral(f(x, y), B, B, y), A, A)),
        (total(f(k + 1), a, b), total(f(k), a + 1, b + 1)),
        (total(a**k / factorial(k), ZERO, oo), exp(a)),
        (total(total(w[i], ONE, size[i], j), ONE, n, i), total(size[i] * w[i], ONE, n, i)),
        (limit((2 * x + a) / (x + b), oo), TWO),
        (substitute(derivative(a * x**2, x), {x: a}), 2 * a**2),
    ]
    FALSE = [
        (integral(x**2, a, b), (b**3 - a**3) / 2),
        (integral(exp(x), ZERO, oo), -ONE),
        (integral(x, -oo, oo), ZERO),
        (integral(sqrt(x**2), -ONE, ONE), ZERO),
        (integral(f(x), A, A), integral(f(x), B, B)),
        (integral(f(x), A, A), total(f(x), A, A, x)),
        (integral(integral(f(x, y), ZERO, y), ZERO, ONE, y), integral(f(x, x), ZERO, ONE)),
        (total(f(k + 1), a, b), total(f(k), a, b)),
        (total(TWO**k, ZERO, oo), -ONE),
        (total((k + 1) / (k + 2) - k / (k + 1), ONE, oo), -ONE / 2),
        (total(total(w[j], ONE, size[i], j), ONE, n, i), total(size[i] * w[i], ONE, n, i)),
        (limit(f(x), a), f(a)),
        (limit(x * exp(x), oo), ZERO),
        (substitute(derivative(a * x**2, x), {x: a}), 3 * a**2),
    ]


@pytest.mark.parametrize(("lhs", "rhs"), TRUE)
def test_it_proves(lhs, rhs):
    assert proof(lhs, rhs)


@pytest.mark.parametrize(("lhs", "rhs"), FALSE)
def test_it_does_not_prove(lhs, rhs):
    assert proof(lhs, rhs) is None


def test_a_pole_inside_the_range_is_a_side_condition():
    with as_written():
        sides = integral(x**-2, a, b), 1 / a - 1 / b
    theorem = proof(*sides)
    assert "x ≠ 0 for x from a to b" in map(as_text, theorem.conditions)


def test_a_constraint_with_a_free_index_holds_under_a_sum():
    with as_written():
        inner = total(w[i, j] * alpha[i], ONE, n, i)
        facts = FACTS.plus([Constraint(Claim(inner, Relation.EQUAL, ZERO))])
        weighted = total(size[j] * inner, ONE, n, j)
        transposed = total(total(w[j, i] * alpha[i], ONE, n, i), ONE, n, j)
    assert proof(weighted, ZERO, facts)
    assert proof(transposed, ZERO, facts) is None
