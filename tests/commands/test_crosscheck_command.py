"""`proofs crosscheck`."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

import derivations
import proofs
from proofs.numeric.crosscheck import run_crosscheck


def test_every_closed_form_and_interval_passes():
    outcome = proofs.crosscheck()
    assert outcome.passed
    names = {check.name for check in outcome.checks}
    assert {"slope", "slope variance", "expected ssr", "coverage: prediction interval"} <= names


@pytest.mark.parametrize(
    "name",
    ["slope", "intercept_variance", "coefficient_covariance", "expected_ssr", "mean_interval"],
)
def test_a_wrong_closed_form_fails(name):
    results = derivations.results("simple-regression")
    *steps, last = results[name].steps
    results[name] = replace(results[name], steps=(*steps, replace(last, rhs=last.rhs * 9 / 10)))
    assert not run_crosscheck(results, None, None).passed


def test_estimates_agree_with_exact_arithmetic_on_badly_scaled_data(tmp_path, proofs_command):
    xs = [1_700_000_000 + 60 * k for k in range(8)]
    ys = [Fraction(value, 10) for value in (31, 47, 40, 62, 58, 71, 90, 83)]
    (tmp_path / "d.csv").write_text(
        "time,load\n" + "".join(f"{x},{float(y)}\n" for x, y in zip(xs, ys, strict=True))
    )
    done = proofs_command(
        "crosscheck", "--data", "d.csv", "--x", "Time", "--y", "load", "--format", "json"
    )
    x_bar, y_bar = Fraction(sum(xs), 8), sum(ys) / 8
    spread = sum((x - x_bar) ** 2 for x in xs)
    slope = sum((x - x_bar) * y for x, y in zip(xs, ys, strict=True)) / spread
    squares = sum((y - y_bar - slope * (x - x_bar)) ** 2 for x, y in zip(xs, ys, strict=True))
    report = json.loads(done.stdout)
    assert done.returncode == 0
    assert report["slope"] == pytest.approx(float(slope), rel=1e-12)
    assert report["intercept"] == pytest.approx(float(y_bar - slope * x_bar), rel=1e-12)
    assert report["slope_standard_error"] == pytest.approx(
        float(squares / 6 / spread) ** 0.5, rel=1e-8
    )


def test_a_perfect_fit_and_a_constant_outcome():
    assert proofs.crosscheck([1, 2, 3], [2, 4, 6]).passed
    assert proofs.crosscheck([1, 2, 3], [5, 5, 5]).fit.r_squared is None


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("x,y\n1,2\n1,3\n1,5\n", "x is constant"),
        ("x,y\n1,2\n2,3\n", "n = 2"),
        ("x,y\n1,2\n2,n/a\n3,4\n", "d.csv:3: column “y” holds “n/a”"),
        ("x,y\n1,2\n2,\n3,4\n", "d.csv:3: column “y” is empty"),
        ("x,y\n1,2\n2,inf\n3,4\n", "d.csv:3"),
        ("a,b\n1,2\n", "no column “x”"),
    ],
)
def test_unusable_data_names_its_cause(tmp_path, proofs_command, table, message):
    (tmp_path / "d.csv").write_text(table)
    done = proofs_command("crosscheck", "--data", "d.csv")
    assert done.returncode == 2 and message in done.stderr
