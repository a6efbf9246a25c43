"""Guards that no note reaches easily, because the search outside the kernel never tries them."""

import pytest
from sympy import Abs, Integer, KroneckerDelta, Symbol, binomial, sqrt

from proofs import (
    ChiSquared,
    Claim,
    Cov,
    E,
    Is,
    Normal,
    Probability,
    Quantile,
    Relation,
    Setting,
    StudentT,
    as_written,
)
from proofs.claims.facts import Property
from proofs.claims.knowledge import Facts
from proofs.claims.matrices import Array, Dot, Filled, Identity, Shape, Trace, Transpose, column
from proofs.claims.terms import summation
from proofs.kernel import Prover, Undecided, atoms, powers, sums
from proofs.kernel.bounds import NONNEGATIVE, Bounds
from proofs.kernel.ledger import Ledger
from proofs.kernel.matrices import entries
from proofs.kernel.ratio import NIL, UNIT, Index, Ratio
from proofs.kernel.triangles import Before

S = Setting("test")
n, i = S.n, S.i
j, k = Symbol("j"), Symbol("k")
ZERO, ONE = Integer(0), Integer(1)
with as_written():
    a, level = S.parameter("a"), S.parameter("p", positive=True)
    x, u = S.fixed("x"), S.random("u", mean=0, variance=1)
    S.assume(Is.POSITIVE, 1 - level)
    S.assume(Is.INDEPENDENT, u)
    S.assume(Is.NORMAL, u)
    S.assume(Is.SIZE, k)
    high, low = (Quantile(Normal(0, 1), p) for p in (1 - level / 2, level / 2))


def proves(lhs, relation, rhs, certificate=None, facts=S.facts):
    try:
        return bool(Prover().prove(Claim(lhs, Relation(relation), rhs), facts, certificate))
    except Undecided:
        return False


def test_two_tails_are_what_the_interval_leaves():
    with as_written():
        assert proves(Probability(Abs(u[1]) > high), "=", level)


def test_a_quantile_needs_a_coefficient_of_known_sign():
    with as_written():
        assert proves(Probability(level * u[1] < level * high), "=", 1 - level / 2)
        assert not proves(Probability(a * u[1] < a * high), "=", 1 - level / 2)


def test_both_bounds_are_quantiles_of_one_law():
    with as_written():
        other = Quantile(StudentT(n), 1 - level / 2)
        assert proves(Probability(low < u[1], u[1] < high), "=", 1 - level)
        assert not proves(Probability(low < u[1], u[1] < other), "=", 1 - level)


def test_the_mean_and_variance_of_a_chi_squared_do_not_make_one():
    with as_written():
        assert not proves(sqrt(2) * u[1] + 1, "~", ChiSquared(1))


def test_work_is_limited():
    with as_written(), pytest.raises(Undecided, match="past the limit"):
        Prover().prove(Claim((a + level) ** 9, Relation.EQUAL, (level + a) ** 9), S.facts, work=50)


def test_a_proof_made_without_a_fact_is_not_reused_with_it():
    prover, moment = Prover(), E(u[1] * u[2])
    unrelated = S.facts.without(*(p for p in S.facts.of_type(Property) if p.kind is Is.INDEPENDENT))
    assert prover.normal_form(moment, unrelated)
    assert not prover.normal_form(moment, S.facts)


def test_a_fact_about_two_letters_says_nothing_of_a_third():
    ledger = Ledger(Facts([Property(Is.APART, (a, j))]), {})
    assert ledger.says(Is.APART, a, j)
    assert not ledger.says(Is.APART, a, j, k)


def test_no_sample_has_an_observation_zero():
    assert (atoms.inside(Index("", 0), n), atoms.inside(Index("", 1), n)) == (NIL, UNIT)


def test_a_root_is_the_same_after_renaming():
    assert atoms.root(Ratio.number(12)) == Ratio.number(2) * atoms.root(Ratio.number(3))


def test_half_a_size_is_not_whole():
    bounds = Bounds(Ledger(S.facts, {}), list)
    assert bounds.is_whole(atoms.entry(n))
    assert not bounds.is_whole(atoms.entry(n) * powers.HALF)


def test_a_power_of_minus_one_is_not_real():
    assert not powers.is_real(powers.power(powers.MINUS_ONE, atoms.entry(a)))


def test_one_over_gamma_may_be_zero():
    with as_written():
        square = Prover().normal_form(binomial(0, a, evaluate=False) ** 2, S.facts)
    gammas = Ratio({(): 1}, {f: c for f, c in square.bottom.items() if "gamma" in f[0][0][0]})
    assert Bounds(Ledger(S.facts, {}), list).sign(gammas) == NONNEGATIVE


def test_an_integral_is_no_sum_of_powers():
    over = {m: sums.up_to(UNIT, "t", m, atoms.entry(a)) for m in (sums.COUNT, sums.INTEGRAL)}
    assert over[sums.COUNT] == atoms.entry(a) != over[sums.INTEGRAL]


def test_a_triangle_is_squared_off_only_from_one():
    with as_written():
        rows = summation(summation(x[j], j, i, n), i, ZERO, n)
        square = summation((Before(i, j) + KroneckerDelta(j, i)) * x[j], j, ONE, n)
        assert not proves(rows, "=", summation(square, i, ZERO, n))


def test_two_laws_of_one_family_have_the_same_parameters():
    assert proves(Normal(a, level), "=", Normal(a, level))
    assert not proves(Normal(a, level), "=", Normal(a, ONE))


A = Array(Symbol("A"), n, n)
GRAM, NOTHING = Dot(Transpose(A), A), Filled(ZERO, n, n)


def test_a_matrix_certificate_is_semidefinite_and_shows_no_more():
    assert proves(GRAM, "≥", NOTHING, GRAM)
    assert not proves(GRAM, ">", NOTHING, GRAM)
    assert not proves(A, "≥", NOTHING, A)


def test_uncorrelated_vectors_need_not_be_independent():
    with as_written():
        errors, squares = column(u[i], i, n), column(u[i] ** 2, i, n)
    assert proves(Cov(errors, squares), "=", NOTHING)
    assert not proves(errors, "⊥", squares)


def test_a_matrix_of_entries_is_symmetric_only_if_they_are():
    grid = entries.grid(atoms.entry(x, (Index("r"), Index("s"))), ("r", "s"), Shape(n, n))
    assert grid != grid.transposed


def test_the_sides_of_blocks_add():
    with as_written():
        assert proves(Trace(Identity(n + k)), "=", n + k)
