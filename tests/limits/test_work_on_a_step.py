"""A step that would take too long is left open with the reason, and costs the others nothing."""

import pytest

from proofs.claims import work
from proofs.judge import verdicts

LETTERS = "+".join("abcdfghjklmpqrstuvwxyz")
SETTING = "<!-- proofs: setting simple-regression -->\nTake $y_i = \\alpha + \\beta x_i + u_i$.\n\n"
AFTER = "\n\n# Next\n\n$$(w + 1)^2 = w^2 + 2w + 1$$"
TOO_MUCH = {
    "tower": r"$$9^{9^{9^9}} = 9^{9^{9^9}} + 1$$",
    "power": r"$$(x + 1)^{10^{100}} = x^{10^{100}} + 1$$",
    "factorial": r"$$(10^{12})! = 10^{12} (10^{12} - 1)!$$",
    "binomial": r"$$\binom{10^9}{10^8} = 4$$",
    "sum": r"$$\sum_{i=1}^{10^{12}} x_i = 3$$",
    "nested sums": r"$$\sum_{i=1}^{1999}\sum_{j=1}^{1999} \frac{1}{i + j} = 3$$",
    "nested products": r"$$\prod_{i=1}^{1999}\prod_{j=1}^{1999} (x + i + j) = 3$$",
    "product of powers": r"$$\prod_{i=1}^{1999} (x + i)^{1000} = 3$$",
    "400th power": f"$$({LETTERS})^{{400}} = ({LETTERS})^{{200}} ({LETTERS})^{{200}}$$",
    "nested squares": "$$" + "(" * 25 + "x" + "+1)^2" * 25 + " = 1$$",
    "60th moment": SETTING + r"$$E(\bar u^{60}) = \sigma^{60}$$",
    "variance of a power": SETTING + r"$$Var(\hat\sigma^{30}) = 1$$",
    "quantile": r"$$t_{10^{12}, 0.975} = 1.96$$",
    "matrix": "Let $A$ and $B$ be $100000 \\times 100000$ matrices.\n\n$$AB = BA$$",
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_a_step_past_a_limit_says_so(findings, name):
    *_, step, other = findings(TOO_MUCH[name] + AFTER)
    assert step.verdict == ("tested" if name == "400th power" else "open")
    assert "past the limit" in step.message
    assert other.verdict == "proved"


@pytest.mark.parametrize("formula", ["9^{9000} = 8^{9001}", "2999! = 3"])
def test_a_huge_side_is_shown_rounded(findings, formula):
    (finding,) = findings(f"$${formula}$$")
    assert finding.verdict == "refuted"
    assert finding.counterexample.lhs.startswith("about ")
    assert len(finding.counterexample.lhs) < 40


@pytest.mark.parametrize("allowed", [0, 30, 100, 200, 400, 10_000])
def test_work_that_is_cut_short_refutes_no_right_step(findings, monkeypatch, allowed):
    monkeypatch.setattr(verdicts, "FOR_A_VERDICT", allowed)
    (finding,) = findings(r"$$\log 8 = 3$$")  # it fails, and only a later trial finds base 2
    assert finding.verdict == "open"
    assert allowed or finding.message == work.PAST_THE_LIMIT


def test_a_refutation_stands_without_its_advice(regression, monkeypatch):
    step = r"\sum (x_i - \bar x)^2 = \sum x_i^2 - \bar x^2"
    assert regression(step)[0].fix
    monkeypatch.setattr(work, "FOR_ADVICE", 0)
    (finding,) = regression(step)
    assert (finding.verdict, finding.fix) == ("refuted", None)
    assert finding.counterexample
