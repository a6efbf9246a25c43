"""What refutes a step that holds letters or functions which the note does not pin down."""

import pytest


def refuted(findings, text):
    return [f for f in findings(text) if f.verdict == "refuted"]


@pytest.mark.parametrize(
    ("formula", "advice"),
    [
        (r"f(t) (a/c)^k + c = f(t) a^k a^{-k} + c", "write c for a"),
        (r"h(t) \left(1 - \frac{h(t)}{g(t)}\right) = h(t) - g(t)", "upside down"),
        (r"f(t) \sqrt{a} \sqrt{b} = f(t) \sqrt{a \sqrt{b}}", "drop the root"),
        (r"f(t) (a b + a c) = f(t) \, a (b + c) + 0", None),
        (r"f(t) (u + v)^2 = f(t) (u^2 + 2 u v + v)", "square v"),
    ],
)
def test_a_small_edit_is_evidence_beside_an_unknown_function(findings, formula, advice):
    found = refuted(findings, f"Take $a$, $b$, $c$, $k$, $t$, $u$ and $v$. Then $$ {formula} $$")
    assert [advice in f.fix.advice for f in found] == ([True] if advice else [])


@pytest.mark.parametrize(
    "formula",
    [
        r"a f(-t) + b f(t) = (a + b) f(t)",  # f may be even
        r"f(t) (a + b)^2 = f(t) (a^2 + 2 a c + c^2)",  # c may be put for b
        r"f(t) \theta (a + b) = f(t) (a \hat\theta + b \hat\theta)",
        r"f(t) g(t) (a + b) = a f(t) + b f(t)",  # g(t) may be 1
    ],
)
def test_a_deliberate_step_is_no_slip(findings, formula):
    assert not refuted(findings, f"Take $a$, $b$, $c$ and $t$. Then $$ {formula} $$")


def derivation(second, words="Expanding, we get"):
    return rf"We have $$\log R(t) = a (f(t) + b)^2.$$ {words} $$\log R(t) = {second}.$$"


def test_a_display_is_compared_with_the_one_that_it_rewrites(findings):
    assert not refuted(findings, derivation("a f(t)^2 + 2 a b f(t) + a b^2"))
    (found,) = refuted(findings, derivation("a f(t)^2 - 2 a b f(t) + a b^2"))
    assert "which it rewrites" in found.message
    assert not refuted(findings, derivation("a f(t)^2 - 2 a b f(t) + a b^2", "In the other case"))
    assert not refuted(findings, derivation("a (f(t) - b)^2"))


def theorem(stated, derived):
    return (
        f"**Theorem:** With $a$, $b$ and $c$,\n\n$$R(t) = {stated}.$$\n\n"
        f"**Proof:** We find\n\n$$R(t) = {derived}.$$\n"
    )


@pytest.mark.parametrize(
    ("stated", "derived", "is_wrong"),
    [
        ("a t + b^2", "a t - b^2", True),
        ("a t + b^2", "a t + c^2", True),
        ("a t + b^2", "b^2 + t a", False),
        ("a t + b^2", r"a t + \hat{b}^2", False),
        ("a t + b^2", "a t + d^2", False),
    ],
)
def test_a_theorem_is_compared_with_its_proof(findings, stated, derived, is_wrong):
    lines = [f.place.sign.line for f in refuted(findings, theorem(stated, derived))]
    assert lines == ([3] if is_wrong else [])


@pytest.mark.parametrize(
    ("row", "verdict"),
    [
        (r"s (1 - r) &= k r", "proved"),
        (r"s (1 + r) &= k r", "refuted"),
        (r"s + r &= k^3", "open"),
    ],
)
def test_an_equation_follows_from_the_one_before(findings, row, verdict):
    text = rf"$$\begin{{aligned}} s &= \frac{{k r}}{{1 - r}} \\ {row} \end{{aligned}}$$"
    assert findings(text)[-1].verdict == verdict


def test_an_equation_to_be_solved_is_not_refuted(findings):
    assert not refuted(
        findings, r"With $y_1, \ldots, y_n$, solve $$\bar y = \alpha/(\alpha+\beta)$$"
    )


def test_an_identity_of_entropy_fails_under_a_joint_law(findings):
    wrong = r"$$\sum_x \sum_y p(x,y) \log p(x|y) = \sum_x p(x) \log p(x)$$"
    assert refuted(findings, "For two random variables, " + wrong)
    assert not refuted(findings, "For two independent random variables, " + wrong)


def test_the_limit_of_a_sum_has_no_entries(findings):
    formula = r"$$\log R(t) = \sum_{j=1}^m f(m_j)$$"
    assert refuted(findings, formula)
    assert not refuted(findings, "Group $j$ has $m_j$ members. " + formula)


@pytest.mark.parametrize(
    "text",
    [
        r"Let $\ln A_i = W_i + H_i$ be random. Then $$Cov(A, W) = Var(W) + Cov(H, W).$$",
        "**Theorem:** We have $$f(x) = a e^{-a x}.$$\n\n**Proof:** So $$f(x) = c e^{-c x}.$$",
    ],
)
def test_a_step_that_may_use_what_was_not_understood_is_not_refuted(findings, text):
    assert not refuted(findings, text)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (r"So $$c = \frac{a + b}{b} - \frac{a}{b} = 2.$$", "refuted"),
        (r"So $$c = \frac{a + b}{b} + \frac{a}{b} = 2.$$", "open"),
        (
            r"Let $y_i \sim Poisson(\lambda)$ be independent. Then $E(\bar y) = -\lambda$.",
            "refuted",
        ),
        (r"Let $y_i \sim Poisson(\lambda)$ be independent. Then $E(\bar y) = \theta$.", "open"),
        (r"For a fair coin, $1/2 + 1/4 = 1$.", "refuted"),
    ],
)
def test_a_letter_that_cancels_or_belongs_to_a_law_leaves_no_doubt(findings, text, verdict):
    assert findings(text)[-1].verdict == verdict


def test_a_typo_is_evidence_beside_an_estimate_on_one_side_only(findings):
    step = r"$$\hat\beta\sum (x_i - \bar x)^2 = \sum x_i y_i + \bar y\sum x_i$$"
    finding = findings(r"The model is $y_i = \alpha + \beta x_i + u_i$. So " + step)[-1]
    assert (finding.verdict, finding.fix.advice[:13]) == ("refuted", "change + to -")


def test_the_name_of_the_whole_sample_leaves_no_doubt(findings):
    text = (
        r"Let $y_i \sim N(\mu, 1)$. Define $p(y \mid \mu) = \prod_{i=1}^n e^{-(y_i - \mu)^2/2}$"
        r" and $L(\mu) = \log p(y \mid \mu)$. So $$\frac{dL(\mu)}{d\mu} = 5\sum_{i=1}^n (y_i - 7\mu).$$"
    )
    assert findings(text)[-1].verdict == "refuted"
