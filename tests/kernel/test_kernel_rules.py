"""Each rule of the kernel, on its own: what it proves, and near misses that it must not."""

import pytest
from sympy import Abs, Eq, IndexedBase, KroneckerDelta, Rational, Symbol, exp, log, sqrt

from proofs import (
    ChiSquared,
    Claim,
    Cov,
    E,
    FisherF,
    Is,
    Normal,
    Probability,
    Quantile,
    Relation,
    Setting,
    StudentT,
    Var,
    as_written,
    derivative,
)
from proofs.claims.facts import Constraint, Moment, Property
from proofs.claims.knowledge import Facts
from proofs.claims.printing import as_text
from proofs.claims.terms import summation
from proofs.claims.wording import describe_all
from proofs.diagnose.search import proof_of
from proofs.kernel import Prover, Undecided

S = Setting("test")
n, i, total = S.n, S.i, S.sum
j, m, A, B = Symbol("j"), Symbol("m"), Symbol("A"), Symbol("B")
ONE = Rational(1)

with as_written():
    a, b, level = S.parameter("a"), S.parameter("b"), S.parameter("p", positive=True)
    sigma = S.parameter("s", positive=True)
    x, w = S.fixed("x"), S.fixed("w")
    u = S.random("u", mean=0, variance=sigma**2)
    x_bar, u_bar = S.mean(x), S.mean(u)
    S.assume(Is.SIZE, m)
    S.assume(Is.FIXED, j)
    S.assume(Is.POSITIVE, 1 - level)
    squares, scatter = total(u[i] ** 2), total((u[i] - u_bar) ** 2)
    spread = total((x[i] - x_bar) ** 2)
    student = sqrt(n) * u_bar / sqrt(scatter / (n - 1))
    critical = Quantile(StudentT(n - 1), 1 - level / 2)

BASE = S.facts
UNCORRELATED = BASE.plus([Property(Is.UNCORRELATED, (u,))])
INDEPENDENT = BASE.plus([Property(Is.INDEPENDENT, (u,))])
NORMAL = INDEPENDENT.plus([Property(Is.NORMAL, (u,))])
MARGINALLY_NORMAL = UNCORRELATED.plus([Property(Is.NORMAL, (u,))])
APART = BASE.plus([Property(Is.APART, (A, B))])
DISTINCT = UNCORRELATED.plus([Property(Is.DISTINCT, (i, j))])


def between(body, index, low, high):
    return summation(body, index, Rational(low) if isinstance(low, int) else low, high)


def pairs(body):
    return total(between(body, i, 1, j - 1), j)


