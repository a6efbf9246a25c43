"""Each rule for matrices: what it proves, and a near miss that it must not. The kernel alone."""

import random
from fractions import Fraction

import pytest
import sympy

import derivations
from proofs.claims.claim import Claim, Relation
from proofs.claims.knowledge import Facts
from proofs.claims.matrices import Array
from proofs.context.note import read_note
from proofs.diagnose.search import proof_of
from proofs.documents.formats import read_document
from proofs.documents.source import Source
from proofs.kernel import Prover
from proofs.numeric import tables
from proofs.numeric.arithmetic import EXACT, Undefined
from proofs.numeric.compare import Outcome
from proofs.numeric.opinion import Examiner, NoOpinion

SQUARE = r"Let $A$, $B$ and $C$ be fixed $n \times n$ matrices, and let $a$ and $b$ be $n$-vectors."
OBLONG = r"Let $X$ be a fixed $n \times k$ matrix, and let $Z$ be a fixed $n \times k$ matrix."
SYMMETRIC = SQUARE + r" Let $S$ be a symmetric $n \times n$ matrix."
DEFINITE = SQUARE + r" Let $V$ be a positive definite $n \times n$ matrix."
IDEMPOTENT = SQUARE + r" Let $P$ be an idempotent $n \times n$ matrix."
ORTHOGONAL = SQUARE + r" Let $Q$ be an orthogonal matrix."
ENTRIES = r"Let $x$ and $y$ be $n$-vectors with entries $x_i$ and $y_i$. " + SQUARE
ROWS = OBLONG + r" Its rows are $x_i'$. Let $b$ be a $k$-vector, and let $y$ be an $n$-vector."
RANDOM = (
    DEFINITE + r" Assume $E(u) = \mu$ and $\operatorname{Var}(u) = V$ for the random vector $u$."
)
NORMAL = SQUARE + OBLONG + r" Let $u \sim N(0, \sigma^2 I_n)$, and define $H = X(X'X)^{-1}X'$."
NOISE = SQUARE + r" Assume $E(u) = 0$ and $\operatorname{Var}(u) = \sigma^2 I_n$."
IID = SQUARE + r" Let $u$ be an $n$-vector, with i.i.d. $u_i \sim N(0, \sigma^2)$."


def matrix(*rows):
    return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"


