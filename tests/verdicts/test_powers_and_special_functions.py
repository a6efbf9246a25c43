"""Each rule for powers, logarithms, products and Gamma, beside a near miss."""

import pytest

PROVED = [
    r"\sqrt{x}\sqrt{y} = \sqrt{xy}",
    r"\sqrt{x^2 y^2} = |x||y|",
    r"(x^a)^b = x^{ab}",
    r"x^{1/3}x^{2/3} = x",
    r"\frac{a^{9/2}}{b^{3/2}}\cdot\frac{3b}{a^5} = \frac{3}{a^{1/2}b^{1/2}}",
    r"x^{\frac{a}{a+b}}x^{\frac{b}{a+b}} = x",
    r"e^{\frac{x}{1-r}}e^{y} = e^{\frac{x+y-ry}{1-r}}",
    r"\exp(\tfrac12\log x) = \sqrt{x}",
    r"\log(1+e^{-x}) = \log(1+e^x) - x",
    r"\log\frac{p}{1-p} = \log p - \log(1-p)",
    r"\log(1-p^2) = \log(1-p) + \log(1+p)",
    r"\left(\frac{y}{1-y}\right)^{a}(1-y)^{a+b} = y^a(1-y)^b",
    r"(1-r^2)^{3/2} = \sqrt{(1-r^2)^3}",
    r"\sqrt{2\pi\sigma^2} = \sigma\sqrt{2\pi}",
    r"\log_2 8^x = 3x",
    r"e^{1} + e^{-1} = 2\cosh(1)",
    r"\ln e = 1",
    r"12^x = 4^x 3^x",
    r"(3-x)^{1000} = (x-3)^{1000}",
    r"\prod_{i=1}^n \theta x_i = \theta^n\prod_{j=1}^n x_j",
    r"\prod_{i=1}^n x_i^{a-1} = \left(\prod_{i=1}^n x_i\right)^{a-1}",
    r"\prod_{i=1}^n x_i = \exp\left(\sum_{i=1}^n\log x_i\right)",
    r"\log\prod_{i=1}^n a x_i^{a-1} = n\log a + (a-1)\sum_{i=1}^n\log x_i",
    r"\prod_{i=1}^n (-x_i) = (-1)^n\prod_{i=1}^n x_i",
    r"\prod_{i=1}^{n+1} x_i = x_{n+1}\prod_{i=1}^n x_i",
    r"\prod_{i=1}^n \frac{1}{\theta}e^{-x_i/\theta} = \theta^{-n}e^{-n\bar x/\theta}",
    r"(-1)^{2n} = 1",
    r"\ln\prod_{i=1}^n \frac{1}{b}\exp(-x_i) = -n\ln b - \sum_{i=1}^n x_i",
    r"\left(\begin{array}{c} n \\ 2 \end{array}\right) = \frac{n(n-1)}{2}",
    r"\prod_{k=1}^{n} (a + k - 1) = \frac{\Gamma(a+n)}{\Gamma(a)}",
    r"\frac{\Gamma(a+2)}{\Gamma(a)} = a(a+1)",
    r"\Gamma(5/2) = \tfrac34\sqrt\pi",
    r"\frac{B(a+1,b)}{B(a,b)} = \frac{a}{a+b}",
    r"k\binom{n}{k} = n\binom{n-1}{k-1}",
    r"\binom{n}{a,b,c}a!\,b!\,c! = n!",
    r"\operatorname{erf}(a-b) + \operatorname{erf}(b-a) = 0",
    r"\Phi(x) + \Phi(-x) = 1",
    r"\sin(2x) = 2\sin x\cos x",
    r"\cosh^2(x) - \sinh^2(x) = 1",
    r"\mathrm{Gam}(x; 1, b) = b e^{-bx}",
    r"\mathrm{Gam}(x; 1, b) = \frac1b e^{-x/b}",
    r"\log N(x \mid 0, 1) = -\tfrac12\log(2\pi) - \tfrac{x^2}{2}",
]
NOT_PROVED = [
    r"\sqrt{x^2} = x",
    r"\sqrt{x^2 y} = x\sqrt{y}",
    r"(x^2)^{3/2} = x^3",
    r"(x^2)^{1/6} = \frac{x}{(x^2)^{1/3}}",
    r"\exp(\tfrac12\log x^2) = x",
    r"\sqrt{x} + \sqrt{xy} + |y| = \sqrt{x} + \sqrt{xy} + y",
    r"\sqrt{xy} + |x| = \sqrt{xy} + x",
    r"\sqrt{(-1)^{2n}} = (-1)^n",
    r"\sqrt{x^{2n}} = x^n",
    r"\log(x+y) = \log x + \log y",
    r"(x+y)^a = x^a + y^a",
    r"e^{x^2} = (e^x)^2",
    r"(3-x)^{1001} = (x-3)^{1001}",
    r"\prod_{i=1}^n (\theta x_i) = \theta\prod_{i=1}^n x_i",
    r"\prod_{i=1}^n |x_i| = \prod_{i=1}^n x_i",
    r"\prod_{i=1}^n (x_i + y_i) = \prod_{i=1}^n x_i + \prod_{i=1}^n y_i",
    r"(-1)^{n} = 1",
    r"\prod_{k=1}^{n} (a + k) = \frac{\Gamma(a+n)}{\Gamma(a)}",
    r"\Gamma(a+1) = (a+1)\Gamma(a)",
    r"\Gamma(a)\Gamma(b) = \Gamma(a+b)",
    r"\binom{n}{k} = \binom{n}{k+1}",
    r"\sin(-x) = \sin(x)",
    r"\sqrt{\sin^2(x)} = \sin(x)",
    r"\mathrm{Poiss}(x; b) = \frac{b^x e^{b}}{x!}",
]
ABSURD = [r"1000000! = 2\cdot 999999!", r"2^{2^{2^{2^{2^{2}}}}} = 3", r"e^{e^{e^{e^{e^{9}}}}} = 2"]


def last(findings, formula, lead="We have"):
    return findings(f"{lead}\n$${formula}$$\n")[-1]


@pytest.mark.parametrize("formula", PROVED)
def test_a_rule_is_proved(findings, formula):
    finding = last(findings, formula)
    assert finding.verdict == "proved", finding.message


@pytest.mark.parametrize("formula", NOT_PROVED + ABSURD)
def test_a_near_miss_is_not_proved(findings, formula):
    finding = last(findings, formula)
    assert finding.verdict != "proved"
    assert "internal error" not in finding.message


def test_the_signs_that_a_side_needs_are_shown(findings):
    assert last(findings, r"\log(xy) = \log x + \log y").conditions == ("x > 0", "xy > 0", "y > 0")


def test_a_convention_is_shown(findings):
    assert "σ > 0" in last(findings, r"2\sqrt{\sigma^2} = 2\sigma").uses


def test_a_stated_bound_gives_a_sign(findings):
    formula = r"2\sqrt{(b-a)^2} = 2(b-a)"
    assert last(findings, formula, "Assume $a < b$. Then").verdict == "proved"
    assert last(findings, formula, "Assume $a > b$. Then").verdict != "proved"


@pytest.mark.parametrize("formula", [r"\log(x^2) = 2\log x", r"2\sqrt{\sigma^2} = 2\sigma"])
def test_no_sign_is_assumed_of_a_real_letter(findings, formula):
    assert last(findings, formula, r"Let $x$ and $\sigma$ be real. Then").verdict != "proved"
