"""Right steps that rest on something which no formula states, each beside a slip like it."""

import pytest

DESIGN = r"Take $y = X\beta + u$, $H = X(X'X)^{-1}X'$ and $e = (I - H)y$. "
SQUARE = r"Let $D$ and $W$ be {}$n \times n$ matrices. Then $(DW)^{{-1}} = D^{{-1}}W^{{-1}}$."
BETA = r"Let $X \sim \mathrm{{Beta}}(a, b)$. {} $Var(X) = 1/12$."
MEAN = r"Let the $x_i \sim N(\mu, \sigma^2)$ be iid. {} $Var(\bar x^2) = 4\mu^2\sigma^2/n$."
SQUARES = r"$$\ell = -\frac12\sum_i (x_i - \mu)^2 {0} = -\frac{{n}}{{2}}(\bar x - \mu)^2 {0}$$"
OBLONG = r"Let $X$ be an $n \times p$ design matrix. "
HAT, INVERSE = "$$X(X'X)^{-1}X' = I_n.$$", "$(X'X)^{-1}X' = X^{-1}$."
SHRUNK = r"<!-- proofs: real $s$ -->" "\n" r"$$v = \frac{{n - 1}}{{n}}s^2 \overset{{{}}}{{=}} s^2$$"
MINUS = "$Var(X - Y) = Var(X) - Var(Y)$"
SCALED = r"<!-- proofs: real $t$ -->" "\n" r"$$p(t) {} n e^{{-t}}e^{{-t}} = e^{{-2t}}$$"
PAIRS = {
    "a column of ones": (
        DESIGN + r"So $\mathbf 1'e = 0$.",
        DESIGN + r"So $\mathbf 1'e = \mathbf 1'y$.",
    ),
    "diagonal matrices": (SQUARE.format("diagonal "), SQUARE.format("")),
    "a case in words": (BETA.format("In the uniform case,"), BETA.format("Then")),
    "an approximation": (MEAN.format("By the delta method,"), MEAN.format("Then")),
    "a constant": (SQUARES.format("+ C"), SQUARES.format("")),
    "a precision": (
        r"Let $Y \sim N(\mu, \tau)$ with precision $\tau$, so that $Var(Y) = 1/\tau$.",
        r"Let $Y \sim N(\mu, \tau)$, so that $Var(Y) = 1/\tau$.",
    ),
    "a value for its variable": (
        r"Let $X \sim N(\mu, \sigma^2)$. $$h = E[(x - \mu)^2]/\sigma^2 = \sigma^2/\sigma^2 = 1$$",
        r"Let $X \sim N(\mu, \sigma^2)$. $$h = E[(X - \mu)^2]/\sigma^2 = 2\sigma^2/\sigma^2 = 2$$",
    ),
    "a standard deviation": (
        r"Let $Y \sim N(9, 4)$. So $Var(Y) = 16$.",
        r"Let $Y \sim N(9, 4)$. So $Var(Y) = 8$.",
    ),
    "a saturated model": (OBLONG + "In the saturated model, " + HAT, OBLONG + "So " + HAT),
    "equal sizes": (OBLONG + "When $p = n$, " + INVERSE, OBLONG + "So " + INVERSE),
    "a running mean": (
        r"$\sum_{i=1}^n x_i = (n - 1)\bar x_{n-1} + x_n$",
        r"$\sum_{i=1}^n x_i = (n - 1)\bar x_n + x_n$",
    ),
    "a marked sign": (SHRUNK.format("a"), SHRUNK.format("(a)")),
    "a denial": ("The rule " + MINUS + " is wrong.", "The rule " + MINUS + " is useful."),
    "a belief": ("Many believe " + MINUS + ".", "We know " + MINUS + "."),
    "a contradiction": ("So $1 = 0$, a contradiction.", "So $1 = 0$."),
    "a quiz": (
        "Which of these is right?\n\n" + MINUS,
        "Which of these is right?\n\nNone.\n\nSo " + MINUS,
    ),
    "a factor after ∝": (SCALED.format(r"\propto"), SCALED.format("=")),
    "a narrow peak": (
        r"$$\int_{-\infty}^\infty 100 e^{-10000(x - 25)^2}\sqrt{1 + x^2}\,dx \ge 1$$",
        r"$$\int_{-\infty}^\infty e^{-x^2}\sqrt{1 + x^2}\,dx \ge 10$$",
    ),
}


@pytest.mark.parametrize("name", PAIRS)
def test_only_the_slip_is_refuted(findings, name):
    right, wrong = ({finding.verdict for finding in findings(text)} for text in PAIRS[name])
    assert right - {"proved", "given"} == {"open"}
    assert "refuted" in wrong


@pytest.mark.parametrize(
    "text",
    [
        r"Let $u = x^2$. Then $du = 2x\,dx$.",
        r"Let $u = x^2$. Then $du = x\,dx$.",
        r"$d(xy) = x\,dy$",
        r"Let $y = a + bx$. Then $\Delta y = b\Delta x$.",
        r"$|e^{itx}| = e^{itx}$",
        r"$e^{i\pi} = -1$",
        r"$A^{-1}B = BA^{-1}$",
        r"For matrices $A$ and $B$, $e^{A + B} = e^A e^B$.",
    ],
)
def test_what_may_be_no_real_number_is_not_taken_for_one(findings, text):
    assert findings(text)[-1].verdict == "open"


@pytest.mark.parametrize(
    "formula", ["(a + b)d = ad + bd", "N^{-1}S = SN^{-1}", "e^{it}e^{is} = e^{i(s + t)}"]
)
def test_the_same_letters_may_still_be_numbers(findings, formula):
    assert findings(f"${formula}$")[-1].verdict == "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"With $X = UDV^T$, we have $X^TX = VD^TU^TUDV^T$.",
        r"Write $X = [X_1 \; X_2]$. Then $X^T = \begin{bmatrix} X_1^T \\ X_2^T \end{bmatrix}$.",
        r"For a random vector $X$, $E[(X - E(X))(X - E(X))^T] = E(XX^T) - E(X)E(X)^T$.",
        r"Let $X_1, \dots, X_n \sim N(0, 1)$ and $Y_1, \dots, Y_m \sim N(0, 1)$ be independent."
        r" Then $Var(\bar X - \bar Y) = 1/n + 1/m$.",
        r"$$\frac{d}{db}\sum_{i=1}^n \log\frac{e^{bx_i}}{1 + e^{bx_i}} = \sum_{i=1}^n x_i - \sum_{i=1}^n \frac{x_i e^{bx_i}}{1 + e^{bx_i}}$$",
        r"Let $p_i = \frac{e^{bx_i}}{1 + e^{bx_i}}$ and $L(b) = \sum_i [y_i\log p_i + (1 - y_i)\log(1 - p_i)]$."
        r" Then $$\frac{\partial L}{\partial b} = \sum_i (y_i - p_i)x_i.$$",
        DESIGN + r"A row gives $m_i = x_i\beta$, and $X'X = \sum_{i=1}^n x_i'x_i$.",
        r"Let $P$ be an $n \times n$ projection matrix. Then $(I - P)P = 0$.",
        r"Let $\Omega$ be an $n \times n$ covariance matrix, and $P$ an $n \times n$ matrix with $P'P = \Omega^{-1}$."
        r" Then $$(X'P'PX)^{-1}X'P'Py = (X'\Omega^{-1}X)^{-1}X'\Omega^{-1}y.$$",
    ],
)
def test_a_common_way_of_writing_is_proved(findings, text):
    assert findings(text)[-1].verdict == "proved"
