"""Functions that a note only names, and the rules of probability."""

import pytest

LAWS = "Let $X$ and $Y$ be random variables with a joint density.\n\n"
RISING = "Let $g(x)$ be strictly increasing.\n\n"
FALLING = "Let $g(x)$ be strictly decreasing.\n\n"
LIKELIHOOD = r"""The likelihood is
$$p(y_i|\mu,\sigma^2) = \frac{(y_i-\mu)^2}{\sigma^2} + \sigma.$$
Hence
"""


def last(findings, lead, formula):
    return findings(f"{lead}$$1 \\cdot {formula}$$")[-1]


@pytest.mark.parametrize(
    ("lead", "formula"),
    [
        ("", r"\log \frac{p(y|m_1)}{p(y|m_2)} = \log p(y|m_1) - \log p(y|m_2)"),
        ("", r"p(a|b) p(b) = p(b|a) p(a)"),
        ("", r"p(a,b|c) = p(b|a,c) p(a|c)"),
        ("", r"P(A \cap B) = P(B|A) P(A)"),
        ("", r"\Pr(X > t) = 1 - \Pr(t \ge X)"),
        ("", r"\Pr(X \le t) = \Pr(X < t) + \Pr(X = t)"),
        ("", r"\Pr(X + 1 \le t) = F_X(t - 1)"),
        ("", r"g(g^{-1}(t)) = t"),
        (RISING, r"\Pr(g(X) \le t) = \Pr(X \le g^{-1}(t))"),
        (FALLING, r"\Pr(g(X) \le t) = \Pr(X \ge g^{-1}(t))"),
        (LAWS, r"\sum_y p(x,y) = p(x)"),
        (LAWS, r"\int p(x|y) p(y) \,dy = p(x)"),
        (LAWS, r"\int_{\mathcal X} x f_X(x) \,dx = E(X)"),
        (LAWS, r"\int p(x) \log q(x) \,dx = \langle \log q(x) \rangle_{p(x)}"),
        ("", r"\langle a x + y \rangle_{p(x)} = a \langle x \rangle_{p(x)} + y"),
        ("", r"(a \pm b)^2 = a^2 \pm 2ab + b^2"),
        ("", r"(a \pm b)(a \mp b) = a^2 - b^2"),
        (LIKELIHOOD, r"p(y_j|\hat\mu,\hat\sigma^2) = (y_j-\hat\mu)^2/\hat\sigma^2 + |\hat\sigma|"),
    ],
)
def test_it_is_proved(findings, lead, formula):
    assert last(findings, lead, formula).verdict == "proved"


@pytest.mark.parametrize(
    ("lead", "formula"),
    [
        ("", r"p(a|b) = p(b|a)"),
        ("", r"p(a,b) = p(a) p(b)"),
        ("", r"p(a;b) = p(a|b) p(b)"),
        ("", r"\Pr(X > t) = 1 - \Pr(X < t)"),
        ("", r"\Pr(X < t) = F_X(t)"),
        ("", r"\Pr(X \le X) = F_X(X)"),
        ("", r"\Pr(g(X) \le t) = \Pr(X \le g^{-1}(t))"),
        (FALLING, r"\Pr(g(X) \le t) = \Pr(X \le g^{-1}(t))"),
        (LAWS, r"\sum_x p(x) \log p(x) = \sum_y p(y) \log p(y)"),
        (LAWS, r"\sum_y p(x|y) = 1"),
        (LAWS, r"\sum_{x \in A} p(x) = 1"),
        (LAWS, r"\int_0^1 p(x) \,dx = 1"),
        (LAWS + "Let $p(x) = 3x$.\n\n", r"\int p(x) \,dx = 1"),
        ("", r"\langle x^2 \rangle_{p(x)} = \langle x \rangle_{p(x)}^2"),
        ("", r"\langle x \rangle_{p(x)} = \langle x \rangle_{q(x)}"),
        ("", r"\langle x_i \rangle_{p(x)} = x_i"),
        ("", r"(a \pm b)^2 = a^2 + 2ab + b^2"),
        (LIKELIHOOD, r"p(\mu|y_i,\sigma^2) = (y_i-\mu)^2/\sigma^2 + \sigma"),
    ],
)
def test_a_near_miss_is_not_proved(findings, lead, formula):
    assert last(findings, lead, formula).verdict in ("open", "refuted", "given")
