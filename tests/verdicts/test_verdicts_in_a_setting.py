"""Verdicts under a declared setting, where every symbol is settled."""

from fractions import Fraction

import pytest

from proofs.judge import claims
from proofs.kernel import Theorem

SXX = r"\sum (x_i - \bar x)^2"
ESTIMATE = r"Let $\hat\sigma^2 = \frac{1}{n-2}\sum \hat u_i^2$. Then "
T = r"t_{\alpha/2}(n-2)"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (r"E(SSR) = (n-2)\sigma^2", "proved"),
        (r"E(SSR) = (n-1)\sigma^2", "refuted"),
        (r"Var(\hat\sigma^2) = \frac{2\sigma^4}{n-2}", "proved"),
        (rf"Var(\hat\beta) = \sigma^2 / {SXX}", "proved"),
        (r"Var(\hat\beta) = \sigma^2 / \sum x_i^2", "refuted"),
        (r"\hat\alpha = \bar y + \hat\beta\bar x", "refuted"),
        (r"\sigma^2 = \frac1n \sum u_i^2", "refuted"),
        (r"E(y \mid x_0) = \alpha + \beta x_0", "proved"),
        (r"y_0 = \alpha + \beta x_0 + u_i", "refuted"),
        (r"\hat\beta = Cov(x, y) / Var(x)", "proved"),
        (r"Var(x + y) = Var(x) + Var(y) + 2Cov(x, y)", "proved"),
        (r"Var(x + y) = Var(x) + Var(y) - 2Cov(x, y)", "refuted"),
        (r"Var(x + y) = Var(x) + Var(y)", "loose"),
        (r"x(y - \hat\alpha - \hat\beta x) = 0", "loose"),
        (r"x_i(y_i - \hat\alpha - \hat\beta x_i) = 0", "refuted"),
        (r"E(\hat\beta - \beta)^2 = Var(\hat\beta)", "proved"),
        (r"E(y_i^2) = E(y_i)^2", "refuted"),
        (r"Cov(\hat u_i, \hat u_j) = Cov(\hat u_j, \hat u_i)", "proved"),
        (r"E(\hat\sigma^2) = \frac{n-2}{n}\sigma^2", "loose"),
        (r"\hat\beta = 1.56", "given"),
        (r"\sum x_i = 120", "open"),
        (r"\frac{\sum (x_i - \bar x)}{\sum (x_i - \bar x)} = 1", "open"),
        (r"\frac{\hat\beta - \beta}{se(\hat\beta)} \sim t_{n-2}", "proved"),
        (r"\frac{\hat\beta - \beta}{se(\hat\beta)} \sim t", "proved"),
        (r"\frac{\hat\beta - \beta}{se(\hat\beta)} \sim t_{n-1}", "refuted"),
        (r"SSR / \sigma^2 \sim \chi^2(n-1)", "refuted"),
        (r"\hat\beta \perp \bar y", "proved"),
        (r"\hat\beta \perp \hat\alpha", "refuted"),
        (rf"P(|\hat\beta - \beta| \le {T}\,se(\hat\beta)) = 1 - \alpha", "proved"),
        (rf"P(|\hat\beta - \beta| \le {T}\,se(\hat\beta)) = 1 - \alpha/2", "refuted"),
        (rf"P(|\hat\beta - \beta| \le {T}\,se(\hat\beta)) = 95\%", "loose"),
        (r"P(|\hat\beta - \beta| \le t_{0.025}(n-2)\,se(\hat\beta)) = 95\%", "proved"),
        (
            r"P(RSS/\chi^2_{\alpha/2}(n-2) < \sigma^2 < RSS/\chi^2_{1-\alpha/2}(n-2)) = 1 - \alpha",
            "proved",
        ),
        (rf"|\hat\beta / se(\hat\beta)| > {T}", "given"),
        (r"t_{0.975, 21} = 2.080", "tested"),
        (r"t_{0.975, 21} = 2.086", "refuted"),
        (r"z_{0.025} = 1.96", "tested"),
        (r"\chi^2_{0.05}(10) = 18.31", "tested"),
        (r"F_{0.05}(1, 10) = 4.96", "tested"),
        (r"R^2 \le 1", "proved"),
        (r"RSS \le TSS", "proved"),
        (r"RSS \ge TSS", "refuted"),
        (r"E|u_1| = \sigma\sqrt{2/\pi}", "tested"),
        (r"If $\bar x = 0$, then $\hat\alpha = \bar y$.", "proved"),
        (
            "Suppose for a moment nothing.\n\nIf $\\bar x = 0$, it is simple. Then $\\hat\\alpha = \\bar y$.",
            "loose",
        ),
        (r"We test $H_0: \beta = 0$. Under $H_0$, $E(\hat\beta) = 0$.", "proved"),
        (r"We test $H_0: \beta = 0$. In any case $E(\hat\beta) = 1$.", "refuted"),
        (
            r"Assume $Var(u_i) = \sigma_i^2$. Then $Var(\bar u) = \frac{1}{n^2}\sum \sigma_i^2$.",
            "proved",
        ),
        (
            r"Minimise: $\frac{\partial Q}{\partial \beta} = 0$, so $\sum x_i(y_i - \alpha - \beta x_i) = 0$.",
            "given",
        ),
    ],
)
def test_verdict(regression, text, verdict):
    assert regression(text)[-1].verdict == verdict


