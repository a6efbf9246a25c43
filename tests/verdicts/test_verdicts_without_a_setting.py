"""Notes as they come: the facts are the note's own, and a counterexample alone is not enough."""

import pytest

SAMPLE = r"Let $Z_1, \dots, Z_n$ be i.i.d. with mean $\theta$ and variance $\tau^2$. "
LINE = r"By least squares we fit $w_i = \beta_0 + \beta_1 d_i + \varepsilon_i$. "
CENTRED = r"\sum (d_i - \bar d)^2"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        # facts from words
        (SAMPLE + r"Then $Var(\bar Z) = \tau^2/n$.", "proved"),
        (SAMPLE + r"Then $Var(\bar Z) = \tau^2/n^2$.", "refuted"),
        (SAMPLE + r"Then $\bar Z \sim N(\theta, \tau^2/n)$.", "loose"),
        (
            SAMPLE.replace("be i.i.d.", "be not independent,") + r"Then $Var(\bar Z) = \tau^2/n$.",
            "loose",
        ),
        (
            r"设 $Z_i$ 相互独立，$E(Z_i) = \theta$，$D(Z_i) = \tau^2$。则 $D(\bar Z) = \tau^2/n$。",
            "proved",
        ),
        (
            r"The $Z_i$ are independent $N(\theta, \tau^2)$. So $\sum (Z_i - \bar Z)^2/\tau^2 \sim \chi^2_{n-1}$.",
            "proved",
        ),
        (r"If $A$ and $B$ are independent, then $E(AB) = E(A)E(B)$.", "proved"),
        (r"If $A$ and $B$ are independent, all is well. Still $E(AB) = E(A)E(B)$.", "loose"),
        (r"$Var(aA + b) = a^2 Var(A)$", "proved"),
        # a recognised model vouches for nothing
        (LINE + r"Then $\sum \hat\varepsilon_i = 0$.", "proved"),
        (LINE + r"Then $E(\hat\beta_1) = \beta_1$.", "loose"),
        (LINE + r"The errors have mean zero. Then $E(\hat\beta_1) = \beta_1$.", "proved"),
        (LINE + r"Then $$Var(\hat\beta_1) = \sigma^2/\sum d_i^2.$$", "refuted"),
        (
            LINE
            + rf"Assume independent $w_i \sim N(\beta_0 + \beta_1 d_i, \sigma^2)$. Then $Var(\hat\beta_1) = \sigma^2/{CENTRED}$.",
            "proved",
        ),
        (LINE + r"Another model is $\ln(w_i) = \beta_0 + \beta_1 d_i + \varepsilon_i$.", "open"),
        (
            LINE
            + r"The errors have mean zero, but $d$ is endogenous. Then $E(\hat\beta_1) = \beta_1$.",
            "loose",
        ),
        (
            r"Least squares in $Y_i = \alpha + \beta x_i + u_i$ gives $\hat\alpha = \bar y - \hat\beta\bar x$.",
            "proved",
        ),
        (
            r"Take $y_i = \beta x_i + u_i$ and least squares. Then $$\sum (y_i - \hat\beta x_i) = 0.$$",
            "refuted",
        ),
        (r"Take $y = X\beta + u$. Then $\hat\beta - \beta = 0$.", "open"),
        # definitions
        (r"We have $\sum k_i = 0$, where $k_i = x_i - \bar x$.", "given"),
        (
            r"Note that $\sum k_i^2 = \sum k_i x_i$, where $k_i = x_i - \bar x$. So $\sum k_i = 0$.",
            "proved",
        ),
        (
            "Let $q = \\sum x_i$.\n\n# Next\n\nNow let $q = \\sum x_i^2$. So $2q = \\sum 2x_i^2$.",
            "proved",
        ),
        (r"Let $f(t) = t^2$. Then $f(a + 1) = a^2 + 2a + 1$.", "proved"),
        (r"Let $q = a + 1$ and $f(a) = q^2$. Then $f(2) + 1 = q^2 + 1$.", "open"),
        # a claim never proves itself, and contradictions prove nothing
        (SAMPLE + r"Theorem: $E(\bar Z^2) = \theta^2$. Hence $E(\bar Z^2) = \theta^2$.", "refuted"),
        (r"Assume $E(A) = 3$ and $E(A^2) = 4$. Then $Var(A) + 5 = 0$.", "open"),
        # closed evidence
        (r"$$\sum (x_i - \bar x)^3 = 0$$", "refuted"),
        (r"$$\sum c_i x_i = 1$$", "open"),
        (r"$$a + b = c + d$$", "open"),
        (r"$$(a + b)^2 = a^2 - 2ab + b^2$$", "refuted"),
        (r"$$\sqrt{a^2 b^2} = ab$$", "open"),
        (r"For real numbers $a$ and $b$ we get $$\sqrt{a^2 b^2} = ab.$$", "refuted"),
        (r"For matrices, $$(AB)^{-1} = A^{-1}B^{-1}.$$", "refuted"),
        (r"$$\frac{\partial L}{\partial a} + 1 = 1$$", "open"),
        (r"With weights such that $\sum c_i = 1$, we get $\sum c_i^2 \ge 1/n$.", "proved"),
        # numbers
        (r"$$2^{-100} + 2^{-100} = 2^{-99}$$", "proved"),
        (r"$$2^{-100} + 2^{-100} = 2^{-98}$$", "refuted"),
        (r"$$22/7 = 3.14$$", "tested"),
        (r"$$22/7 = 3.41$$", "refuted"),
        (r"$$22/7 \approx 3$$", "open"),
        (r"$$9^{9^{9^9}} = 1$$", "open"),
        (r"$$\sum_{i=1}^{1000000000000} i = 1$$", "open"),
    ],
)
def test_verdict(findings, text, verdict):
    assert findings(text)[-1].verdict == verdict


