"""`proofs explain`."""

import pytest

import proofs
from proofs.claims.printing import as_text
from proofs.claims.wording import describe_all

NOTE = r"""<!-- proofs: setting simple-regression -->
Take $y_i = \alpha + \beta x_i + u_i$.
$$\sum (x_i - \bar x)(y_i - \bar y) = \sum x_i (y_i - \bar y)$$
$$E(SSR) = (n - 2)\sigma^2$$
$$Var(\hat\beta) = \sigma^2 / \sum (x_i - \bar x)^2$$
$$\hat\alpha = \bar y + \hat\beta \bar x$$
Define $v = \frac{1}{n - 2}\sum \hat u_i^2$.
"""


@pytest.fixture
def note(tmp_path):
    (tmp_path / "a.md").write_text(NOTE)
    return tmp_path / "a.md"


def test_why_one_factor_needs_no_centring(note):
    (found,) = proofs.explain(note, 3)
    assert [as_text(line.claim) for line in found.lesson.lines] == [
        "Σ(xᵢ − x̄)(yᵢ − ȳ) = Σxᵢ(yᵢ − ȳ) − x̄Σ(yᵢ − ȳ)",
        "Σ(yᵢ − ȳ) = Σyᵢ − nȳ",
        "Σyᵢ − nȳ = 0",
    ]
    assert describe_all(found.needs) == ("ȳ is the sample mean",)


@pytest.mark.parametrize("line", [4, 7])
def test_why_n_minus_two(note, line):
    (found,) = proofs.explain(note, line)
    assert any(as_text(one.claim).endswith("= nσ² − σ² − σ²") for one in found.lesson.lines)
    assert "That leaves n − 2" in found.lesson.remark


def test_the_variance_of_the_slope_needs_no_normality(note):
    (found,) = proofs.explain(note, 5)
    assert "the uᵢ are uncorrelated" in describe_all(found.needs)
    assert {"the uᵢ are jointly normal", "E(uᵢ) = 0"} <= set(describe_all(found.spare))
    assert found.conditions == ("Σ(xᵢ − x̄)² ≠ 0",)


def test_a_counterexample_is_worked_out(note, proofs_command):
    done = proofs_command("explain", "a.md:6")
    assert done.returncode == 1
    assert all(f"\n  {name} = " in done.stdout for name in ("x̄", "ȳ", "β̂", "α̂"))
    assert r"\hat\alpha = \bar y - \hat\beta \bar x" in done.stdout


@pytest.mark.parametrize(
    ("place", "message"),
    [
        ("a.md", "has no line number"),
        ("a.md:1", "the nearest is on line 2"),
        ("b.md:1", "cannot be opened"),
    ],
)
def test_a_bad_place_is_named(note, proofs_command, place, message):
    done = proofs_command("explain", place)
    assert done.returncode == 2 and message in done.stderr
