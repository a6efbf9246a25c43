"""Named laws as assumptions, chains of laws, and ∝."""

import pytest

RATIO = r"Let $U \sim \chi^2_m$ and $W \sim \chi^2_k$ be independent. Then"
STUDENT = r"Let $Z \sim N(0, 1)$ and $W \sim \chi^2_k$ be independent. Then"
SAMPLE = r"Let $X_1, \dots, X_n \sim N(\mu, \sigma^2)$ be independent. Then"
COUNTS = r"Let $X_1, \dots, X_n$ be independent Poisson counts with rate $\lambda$. Then"
CASES = [
    (
        r"Let $X \sim \mathrm{Exp}(\lambda)$, with that rate. Then",
        r"E(X^3) = \frac{#}{\lambda^3}",
        6,
        3,
    ),
    (r"Let $X \sim \mathrm{Gam}(a, b)$, by shape and scale. Then", "Var(X) = ab^{#}", 2, 1),
    (
        r"Let $X \sim \mathrm{Poisson}(\lambda)$. Then",
        r"E(X^3) = \lambda^3 + #\lambda^2 + \lambda",
        3,
        2,
    ),
    (r"Let $X \sim \mathrm{Bin}(n, p)$. Then", "Var(X/n) = p(1-p)/n^{#}", 1, 2),
    (r"Let $X \sim \mathrm{Bern}(p)$. Then", "Var(2X) = #p(1-p)", 4, 2),
    (r"Let $X \sim U(a, b)$. Then", r"Var(X) = \frac{(b-a)^2}{#}", 12, 6),
    (r"Let $X \sim \mathrm{Beta}(a, b)$. Then", r"E(1 - X) = \frac{#}{a+b}", "b", "a"),
    (r"Let $X \sim \mathrm{Geom}(p)$ count failures. Then", r"E(X) = \frac{#}{p}", "1-p", 1),
    (
        r"Let $X \sim \mathrm{Geom}(p)$ be the number of trials. Then",
        r"Var(X) = \frac{#}{p^2}",
        "1-p",
        1,
    ),
    (r"Let $X \sim \chi^2_k$. Then", "Var(X) = #k", 2, 3),
    (r"Let $X \sim \ln N(\mu, \sigma^2)$. Then", r"E(X^2) = e^{2\mu + #\sigma^2}", 2, 1),
    (COUNTS, r"Var(\bar X) = \lambda^{#}/n", 1, 2),
    (RATIO, r"\frac{U/m}{W/k} \sim F(#)", "m, k", "k, m"),
    (RATIO, r"U + W \sim \chi^2_{#}", "m+k", "m+k+2"),
    (STUDENT, r"\frac{Z}{\sqrt{W/#}} \sim t_k", "k", "(9k)"),
    (SAMPLE, r"\sum_{i=1}^n (X_i - \mu)^2 \sim \sigma^2\chi^2_{#}", "n", "n-1"),
    (SAMPLE, r"\bar X \sim N(\mu, n\sigma^2/n^2) = N(\mu, \sigma^2/#)", "n", "n^2"),
    (
        "So",
        r"p(\theta \mid y) \propto \binom{n}{y}\theta^y\theta^{a-1} \propto \theta^{a+y-#}",
        1,
        2,
    ),
    ("So", r"p(\mu \mid y) \propto e^{-(y-\mu)^2/2}e^{-\mu^2/2} \propto e^{-(\mu - y/#)^2}", 2, 3),
]


@pytest.mark.parametrize(("lead", "formula", "right", "wrong"), CASES)
def test_the_right_value_is_proved_and_a_wrong_one_is_not(findings, lead, formula, right, wrong):
    good, bad = (
        findings(f"{lead}\n$${formula.replace('#', str(value))}$$\n")[-1]
        for value in (right, wrong)
    )
    assert good.verdict == "proved", good.message
    assert bad.verdict in ("refuted", "open"), bad.message
    assert bad.counterexample, bad.message


def test_a_guessed_parametrisation_refutes_nothing(findings):
    note = r"Let $X \sim \mathrm{Gamma}(\alpha, \beta)$. Then $E(X^2) = \alpha(\alpha+1)\beta^2$."
    assert findings(note)[-1].verdict != "refuted"


def test_dependent_chi_squares_make_no_f_ratio(findings):
    note = r"Let $U \sim \chi^2_m$ and $W \sim \chi^2_k$. Then $\frac{U/m}{W/k} \sim F(m, k)$."
    assert findings(note)[-1].verdict != "proved"


def test_a_log_likelihood_may_drop_an_added_constant(findings):
    note = r"So $\ell(\theta) \propto \log(c\,\theta^y) \propto y\log\theta$."
    assert findings(note)[-1].verdict == "proved"


def test_two_families_may_share_a_law(findings):
    note = r"So $Y \sim \mathrm{Gam}(k/2, 1/2) = \chi^2_k$."
    assert findings(note)[-1].verdict == "proved"


@pytest.mark.parametrize(
    ("lead", "formula"),
    [
        (r"Let $D_i \in \{0, 1\}$.", r"Var(D_i) = E(D_i)(1 - E(D_i))"),
        (r"Each $x_i$ is 0 or 1.", r"\sum_{i=1}^n x_i^2 = \sum_{i=1}^n x_i"),
        (r"Let $r \in (-1, 1)$.", r"\sqrt{(1-r^2)^2} = 1 - r^2"),
        (r"Let $p \in (0, 1]$.", r"2|p| = 2p"),
        (r"Let $0 < p < 1$.", r"-\frac{k^2}{p^2} - \frac{1}{1-p} < 0"),
        (r"Let $T \sim t_\nu$.", r"Var(2T) = \frac{4\nu}{\nu - 2}"),
    ],
)
def test_a_step_needs_the_range_of_its_letter(findings, lead, formula):
    assert findings(f"{lead} Then $${formula}$$")[-1].verdict == "proved"
    assert findings(f"So $${formula}$$")[-1].verdict != "proved"


@pytest.mark.parametrize(
    "note",
    [
        r"Let $X \sim U(1, n)$, the discrete law. Then $Var(X) = \frac{n^2 - 1}{12}$.",
        r"Let $X \sim t_1$. Then $E(2X) = 0$.",
        r"Let $X \sim \mathrm{Exp}(\lambda)$. Now let $X \sim N(0, 1)$. Then $2|X| = 2X$.",
        r"In bits, $3\log 2 = \log 8 = 3$.",
        r"So $p(\mu, \sigma^2 \mid y) \propto \sigma^{-3}e^{-\mu} \propto e^{-\mu}$.",
        r"Let $x \notin \{0, 1\}$. Then $2x^2 = 2x$.",
    ],
)
def test_a_doubtful_step_is_not_proved(findings, note):
    assert findings(note)[-1].verdict != "proved"


@pytest.mark.parametrize(
    "note",
    [
        r"Let $X \sim U(1, n)$, the discrete law. Then $Var(X) = \frac{n^2 - 1}{12}$.",
        r"In bits, $3\log 2 = \log 8 = 3$.",
        r"Let $Q \sim \chi^2_n$, and its part $R \sim \chi^2_1$. Then $Q - R \sim \chi^2_{n-1}$.",
        r"Let $X \sim \mathrm{Bin}(n, p)$. Then $\frac{X - np}{\sqrt{np(1-p)}} \sim N(0, 1)$.",
        r"Let $X_1, \dots, X_n \sim \mathrm{Poisson}(\lambda)$. Matching gives $2\lambda = 2\bar X$.",
    ],
)
def test_a_step_that_may_be_right_is_not_refuted(findings, note):
    assert findings(note)[-1].verdict != "refuted"