def test_a_loose_step_names_what_is_missing_and_its_hint_decides_it(findings):
    claim = r"Let $Var(Z_i) = \tau^2$. Then $Var(\bar Z) = \tau^2/n$."
    loose = findings(claim)[-1]
    assert "independent" in loose.message
    declaration = loose.hint[loose.hint.index("<!--") :]
    assert findings(f"{declaration}\n{claim}")[-1].verdict == "proved"


@pytest.mark.parametrize(
    ("declaration", "claim", "verdict"),
    [
        (r"define $v = \sum x_i / n$", r"v = \bar x", "proved"),
        (r"define $v = \sum x_i / n$", r"v = n\bar x", "refuted"),
        (r"assume $\sum c_i = 1$", r"\sum (c_i + 1) = n + 1", "proved"),
        (r"assume E(A) = 2", r"E(3A) + 1 = 7", "proved"),
        (r"fixed $z_i$", r"E(\sum z_i) = \sum z_i", "proved"),
        (r"real $a$, $b$", r"a + b = 2a", "refuted"),
        (r"positive $a$", r"\sqrt{a^2} + 1 = a + 1", "proved"),
        (r"uncorrelated $A$, $B$", r"Var(A - B) = Var(A) + Var(B)", "proved"),
        ("setting iid-sample", r"E\left[\sum (Y_i - \bar Y)^2\right] = (n-1)\sigma^2", "proved"),
        ("setting heteroskedastic", r"Var(\bar u) = \sum \sigma_i^2 / n^2", "proved"),
        ("setting weighted-least-squares", r"\sum w_i \hat u_i = 0", "proved"),
        ("setting weighted-least-squares", r"\sum \hat u_i = 0", "refuted"),
        ("setting instrumental-variables", r"\sum z_i \hat u_i = 0", "proved"),
        ("setting omitted-variable", r"E(\tilde\beta) = \beta + \gamma\tilde\delta", "proved"),
    ],
)
def test_declarations(findings, declaration, claim, verdict):
    assert findings(f"<!-- proofs: {declaration} -->\n$${claim}$$")[-1].verdict == verdict


def test_a_function_that_shares_its_letter_with_its_argument(findings):
    text = r"Let $g(g) = 2a$. Also $1 + 1 = 2$."
    assert findings(text)[-1].verdict == "proved"


def test_a_letter_and_its_family_are_named_in_a_fixed_order(tmp_path, proofs_command, monkeypatch):
    (tmp_path / "a.md").write_text(r"$\sum \mu_i + 1 = \mu^3$")
    reports = set()
    for seed in range(6):
        monkeypatch.setenv("PYTHONHASHSEED", str(seed))
        reports.add(proofs_command("verify", "a.md").stdout)
    assert len(reports) == 1
    assert "what μ and μᵢ are" in reports.pop()
