"""A formula or a sentence past a limit of the reader costs only itself."""

import pytest

from proofs.context.foundations import LONGEST_CHAIN
from proofs.context.statements import LONGEST_SENTENCE

AFTER = "\n\nSo $3 = 4$."
REFUSED = {
    "stacked notes": "1" + r"\overset{a}{" * 1000 + "+" + "}" * 1000 + "1",
    "primes": "x" + "'" * 5000,
    "factorials": "3" + "!" * 5000,
    "scripts": "x" + "_1!" * 5000,
    "roots": r"\sqrt{" * 2000 + "1" + "}" * 2000,
    "terms": "x" + "+x" * 9000,
    "factors": "xy " * 6000,
    "bars": "a|b|" * 4000,
    "signs": "x" + "=x" * 9000,
    "statements": "x=1," * 4000 + "x",
    "rows": "x" + r"\\+x" * 4000,
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_formula_is_refused(findings, name):
    refused, other = findings(f"$${REFUSED[name]} = 1$$" + AFTER)
    assert (refused.verdict, other.verdict) == ("open", "refuted")
    assert "past the limit" in refused.message


@pytest.mark.parametrize(
    "formula", ["1" + "+1" * 400 + "= 401", "2" + "= 2" * 500, r"1 \overset{a}{=} 1"]
)
def test_a_long_formula_within_the_limits_is_read(findings, formula):
    assert {finding.verdict for finding in findings(f"$${formula}$$")} == {"proved"}


@pytest.mark.parametrize("order", [list, reversed])
@pytest.mark.parametrize(("count", "verdict"), [(LONGEST_CHAIN, "proved"), (400, "open")])
def test_chained_definitions(findings, order, count, verdict):
    lines = (f"Let $a_{{{k + 1}}} = a_{{{k}}} + 1$.\n\n" for k in order(range(count)))
    *_, last, other = findings("".join(lines) + f"Then $a_{{{count}}} - a_0 = {count}$." + AFTER)
    assert (last.verdict, other.verdict) == (verdict, "refuted")
    assert ("past the limit" in last.message) == (verdict == "open")


def test_a_condition_cut_from_its_formula_raises_no_alarm(findings):
    cut, other = findings("a " * (LONGEST_SENTENCE // 2 - 2) + "if  $n + 1 = 4$." + AFTER)
    assert (cut.verdict, other.verdict) == ("open", "refuted")
    assert "past the limit" in cut.message


@pytest.mark.parametrize("words", [" " * 1000, "if the word $x$ ", "errors are independent "])
def test_a_paragraph_with_no_end_leaves_the_rest_checked(findings, words):
    assert findings("So " + words * 1000 + AFTER)[-1].verdict == "refuted"


def test_a_tower_of_powers_is_no_size(findings):
    (finding,) = findings(r"Let $A$ be a $2 \times 9^{9^{9}}$ matrix. Then $(A'A)' = A'A$.")
    assert finding.verdict == "proved"
