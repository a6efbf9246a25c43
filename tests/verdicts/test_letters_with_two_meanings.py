"""Letters that a note uses in two ways, declares for itself, or defines in a circle."""

import pytest
from sympy import symbols

from proofs.claims.facts import Definition
from proofs.claims.knowledge import Facts
from proofs.context.foundations import CIRCULAR, unfounded, without_circles

SCALAR = r"The model is $Y_i = \beta X_i + U_i$. "
ROWS = r"\sum_{i=1}^n \mathbf{X}_i"


def test_a_scalar_model_does_not_refute_a_step_in_vectors(findings):
    step = rf"$${ROWS} Y_i = {ROWS}\mathbf{{X}}_i'\boldsymbol\beta + {ROWS} U_i$$"
    assert findings(SCALAR + "\n\nIn vectors, we have\n" + step)[-1].verdict == "open"


def test_a_scalar_model_leaves_other_slips_in_vectors_refuted(findings):
    step = r"$(\mathbf{A}\mathbf{B})^{-1} = \mathbf{A}^{-1}\mathbf{B}^{-1}$"
    assert findings(SCALAR + "For matrices, " + step)[-1].verdict == "refuted"


@pytest.mark.parametrize("keyword", ["real", "fixed", "random"])
def test_a_declared_letter_is_no_estimate(regression, keyword):
    (finding,) = regression(f"<!-- proofs: {keyword} $b$ -->\n$b = \\hat\\beta$")
    assert finding.verdict != "proved"


def test_a_declared_letter_is_arbitrary(regression):
    step = r"$\sum (y_i - \hat\alpha - b x_i) = 0$"
    assert regression(step)[-1].verdict == "proved"
    assert regression("<!-- proofs: real $b$ -->\n" + step)[-1].verdict == "refuted"


def test_a_circle_loses_its_first_definition_only():
    a, b, c, d = symbols("a b c d")
    circle = [Definition(d, a), Definition(a, b), Definition(b, c), Definition(c, a)]
    assert unfounded(circle) == {a: CIRCULAR}
    assert unfounded(circle[:-1]) == {}
    assert without_circles(circle[2:], Facts(circle[:2])) == circle[3:]