def test_the_setting_takes_the_authors_letters(findings):
    text = r"""Let $C_t = \beta_1 + \beta_2 W_t + \varepsilon_t$, where $Var(\varepsilon_t) = \tau^2$.
    $$Var(b_2) = \tau^2 / \sum_{t=1}^T (W_t - \bar W)^2, \quad E(\hat\beta_1) = \beta_1$$"""
    assert [f.verdict for f in findings(text, "simple-regression")[-2:]] == ["proved", "proved"]


def test_two_names_for_the_variance_get_a_warning(regression):
    first, *_, last = regression(
        r"Assume $Var(u_i) = \delta^2$ and $u_i \sim N(0, \sigma^2)$. So $Var(\bar u) = \delta^2/n$."
    )
    assert [warning.code for warning in first.warnings] == ["two-names"]
    assert last.verdict == "proved"


@pytest.mark.parametrize(
    ("latex", "fix"),
    [
        (r"E(u_i^2) = Var(u_i) - E(u_i)^2", r"E(u_i^2) = Var(u_i) + E(u_i)^2"),
        (
            r"\sum (u_i + \bar u)(x_i - \bar x) = \sum u_i(x_i - \bar x) - \bar u\sum (x_i - \bar x)",
            r"\sum (u_i + \bar u)(x_i - \bar x) = \sum u_i(x_i - \bar x) + \bar u\sum (x_i - \bar x)",
        ),
        (r"E(u_i^2) = Var(u_i) + E(u_i)^2", None),
        (r"E(u_i^2) + 1 = Var(u_i) + 1", None),
        (r"Var(\hat\beta) - E(\hat\beta - \beta)^2 = Var(\hat\beta)", None),
        (r"\sum (x_i - \bar x)(y_i - \bar y) = \sum x_i (y_i - \bar y)", None),
    ],
)
def test_luck_is_a_wrong_term_that_vanishes(regression, latex, fix):
    (finding,) = regression(latex)
    assert finding.verdict == "proved"
    assert [warning.code for warning in finding.warnings] == ["lucky"] * bool(fix)
    assert (finding.fix and finding.fix.step) == fix


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        (r"\sum x_i^2 - \bar x^2", r"\sum x_i^2 - n\bar x^2"),
        (r"\sum x_i^2 + n\bar x^2", r"\sum x_i^2 - n\bar x^2"),
        (r"\sum x_i^2 - n\bar x", r"\sum x_i^2 - n\bar x^2"),
        (r"\sum x_i (x_j - \bar x)", r"\sum x_i (x_i - \bar x)"),
        (r"x_i^2 - n\bar x^2", r"\sum x_i^2 - n\bar x^2"),
    ],
)
def test_the_fix_undoes_the_typo(regression, wrong, right):
    (finding,) = regression(f"{SXX} = {wrong}")
    assert (finding.verdict, finding.fix.step) == ("refuted", f"{SXX} = {right}")


def test_a_slip_carried_down_is_one_finding_with_one_fix(regression):
    rows = [
        SXX,
        r"\sum x_i^2 + 2\bar x\sum x_i + n\bar x^2",
        r"\sum x_i^2 + 2n\bar x^2 + n\bar x^2",
        r"\sum x_i^2 - n\bar x^2",
    ]
    first, middle, last = regression(" = ".join(rows))
    assert [f.verdict for f in (first, middle, last)] == ["refuted", "proved", "refuted"]
    assert [(span.text, new) for span, new in first.fix.changes] == [("+", "-")] * 2
    assert first.fix.certain and last.follows_on


def test_a_row_keeps_one_reading(regression):
    first, second = regression(r"Var(\hat\beta) = E(\hat\beta - \beta)^2 = 0")
    assert (first.verdict, second.verdict) == ("proved", "refuted")


def test_the_counterexample_can_be_redone_by_hand(regression):
    witness = regression(rf"{SXX} = \sum x_i^2 - \bar x^2")[0].counterexample
    xs = [Fraction(value) for value in dict(witness.values)["x_i"]]
    mean = sum(xs) / len(xs)
    assert len(xs) == 2 and all(x.denominator == 1 and abs(x) <= 2 for x in xs)
    assert Fraction(witness.lhs) == sum((x - mean) ** 2 for x in xs)
    assert Fraction(witness.rhs) == sum(x**2 for x in xs) - mean**2 != Fraction(witness.lhs)


def test_a_false_proof_is_caught_by_the_second_opinion(regression, monkeypatch):
    monkeypatch.setattr(claims, "prove", lambda claim, *_: Theorem(claim, (), frozenset()))
    with pytest.raises(AssertionError, match="numeric check disagrees"):
        regression(r"E(\hat\beta) = 2\beta")


def test_a_divisor_that_is_always_zero(regression):
    (slip,) = regression(r"Var(\hat\beta) = \frac{\sigma^2}{\sum (x_i - \bar x)}")
    assert (slip.verdict, slip.counterexample) == ("refuted", None)
    assert slip.fix.step.endswith(r"{\sum (x_i - \bar x)^2}")
    (population,) = regression(r"\beta = Cov(x_i, y_i) / Var(x_i)")
    assert population.verdict == "open"


@pytest.mark.parametrize(
    ("formula", "verdict"),
    [
        (r"\sigma^2\{\hat\beta\} = \sigma^2/S_{xx}", "proved"),
        (r"s^2(\hat\beta) = MSE/S_{xx}", "proved"),
        (r"s(\hat\beta) = s/\sqrt{S_{xx}}", "proved"),
        (r"\sigma^2(\bar x) = \bar x\sigma^2", "proved"),
        (r"\sigma^2(\hat\beta) = \sigma^2/n", "refuted"),
    ],
)
def test_a_spread_written_as_a_function(regression, formula, verdict):
    assert regression(formula)[-1].verdict == verdict
