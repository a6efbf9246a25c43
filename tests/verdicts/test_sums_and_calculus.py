"""Integrals, series, limits and grouped data, from the text of a note to its verdicts."""

import pytest

from proofs.judge.findings import Verdict

GROUPS = r"\sum_{i=1}^k \sum_{j=1}^{n_i}"
TOTAL = rf"{GROUPS} (y_{{ij}} - \bar y_{{..}})^2 = {GROUPS} (y_{{ij}} - \bar y_{{i.}})^2"
CELLS = r"\sum_{i=1}^a \sum_{j=1}^b \sum_{k=1}^{n_{ij}}"
BETWEEN = r"(\bar y_{i\cdot} - \bar y_{\bullet\bullet})^2"

PROVED = [
    rf"{CELLS} \bar y_{{\cdot j \cdot}} = {CELLS} y_{{ijk}}",
    r"\int_0^\infty \int_0^\infty e^{-x-y} dx dy = 1",
    r"\lim_{n\to\infty} \frac{n}{n + 10^{20}} = 1",
    rf"{GROUPS} (y_{{ij}} - \bar y)^2 = {GROUPS} y_{{ij}}^2 - y_{{..}}^2/N",
    r"For $i = 1, \ldots, k$ and $j = 1, \ldots, n_i$: $$\sum_j y_{ij} = n_i \bar y_i$$",
    r"1 + r + r^2 + \cdots = \frac{1}{1-r}",
    r"\sum_{k=1}^n \binom{n-1}{k-1} p^{k-1} q^{n-k} = (p+q)^{n-1}",
    r"\int_a^b f'(x) dx = f(b) - f(a)",
    r"\int_0^1 \frac{2x}{1+x^2} dx = \ln 2",
    r"\int_0^1 x^2 dx = \frac13",
    r"\int_0^1 x^2 + 2x dx = \frac43",
    r"\int_0^\infty \lambda e^{-\lambda x}\,dx = 1",
    r"\int_0^\infty x^2\lambda e^{-\lambda x}\,dx = \frac{2}{\lambda^2}",
    r"\int_{-\infty}^\infty e^{-x^2} dx = \sqrt{\pi}",
    r"\int_0^\infty x^{a-1} e^{-bx} dx = \frac{\Gamma(a)}{b^a}",
    r"\int_0^1 x^{a}(1-x)^{b-1} dx = B(a+1,b)",
    r"\int_1^2 \frac{dx}{x} = \ln 2",
    r"\int_0^1 x^{-1/2} dx = 2",
    r"\int_1^\infty x^{-2} dx = 1",
    r"\int_0^\pi \sin x \, dx = 2",
    r"\int_{-\infty}^{\infty} \frac{1}{\pi(1+x^2)} dx = 1",
    r"\int_m^\infty x \frac{\alpha m^\alpha}{x^{\alpha+1}} dx = \frac{\alpha m}{\alpha-1}",
    r"\int_0^1 \int_0^x xy \,dy\,dx = \frac18",
    r"\int_a^b f(x) dx + \int_b^c f(t) dt = \int_a^c f(x) dx",
    r"\int_a^b f(x) dx = -\int_b^a f(x) dx",
    r"\int_0^1 f(2x) dx = \frac12 \int_0^2 f(u) du",
    r"\int (a f(x) + g(x)) dx = a\int f(x) dx + \int g(x) dx",
    r"\frac{d}{dx} \int_0^x f(t) dt = f(x)",
    r"\frac{d}{dx} f(g(x)) = f'(g(x)) g'(x)",
    r"Let $M(t) = e^{\mu t + t^2/2}$. Then $M''(0) = 1 + \mu^2$.",
    r"\frac{\partial}{\partial \sigma^2} \log \sigma^2 = \frac{1}{\sigma^2}",
    r"\frac{d^2}{dx^2} x^3 = 6x",
    r"\frac{d}{dx} x^3 \Big|_{x=2} = 12",
    r"\int_0^1 x dx = \left[\frac{x^2}{2}\right]_0^1",
    r"\int_0^1 x + 1 dx = \frac{x^2}{2} + x \Big|_0^1",
    r"\lim_{n\to\infty} \frac{2n^2+1}{n^2-n} = 2",
    r"\lim_{n\to\infty} (1 - \lambda/n)^n = e^{-\lambda}",
    r"\lim_{x\to 1} \frac{x^2-1}{x-1} = 2",
    r"\lim_{x\to\infty} x e^{-x} = 0",
    r"\sum_{k=0}^\infty r^k = \frac{1}{1-r}",
    r"\sum_{k=1}^\infty k p(1-p)^{k-1} = \frac1p",
    r"\sum_{k=0}^\infty k^2 \frac{\lambda^k e^{-\lambda}}{k!} = \lambda^2+\lambda",
    r"\sum_{k=0}^n k \binom{n}{k} p^k (1-p)^{n-k} = np",
    r"\sum_{k=0}^n \binom{n}{k} = 2^n",
    r"\sum_{k=0}^{n-1} r^k = \frac{1-r^n}{1-r}",
    r"\sum_{x=a}^b 1 = b-a+1",
    r"\sum_{k=1}^n k^2 = \frac{n(n+1)(2n+1)}{6}",
    r"\sum_{k=1}^n \left(\frac1k - \frac1{k+1}\right) = 1 - \frac1{n+1}",
    r"\sum_{i=1}^m x_i + \sum_{i=m+1}^n x_i = \sum_{i=1}^n x_i",
    r"1 + 2 + \cdots + n = \frac{n(n+1)}{2}",
    r"1^2 + 2^2 + \cdots + n^2 = \frac{n(n+1)(2n+1)}{6}",
    r"\frac{x_1 + \cdots + x_n}{n} = \frac1n \sum_{i=1}^n x_i",
    r"1 + r + r^2 + \cdots + r^n = \frac{1-r^{n+1}}{1-r}",
    r"\sum_{i=1}^m (y^{(i)} - a x^{(i)}) = \sum_{j=1}^m y^{(j)} - a\sum_{i=1}^m x^{(i)}",
    r"\sum_{x \in A} \sum_{y \in B} x f(x) g(y) = \sum_{x \in A} x f(x) \sum_{y \in B} g(y)",
    r"\int_{-\infty}^\infty x^2 N(x; \mu, \sigma^2) dx = \mu^2 + \sigma^2",
    r"\int \mathrm{Gam}(x; a, b) dx = 1",
    r"x_1 \cdots x_n = \prod_{i=1}^n x_i",
    rf"{TOTAL} + \sum_{{i=1}}^k n_i {BETWEEN}",
]
REFUTED = [
    r"\int_0^1 x^2 dx = \frac12",
    r"Let $M(t) = e^{2 t + t^2/2}$. Then $M''(0) = 4 + 2$.",
    r"\lim_{n\to\infty} \frac{2n^2+1}{n^2-n} = 1",
    rf"{TOTAL} + \sum_{{i=1}}^k {BETWEEN}",
]
FALSE_OR_DIVERGENT = [
    r"\sum_{k=1}^\infty \left(\frac{k+1}{k+2} - \frac{k}{k+1}\right) = -\frac12",
    r"\int_0^u \frac{e^{-x} - e^{-2x}}{x} dx = -\int_u^{2u} \frac{e^{-x}}{x} dx",
    r"\int_{-1}^1 \frac{d}{dx} \frac1x dx = 2",
    r"\sum_{k=1}^{150} \sum_{j=1}^{150} \sum_{l=1}^{150} x_{kjl} = 1",
    r"\int_0^\infty x^2\lambda e^{-\lambda x}\,dx = \frac{1}{\lambda^2}",
    r"\int_{-1}^1 \frac{1}{x^2} dx = -2",
    r"\int_{-1}^1 \frac{1}{x} dx = 0",
    r"\int_{-1}^1 \sqrt{x^2} dx = 0",
    r"\int_0^\infty e^{x} dx = -1",
    r"\int_1^\infty \frac{1}{x} dx = 0",
    r"\int_0^1 x^{-3/2} dx = -2",
    r"\int_{-\infty}^{\infty} \frac{x}{\pi(1+x^2)} dx = 0",
    r"\int_0^1 f(2x) dx = \int_0^2 f(u) du",
    r"\frac{d}{dx} f(g(x)) = f'(x) g'(x)",
    r"\lim_{x\to 0} \frac{|x|}{x} = 1",
    r"\lim_{x\to\infty} \sin x = 0",
    r"\sum_{k=0}^\infty 2^k = -1",
    r"\sum_{x \in A} f(x) = \sum_{x \in B} f(x)",
    r"\sum_{i=1}^m y^{(i)} = m y^{(i)}",
]
ONLY_TESTED = [
    r"\lim_{x\to 0} \frac{\sin x}{x} = 1",
    r"\sum_{k=1}^\infty \frac{1}{k^2} = \frac{\pi^2}{6}",
]
MAY_HOLD = [
    r"Let $f(x) = 1/\theta$ on its support. $$\int_0^{2\theta} f(x) dx = 1$$",
    r"Let $f(x) = a e^{-a x}$. $$\int_{-\infty}^t f(x) dx = 1 - e^{-a t}$$",
    r"\int_{-\infty}^\infty e^{-(x-1000)^2} dx = \sqrt\pi",
    r"\sum_k \frac{\lambda^k}{k!} = e^\lambda",
    r"\int p(x) dx = 1",
    r"\int_{\mathcal{X}} c\, p(x) \, dx = c",
    r"\int_{-\infty}^\infty p(x) dx = 1",
    r"\int x dx = \frac{x^2}{2}",
    r"\int x e^{x} dx = x e^x - e^x",
    r"1 + 3 + \cdots + (2n-1) = n^2",
    r"\sum_x 1 = n",
    r"\sum_{k=1}^{1000000000000} k = \frac{1000000000000 \cdot 1000000000001}{2}",
    r"\int_0^1 x^{1000000} dx = \frac{1}{1000001}",
]