# the words, the left side, what it is, and what it is not
RULES = [
    (SQUARE, "(AB)'", "= B'A'", "= A'B'"),
    (SQUARE, "(AB)^{-1}", "= B^{-1}A^{-1}", "= A^{-1}B^{-1}"),
    (SQUARE, "(A')^{-1}", "= (A^{-1})'", "= A^{-1}"),
    (SQUARE, "(3A)^{-1}", r"= \frac{1}{3}A^{-1}", "= 3A^{-1}"),
    (SQUARE, "(A + B)^2", "= A^2 + AB + BA + B^2", "= A^2 + 2AB + B^2"),
    (SQUARE, "A^{-1}BA", "= (A^{-1}B)A", "= B"),
    (SQUARE, "A A^{-1} A^{-1}", "= A^{-1}", "= A"),
    (SQUARE, "(A + B)^{-1}A", "= I_n - (A + B)^{-1}B", "= I_n - B(A + B)^{-1}"),
    (SQUARE, "A(A + B)^{-1}", "= I_n - B(A + B)^{-1}", "= I_n + B(A + B)^{-1}"),
    (SQUARE, "((A + B)^{-1})'", "= (A' + B')^{-1}", "= (A + B)^{-1}"),
    (SQUARE, "(2A + 4B)^{-1}", r"= \frac{1}{2}(A + 2B)^{-1}", r"= \frac{1}{2}(A + B)^{-1}"),
    (
        SQUARE,
        "(A + ab')^{-1}",
        r"= A^{-1} - \frac{A^{-1}ab'A^{-1}}{1 + b'A^{-1}a}",
        r"= A^{-1} - \frac{A^{-1}ab'A^{-1}}{1 + a'A^{-1}b}",
    ),
    (SQUARE, "a'Ab", "= b'A'a", "= b'Aa"),
    (SQUARE, "ab'Aa", "= (b'Aa)a", "= (a'Aa)b"),
    (SYMMETRIC, "a'Sb", "= b'Sa", "= a'Sa"),
    (SYMMETRIC, "(SA)'", "= A'S", "= AS"),
    (SQUARE, r"\operatorname{tr}(ABC)", r"= \operatorname{tr}(CAB)", r"= \operatorname{tr}(ACB)"),
    (SQUARE, r"\operatorname{tr}(AB)", r"= \operatorname{tr}(A'B')", r"= \operatorname{tr}(A'B)"),
    (SQUARE, r"\operatorname{tr}(Aba')", "= a'Ab", "= b'Aa"),
    (OBLONG, r"\operatorname{tr}(X(X'X)^{-1}X')", "= k", "= n"),
    (OBLONG, "X(X'X)^{-1}X'X", "= X", "= Z"),
    (OBLONG, "((Z'X)^{-1})'", "= (X'Z)^{-1}", "= (Z'X)^{-1}"),
    (OBLONG, "X(Z'X)^{-1}Z'X(Z'X)^{-1}Z'", "= X(Z'X)^{-1}Z'", "= I_n"),
    (SQUARE, r"\det(AB)", r"= \det(B)\det(A')", r"= \det(A) + \det(B)"),
    (SQUARE, r"\det(3A)", r"= 3^n\det(A)", r"= 3\det(A)"),
    (SQUARE, r"\det(A^{-1})", r"= 1/\det(A)", r"= \det(A)"),
    (OBLONG, r"\det(X'Z)", r"= \det(Z'X)", r"= \det(XZ')"),
    (DEFINITE, "V^{-1/2} V V^{-1/2}", "= I_n", "= V"),
    (DEFINITE, "V^{1/2} V^{-1}", "= V^{-1/2}", "= V^{1/2}"),
    (DEFINITE, r"\det(V^{1/2})^2", r"= \det(V)", r"= \det(V)^2"),
    (IDEMPOTENT, "(I_n - P)(I_n - P)", "= I_n - P", "= I_n - P'"),
    (IDEMPOTENT, r"\operatorname{tr}(PAP)", r"= \operatorname{tr}(PA)", r"= \operatorname{tr}(A)"),
    (ORTHOGONAL, "QQ'A", "= A", "= A'"),
    (ORTHOGONAL, r"\|Qa\|^2", r"= \|a\|^2", "= a'Qa"),
    (
        "",
        matrix("a & b", "c & d") + "^{-1}",
        r"= \frac{1}{ad - bc}" + matrix("d & -b", "-c & a"),
        r"= \frac{1}{ad - bc}" + matrix("d & -c", "-b & a"),
    ),
    ("", r"\det" + matrix("a & b & 0", "c & d & 0", "0 & 1 & 2"), "= 2ad - 2bc", "= 2ad + 2bc"),
    (
        OBLONG,
        matrix("X & Z") + "'" + matrix("X & Z"),
        "=" + matrix("X'X & X'Z", "Z'X & Z'Z"),
        "=" + matrix("X'X & Z'X", "X'Z & Z'Z"),
    ),
    (OBLONG, matrix("X & Z") + matrix("X'", "Z'"), "= XX' + ZZ'", "= XZ' + ZX'"),
    (ENTRIES, "x'y", r"= \sum_{i=1}^n x_i y_i", r"= \sum_{i=1}^n x_i \sum_{i=1}^n y_i"),
    (ENTRIES, r"1_n'x", r"= n\bar x", r"= \bar x"),
    (ENTRIES, r"\sum_{i=1}^n (Ax)_i^2", "= x'A'Ax", "= x'AA'x"),
    (ENTRIES, r"\sum_{i=1}^n (AB)_{ii}", r"= \operatorname{tr}(BA)", r"= \operatorname{tr}(A'B)"),
    (
        ENTRIES,
        r"x'(I_n - \frac{1}{n}1_n 1_n')x",
        r"= \sum_{i=1}^n (x_i - \bar x)^2",
        r"= \sum_{i=1}^n x_i^2",
    ),
    (ROWS, r"\sum_{i=1}^n x_i x_i'", "= X'X", "= nX'X"),
    (ROWS, r"\sum_{i=1}^n x_i (y_i - x_i'b)", "= X'(y - Xb)", "= X'(y + Xb)"),
    (SQUARE, r"\nabla_a (a'Aa)", "= (A + A')a", "= 2Aa"),
    (SQUARE, r"\nabla_a (b'Aa)", "= A'b", "= Ab"),
    (SQUARE, r"\frac{\partial}{\partial A}\operatorname{tr}(AB)", "= B'", "= B"),
    (SQUARE, r"\frac{\partial \det(A)}{\partial A}", r"= \det(A)(A^{-1})'", r"= \det(A)A^{-1}"),
    (SQUARE, r"\frac{d}{dt}(A + tB)^{-1}", "= -(A + tB)^{-1}B(A + tB)^{-1}", "= -(A + tB)^{-2}B"),
    (RANDOM, "E(Au + b)", r"= A\mu + b", r"= A'\mu + b"),
    (RANDOM, r"\operatorname{Var}(Au)", "= AVA'", "= A'VA"),
    (RANDOM, r"\operatorname{Cov}(Au, Bu)", "= AVB'", "= BVA'"),
    (RANDOM, "E(uu')", r"= V + \mu\mu'", "= V"),
    (RANDOM, "E(u'Au)", r"= \operatorname{tr}(AV) + \mu'A\mu", r"= \operatorname{tr}(AV)"),
    (NORMAL, r"\operatorname{Var}(u'u)", r"= 2n\sigma^4", r"= n\sigma^4"),
    (NOISE, "E(u'u)", r"= n\sigma^2", r"= \sigma^2"),
    (IID, "E(Auu'A')", r"= \sigma^2 AA'", r"= \sigma^2 A'A"),
    (NORMAL, "Au + b", r"\sim N(b, \sigma^2 AA')", r"\sim N(b, \sigma^2 A'A)"),
    (NORMAL, r"u'Hu/\sigma^2", r"\sim \chi^2_k", r"\sim \chi^2_n"),
    (NORMAL, "Hu", r"\perp (I_n - H)u", r"\perp u"),
    (SQUARE, "A'A", r"\ge 0", r"\le 0"),
    (DEFINITE, "AVA' + V", r"\ge V", r"\ge 2V"),
    (NORMAL, "I_n", r"\ge H", r"\le H"),
    (DEFINITE, "a'V^{-1}a", r"\ge 0", r"\le 0"),
]
UNPROVABLE = [
    (NOISE, r"\operatorname{Var}(u'u) = 2n\sigma^4"),  # only normal errors fix a fourth moment
    (NOISE, r"Au \sim N(0, \sigma^2 AA')"),
    (NORMAL, r"uu'a \sim N(\sigma^2 a, \sigma^4 (aa' + a'a I_n))"),  # the right moments only
    (SQUARE, r"AA \ge 0"),
    (SQUARE, r"B'AB \ge 0"),
    (SYMMETRIC, r"a'Sa \ge 0"),
    (SYMMETRIC, r"S^{1/2}S^{1/2} = S"),
    (DEFINITE, r"a'Va > 0"),
]