with as_written():
    SUMS_TO_ONE = UNCORRELATED.plus([Constraint(Claim(total(w[i]), Relation.EQUAL, ONE))])
    # rule: (facts, left side, relation, a right side that holds, one that nearly does)
    RULES = {
        "linearity": (BASE, total(a * x[i] + b), "=", a * total(x[i]) + n * b, a * total(x[i]) + b),
        "mean": (BASE, spread, "=", total(x[i] ** 2) - n * x_bar**2, total(x[i] ** 2) - x_bar**2),
        "index names": (
            BASE,
            total(x[i] * w[i]),
            "=",
            total(x[j] * w[j], j),
            total(x[j] * w[i], j),
        ),
        "reused index": (
            BASE,
            total(x[i] * total(w[i])),
            "=",
            total(x[i]) * total(w[i]),
            n * total(x[i] * w[i]),
        ),
        "order of sums": (
            BASE,
            total(total(IndexedBase("h")[i, j] * x[i], j)),
            "=",
            total(total(IndexedBase("h")[i, j] * x[i]), j),
            total(total(IndexedBase("h")[j, i] * x[i]), j),
        ),
        "two sizes": (
            BASE,
            between(x[i] + 1, i, 1, m),
            "=",
            between(x[i], i, 1, m) + m,
            total(x[i]) + m,
        ),
        "ends": (BASE, between(x[i], i, 0, n), "=", x[0] + total(x[i]), total(x[i])),
        "shift": (BASE, between(x[i] - x[i - 1], i, 2, n), "=", x[n] - x[1], x[n] - x[2]),
        "powers of the index": (
            BASE,
            total(i**2),
            "=",
            n * (n + 1) * (2 * n + 1) / 6,
            (5 * n**2 - 7 * n + 4) / 2,
        ),
        "delta": (BASE, total(KroneckerDelta(i, j) * x[j], j), "=", x[i], x[j]),
        "triangle": (
            BASE,
            2 * pairs(x[i] * x[j]),
            "=",
            total(x[i]) ** 2 - total(x[i] ** 2),
            total(x[i]) ** 2,
        ),
        "lopsided triangle": (
            BASE,
            pairs(x[i] * w[j]) + pairs(w[i] * x[j]),
            "=",
            total(x[i]) * total(w[i]) - total(x[i] * w[i]),
            2 * pairs(x[i] * w[j]),
        ),
        "counting a triangle": (
            BASE,
            pairs(x[i]),
            "=",
            total((n - i) * x[i]),
            total((i - 1) * x[i]),
        ),
        "divisor with an index": (
            BASE,
            total(x[i] * w[i] / w[i]),
            "=",
            total(x[i]),
            total(x[i] * w[i]) / total(w[i]),
        ),
        "opaque functions": (
            BASE,
            total(log(x[i] + x[i])),
            "=",
            total(log(2 * x[j]), j),
            log(total(2 * x[i])),
        ),
        "roots": (BASE, sqrt(4 * sigma**2 / n), "=", 2 * sigma / sqrt(n), 2 * sigma / n),
        "root of a square": (BASE, sqrt(a**2), "=", Abs(a), a),
        "mean of a sum": (BASE, E(total(x[i] * u[i]) + a), "=", a, a + total(x[i])),
        "variance of a sum": (
            BASE,
            Var(A + B),
            "=",
            Var(A) + Var(B) + 2 * Cov(A, B),
            Var(A) + Var(B),
        ),
        "product of independent": (APART, E(A * B), "=", E(A) * E(B), E(A) * B),
        "random divisor": (APART, E(A / B), "=", E(A) * E(1 / B), E(A) / E(B)),
        "random root": (APART, E(A * sqrt(B)), "=", E(A) * E(sqrt(B)), E(A) * sqrt(E(B))),
        "uncorrelated": (UNCORRELATED, Var(u_bar), "=", sigma**2 / n, sigma**2),
        "free index": (UNCORRELATED, E(u[i] * u_bar), "=", sigma**2 / n, 0),
        "two free indices": (UNCORRELATED, E(u[i] * u[j]), "=", sigma**2 * KroneckerDelta(i, j), 0),
        "distinct indices": (
            DISTINCT,
            Cov(u[i] - u_bar, u[j] - u_bar),
            "=",
            -(sigma**2) / n,
            sigma**2 / n,
        ),
        "third moment": (INDEPENDENT, E(total(u[i]) ** 3), "=", total(E(u[i] ** 3)), 0),
        "fourth moment": (NORMAL, Var(scatter), "=", 2 * (n - 1) * sigma**4, 2 * n * sigma**4),
        "twelfth moment": (
            NORMAL,
            E(u_bar**12),
            "=",
            10395 * sigma**12 / n**6,
            945 * sigma**12 / n**6,
        ),
        "derivative": (
            BASE,
            derivative(total((w[i] - a * x[i]) ** 2), a),
            "=",
            -2 * total(x[i] * (w[i] - a * x[i])),
            2 * total(x[i] * (w[i] - a * x[i])),
        ),
        "derivative in an entry": (
            BASE,
            derivative(spread, x[i]),
            "=",
            2 * (x[i] - x_bar),
            2 * x[i],
        ),
        "chain rule": (
            BASE,
            derivative(log(1 + exp(a * b)), a),
            "=",
            b * exp(a * b) / (1 + exp(a * b)),
            exp(a * b) / (1 + exp(a * b)),
        ),
        "constraint": (SUMS_TO_ONE, E(total(w[i] * (a + u[i]))), "=", a, a / n),
        "normal": (
            NORMAL,
            u[1] - u_bar,
            "~",
            Normal(0, sigma**2 * (n - 1) / n),
            Normal(0, sigma**2),
        ),
        "chi-squared": (NORMAL, scatter / sigma**2, "~", ChiSquared(n - 1), ChiSquared(n)),
        "t": (NORMAL, student, "~", StudentT(n - 1), StudentT(n)),
        "F": (
            NORMAL,
            n * u_bar**2 / (scatter / (n - 1)),
            "~",
            FisherF(1, n - 1),
            FisherF(n - 1, 1),
        ),
        "independence": (NORMAL, u_bar, "⊥", scatter, squares),
        "independent forms": (NORMAL, u_bar**2, "⊥", scatter, squares),
        "coverage": (NORMAL, Probability(Abs(student) < critical), "=", 1 - level, 1 - level / 2),
        "one tail": (NORMAL, Probability(student > critical), "=", level / 2, level),
        "Cauchy-Schwarz": (
            BASE,
            total(x[i] * w[i]) ** 2,
            "≤",
            total(x[i] ** 2) * total(w[i] ** 2),
            total(x[i] ** 2 * w[i] ** 2),
        ),
        "least squares of a mean": (
            BASE,
            spread,
            "≤",
            total((x[i] - a) ** 2),
            total((x[i] - a) ** 2) / 2,
        ),
        "constrained minimum": (SUMS_TO_ONE, total(w[i] ** 2), "≥", 1 / n, 1),
        "strict": (BASE, a**2, "<", a**2 + sigma**2, a**2 + b**2),
        "almost surely strict": (NORMAL, ONE, "<", 1 + squares, 1 + total(x[i] ** 2)),
        "squares of both sides": (BASE, sqrt(a**2), "≤", sqrt(a**2 + b**2), -sqrt(a**2 + b**2)),
    }
    # True with more facts, and not to be proved from these.
    OVERREACH = {
        "nothing about dependence": (BASE, Var(u_bar), "=", sigma**2 / n),
        "uncorrelated stops at degree two": (
            UNCORRELATED,
            E(total(u[i]) ** 3),
            "=",
            total(E(u[i] ** 3)),
        ),
        "kurtosis needs normality": (INDEPENDENT, E(u[i] ** 4), "=", 3 * sigma**4),
        "a law needs normality": (INDEPENDENT, u_bar, "~", Normal(0, sigma**2 / n)),
        "normal margins are not joint": (MARGINALLY_NORMAL, u_bar, "~", Normal(0, sigma**2 / n)),
        "a dependent ratio is not t": (
            NORMAL,
            sqrt(n) * u_bar / sqrt(squares / n),
            "~",
            StudentT(n),
        ),
        "a shifted square is not χ²": (
            NORMAL,
            (u[1] + 1) ** 2 / (sigma**2 + 1),
            "~",
            ChiSquared(1),
        ),
        "a weighted form is not χ²": (
            NORMAL,
            (u[1] ** 2 + 3 * u[2] ** 2) / (2 * sigma**2),
            "~",
            ChiSquared(2),
        ),
        "anticommuting forms": (NORMAL, u[1] * u[2], "⊥", u[1] ** 2 - u[2] ** 2),
        "another law's quantile": (
            NORMAL,
            Probability(Abs(student) < Quantile(Normal(0, 1), 1 - level / 2)),
            "=",
            1 - level,
        ),
        "an empty interval": (
            NORMAL,
            Probability(Abs(student) < Quantile(StudentT(n - 1), level / 2)),
            "=",
            level - 1,
        ),
        "a new observation": (UNCORRELATED, Var(u[0]), "=", sigma**2),
        "an index outside the range": (
            BASE,
            between(KroneckerDelta(i, j) * x[j], j, 1, m),
            "=",
            x[i],
        ),
        "zero over zero": (BASE, total(x[i] - x_bar) / total(x[i] - x_bar), "=", ONE),
        "a sample may be small": (BASE, n - 5, "≥", 0),
    }