@pytest.fixture
def last(findings):
    return lambda text: findings(text if "$" in text else f"$${text}$$")[-1]


@pytest.mark.parametrize("text", PROVED)
def test_a_right_step_is_proved(last, text):
    assert last(text).verdict is Verdict.PROVED


@pytest.mark.parametrize("text", REFUTED)
def test_a_wrong_value_is_refuted(last, text):
    assert last(text).verdict is Verdict.REFUTED


@pytest.mark.parametrize("text", FALSE_OR_DIVERGENT)
def test_a_near_miss_is_neither_proved_nor_tested(last, text):
    assert last(text).verdict in (Verdict.OPEN, Verdict.REFUTED)


@pytest.mark.parametrize("text", ONLY_TESTED)
def test_numbers_alone_give_no_proof(last, text):
    assert last(text).verdict is Verdict.TESTED


@pytest.mark.parametrize("text", MAY_HOLD)
def test_a_made_up_range_refutes_nothing(last, text):
    assert last(text).verdict is not Verdict.REFUTED


def test_convergence_is_a_side_condition(last):
    assert "λ > 0" in last(r"\int_0^\infty \lambda e^{-\lambda x} dx = 1").conditions
    assert last(r"\int 2 f(x) dx = 2 \int f(x) dx").conditions == (
        "the sums and integrals converge",
    )


def test_a_fact_about_a_letter_says_nothing_of_a_bound_one(last):
    assert last(r"Let $x > 0$. $$\int_{-1}^1 |x| dx = 0$$").verdict is not Verdict.PROVED


def test_a_name_does_not_hide_the_variable_of_an_integral(last):
    assert last(r"Let $y = x^2$. $$\int_0^1 y\,dx = \frac13$$").verdict is Verdict.PROVED


def test_a_derivative_is_taken_before_its_point_is_put_in(last):
    text = r"Let $f(x) = (x - a)^2$. Then $$f''(a) + f'(a) = 2$$"
    assert last(text).verdict is Verdict.PROVED


@pytest.mark.parametrize("sign", ["", "-"])
def test_a_limit_that_differs_at_odd_and_even_numbers_has_no_value(findings, sign):
    (finding,) = findings(rf"$\lim_{{t \to \infty}} (2/t - 1)^t = {sign}e^{{-2}}$")
    assert finding.verdict == "open"
