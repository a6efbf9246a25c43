"""Notes with matrices: shapes from words and formulas, shape errors, and what is not blamed."""

import pytest

MODEL = r"Take the model $y = X\beta + u$, where $X$ is $n \times k$. "
ERRORS = MODEL + r"Assume $E(u) = 0$ and $\operatorname{Var}(u) = \sigma^2 I$. "
FIT = ERRORS + r"Define $\hat\beta = (X'X)^{-1}X'y$. "
DECLARED = "<!-- proofs: setting multiple-regression -->\n"
SHAPE = r"<!-- proofs: shape $A, B \in \mathbb{R}^{n \times n}$ -->" + "\n"

CASES = [
    # spellings
    (r"$(\mathbf{AB})^\top = \mathbf{B}^\top\mathbf{A}^\top$", "proved"),
    (r"$\boldsymbol{(X'X)^{-1}X'X\beta} = \boldsymbol\beta$", "proved"),
    (r"$({\bf X}^{\prime}{\bf X})^{\prime} = {\bf X}^{\prime}{\bf X}$", "proved"),
    (r"$(XAX^{\mathsf{T}})^{\mathsf{T}} = XA^{\mathsf{T}}X^{\mathsf{T}}$", "proved"),
    (r"$\|y - Xb\|^2 = y^Ty - 2b^TX^Ty + b^TX^TXb$", "proved"),
    (r"$\hat{\mathbf{b}}^T\mathbf{a} = \mathbf{a}^T\mathbf{\hat b}$", "proved"),
    (r"设 $A$ 是 $n \times n$ 对称矩阵，$x$ 是 $n$ 维向量，则 $\nabla_x (x^TAx) = 2Ax$", "proved"),
    (r"With means $\bar x$ and $\bar y$, $x'y = \sum_i x_i y_i$.", "proved"),
    # letters that may be matrices never commute
    (r"For matrices, $(AB)^{-1} = A^{-1}B^{-1}$.", "refuted"),
    (r"For matrices, $AB = BA$.", "open"),
    (r"Since $x^TAx$ is a number, $\mathbf{P}\mathbf{x} = \mathbf{x}\mathbf{P}$.", "open"),
    (r"The product rule is $(uv)' = u'v + uv'$.", "open"),
    # the model
    (FIT + r"Then $\operatorname{Var}(\hat\beta \mid X) = \sigma^2 (X'X)^{-1}$.", "proved"),
    (FIT + r"Then $\operatorname{Var}(\hat\beta) = \sigma^2 X'X$.", "refuted"),
    (MODEL + r"Define $\hat\beta = (X'X)^{-1}X'y$. Then $E(\hat\beta) = \beta$.", "loose"),
    (ERRORS + r"Then $\frac{\partial}{\partial\beta}(y - X\beta)'(y - X\beta) = -2X'u$.", "proved"),
    (DECLARED + MODEL + r"$\hat\beta = (X'X)^{-1}X'y$", "proved"),
    (DECLARED + MODEL + r"$\hat\beta = X'X X'y$", "refuted"),
    (DECLARED + MODEL + r"Let $e = y - X\hat\beta$. Then $E(e'e) = (n - k)\sigma^2$", "proved"),
    (DECLARED + r"$\operatorname{Var}(\hat\beta) = \sigma^2 (X^TX)^{-1}$", "proved"),
    # shapes
    (FIT + r"Then $X'X\hat\beta = Xy$.", "refuted"),
    (
        r"Let $A$ be an $m \times n$ matrix and $B$ be an $n \times p$ matrix. $(AB)' = A'B'$",
        "refuted",
    ),
    (FIT + r"Then $X'(y - \bar y) = X'y - n\bar y$.", "open"),  # a number taken from a vector
    (
        r"Let $A$ be an $n \times n$ matrix, and $B$ be an $m \times m$ matrix. We use $A'A$."
        "\n\nWe also need $a'a$. It is an old rule that $(A + B)' = A' + B'$.",
        "proved",
    ),
    # what is posed, or left unsaid
    (r"Let $Q$ be an $n \times n$ matrix. A rotation has $Q'Q = I_n$.", "open"),
    (r"Let $A$ be an $n \times n$ matrix. Then $\nabla_x (x'Ax) = 2Ax$.", "loose"),
    (r"Let $J$ be an $n \times n$ matrix of ones. Then $(J + I_n)J' = (n + 1)J$.", "open"),
    (
        r"Let $P$ be an $n \times n$ projection matrix. Then $(I_n - P)'(I_n - P) = I_n - P$.",
        "loose",
    ),
    (r"If $A$ is a symmetric matrix, then $(AB)' = B'A$.", "proved"),
    # declarations
    (SHAPE + r"$(A + B)(A - B) = A^2 - B^2$", "refuted"),
    (SHAPE + "<!-- proofs: symmetric $A$ -->\n$(AB)' = B'A$", "proved"),
    (SHAPE + "<!-- proofs: idempotent $A$ -->\n$A^3 B = AB$", "proved"),
    (SHAPE + "<!-- proofs: assume $AB = A$ -->\n$A(B + I)B = 2A$", "proved"),
    (SHAPE + r"$(A^{-1} + B^{-1})^{-1} = A(A + B)^{-1}B$", "tested"),
    (
        MODEL + r"Let $s = u'u/(n - k) \; c$. Then $s = c \frac{u'u}{n - k}$, as $X'X$ shows.",
        "proved",
    ),
    (SHAPE + "<!-- proofs: define $C = A'A$ -->\n$C' = C$", "proved"),
    (SHAPE + r"<!-- proofs: assume $u \sim N(0, I_n)$ -->" + "\n$E(u'Au) = tr(A)$", "proved"),
]


@pytest.mark.parametrize(("text", "verdict"), CASES, ids=[text[-60:] for text, _ in CASES])
def test_verdict(findings, text, verdict):
    assert findings(text)[-1].verdict == verdict


def test_a_shape_error_names_the_shapes_and_the_fix(findings):
    finding = findings(FIT + r"Then $\hat\beta - \beta = (X'X)^{-1}Xu$.")[-1]
    assert finding.message == "the shapes do not fit: (X′X)⁻¹ (k×k) is multiplied by X (n×k)"
    assert finding.fix.step == r"\hat\beta - \beta = (X'X)^{-1}X'u"


def test_a_counterexample_shows_its_matrices_and_the_entry_that_differs(findings):
    text = r"Let $A$ and $B$ be $n \times n$ matrices. Then $(AB)' = A'B'$."
    finding = findings(text)[-1]
    values = dict(finding.counterexample.values)
    assert values["n"] == "2"
    assert values["compared"].startswith("entry (")
    assert values["A"].count(";") == values["B"].count(";") == 1
    assert finding.fix.advice == "swap A' and B'"


def test_an_index_may_run_over_fewer_entries_than_the_sample_has(findings):
    step = r"$\frac{\hat\beta_j}{[(X'X)^{-1}]_{jj}} [(X'X)^{-1}]_{jj} = \hat\beta_j$"
    assert (
        findings(MODEL + r"With $\hat\beta = (X'X)^{-1}X'y$, we get " + step)[-1].verdict
        == "proved"
    )


@pytest.mark.parametrize(
    ("lead", "verdict"), [(r"Let $X$ be an $n \times k$ matrix.", "refuted"), ("", "open")]
)
def test_a_hat_matrix_is_no_identity_if_the_design_is_oblong(findings, lead, verdict):
    assert findings(lead + r" So $$X(X'X)^{-1}X' = I_n.$$")[-1].verdict == verdict