def proves(facts, lhs, relation, rhs):
    return proof_of(
        Claim(lhs, Relation(relation), ONE * rhs if isinstance(rhs, int) else rhs), facts, Prover()
    )


@pytest.mark.parametrize("rule", RULES)
def test_rule_proves_the_truth_and_not_its_near_miss(rule):
    facts, lhs, relation, true, near = RULES[rule]
    assert proves(facts, lhs, relation, true)
    assert not proves(facts, lhs, relation, near)


@pytest.mark.parametrize("case", OVERREACH)
def test_only_what_was_assumed_is_used(case):
    assert not proves(*OVERREACH[case])


def test_a_proof_records_its_facts_and_side_conditions():
    with as_written():
        slope = total((x[i] - x_bar) * u[i]) / spread
        theorem = proves(NORMAL, Var(slope), "=", sigma**2 / spread)
    assert "the uᵢ are normal" not in describe_all(theorem.uses)
    assert {"Var(uᵢ) = s²", "the xᵢ are fixed"} <= set(describe_all(theorem.uses))
    assert {as_text(condition) for condition in theorem.conditions} == {"Σ(xᵢ − x̄)² ≠ 0"}


def test_a_certificate_cannot_assume_its_way_to_a_strict_inequality():
    with as_written():
        claim, certificate = Claim(a**2, Relation.GREATER, ONE * 0), a**4 / a**2
    with pytest.raises(Undecided, match="side condition"):
        Prover().prove(claim, BASE, certificate)


def test_remembered_work_is_not_reused_under_other_facts():
    prover = Prover()
    with as_written():
        claim = Claim(E(u[i] ** 2), Relation.EQUAL, sigma**2)
    shifted = Facts([*BASE, Moment((u,), i, a)])
    assert [bool(proof_of(claim, facts, prover)) for facts in (BASE, shifted, BASE)] == [
        True,
        False,
        True,
    ]


def test_a_given_equation_holds_for_its_own_result_alone():
    with as_written():
        constrained = S.result("r", "r", total(a * w[i]), a, given=[Eq(total(w[i]), 1)])
    assert proof_of(constrained.statement, constrained.facts, Prover())
    assert not proof_of(constrained.statement, S.facts, Prover())
