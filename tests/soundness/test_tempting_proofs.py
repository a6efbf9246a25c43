"""False steps that a generic point does not expose, or that a careless rule would prove."""

import pytest

SQUARES = r"\sum_{i=1}^n x_i^2"


@pytest.mark.parametrize(
    ("formula", "condition"),
    [
        (rf"{SQUARES} + \frac{{1}}{{-(2-n)}} > 0", "n > 2"),
        (rf"{SQUARES} + \frac{{1}}{{\frac12(2n-4)}} > 0", "n > 2"),
        (r"\lim_{x\to0} \frac{x}{x+a} = 0", "0 + a ≠ 0"),
    ],
)
def test_the_case_that_fails_is_excluded_in_so_many_words(findings, formula, condition):
    assert condition in findings(f"We have $${formula}$$")[-1].conditions


@pytest.mark.parametrize(
    "text",
    [
        r"$$\binom{2}{n}^2 > 0$$",
        r"$$\sum_{n=1}^N \sum_{i=2}^n x_i = N \sum_{i=2}^n x_i$$",
        r"$$\sum_{k=1}^n \frac{|k-a|}{k-a} = n$$",
        r"$$\lim_{x\to\infty} \frac{\ln(e^{-x})}{x} = 0$$",
        "<!-- proofs: assume $k > 2$ -->\n\n"
        r"$$\sum_{k=1}^n |k-2| x_k = \sum_{k=1}^n (k-2) x_k$$",
    ],
)
def test_neither_the_kernel_nor_the_judge_proves_it(findings, text):
    assert findings(text)[-1].verdict in ("open", "refuted")


def test_a_real_letter_may_stand_beside_matrices(findings):
    lead = "Let $B$ be an $n \\times n$ matrix.\n\n<!-- proofs: real $c$ -->\n\n"
    assert findings(lead + r"$$(c B')^{-1} = \frac1c (B^{-1})'$$")[-1].verdict == "proved"


def test_a_row_has_one_way_to_write_the_mean_of_a_product(findings):
    row = r"$E[(X - 1)(Y - 1)] - E(X - 1)(Y - 1) = 0$"
    assert findings(row)[-1].verdict != "proved"
    assert findings(r"$E[(X - 1)(Y - 1)] = E(X - 1)(Y - 1)$")[-1].verdict == "proved"