def last_step(words, formula):
    document = read_document(Source("note.md", f"{words}\n\nThen\n\n$${formula}$$\n"))
    step = read_note(document, derivations.settings()).steps[-1]
    assert not step.unread
    return step.readings[0].claim, step.facts


@pytest.mark.parametrize(("words", "left", "right", "wrong"), RULES, ids=[r[1] for r in RULES])
def test_rule(words, left, right, wrong):
    claim, facts = last_step(words, f"{left} {right}")
    theorem = proof_of(claim, facts, Prover())
    assert theorem
    assert Examiner().first_trial(claim, facts, theorem.conditions).outcome is Outcome.HOLDS
    claim, facts = last_step(words, f"{left} {wrong}")
    assert not proof_of(claim, facts, Prover())
    assert Examiner().worst_trial(claim, facts).outcome is Outcome.FAILS


@pytest.mark.parametrize(("words", "formula"), UNPROVABLE, ids=[case[1] for case in UNPROVABLE])
def test_what_needs_more_than_is_assumed_is_not_proved(words, formula):
    assert not proof_of(*last_step(words, formula), Prover())


def test_an_inverse_is_a_side_condition():
    theorem = proof_of(*last_step(SQUARE, "A^{-1}A = I_n"), Prover())
    assert [type(condition.lhs).__name__ for condition in theorem.conditions] == ["Det"]


@pytest.mark.parametrize("seed", range(40))
def test_exact_determinants_and_inverses_agree_with_sympy(seed):
    chance = random.Random(seed)
    size, values = chance.randint(1, 4), [0, 0, 1, -2, 3, 5]
    table = tables.Table.of(
        size, size, lambda *_: Fraction(chance.choice(values), chance.randint(1, 3))
    )
    matrix = sympy.Matrix(table.rows)
    assert tables.determinant(table, EXACT) == matrix.det()
    if matrix.det():
        assert sympy.Matrix(tables.inverse(table, EXACT).rows) == matrix.inv()
    else:
        with pytest.raises(Undefined):
            tables.inverse(table, EXACT)


@pytest.mark.parametrize("misuse", [lambda m: sympy.Pow(2, m, evaluate=False), sympy.exp])
def test_the_evaluator_refuses_a_matrix_in_place_of_a_number(misuse):
    matrix = Array(sympy.Symbol("A"), 2, 2)
    with pytest.raises(NoOpinion, match="where a number should"):
        Examiner().worst_trial(Claim(misuse(matrix), Relation.EQUAL, sympy.S.One), Facts())
