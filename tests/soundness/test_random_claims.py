"""A seeded slice of `python -m bench.soundness`, and checks that the oracle can see a fault."""

import ast
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

import bench.soundness
from bench.mutants import mutants
from bench.soundness.areas import AREAS
from bench.soundness.chance import errors
from bench.soundness.oracle import Point
from bench.soundness.points import numbers
from bench.soundness.trees import parse
from bench.soundness.trial import FAULTS, review, run
from bench.soundness.verifier import Answer, without_advice


@pytest.mark.parametrize("seed", range(len(AREAS)), ids=[area.name for area in AREAS])
def test_no_verdict_is_at_odds_with_the_oracle(seed):
    with without_advice():
        results = list(run(seed, claims_wanted=15))
    assert not [result for result in results if result.remark in FAULTS]
    assert "proved" in {result.verdict for result in results}


@pytest.mark.parametrize(
    ("claim", "verdict", "conditions", "remark"),
    [
        ("sqrt(a**2) == a", "proved", [], "false proof"),
        ("sqrt(a**2) == a", "proved", ["a >= 0"], ""),
        ("log(a**2) == 2*log(a)", "proved", [], "false proof"),
        ("Sum(x[i]**2, i, 2, n) + n > 1", "proved", [], "false proof"),
        ("Lim(log(exp(-t))/t + a, t, oo) == a", "proved", [], "false proof"),
        ("Sum(a, i, 1, n) == a", "stopped", [], "kernel alone"),
        ("Sum(a, i, 1, n) == n*a", "stopped", [], "evaluator alone"),
        ("Int(exp(-p*t), t, 0, oo) == 1/p", "refuted", [], "false refutation"),
        ("D(t**3, t) == 3*t**2", "refuted", [], "false refutation"),
        ("D(t**3, t) == 2*t**2", "refuted", [], ""),
    ],
)
def test_the_oracle_sees_a_wrong_verdict(claim, verdict, conditions, remark):
    points = (Point(numbers(Random(seed)), {}) for seed in range(100))
    answer = Answer(verdict, "", list(map(parse, conditions)))
    assert review(parse(claim), answer, points)[0] == remark


@pytest.mark.parametrize("assumption", ["none", "uncorrelated", "independent", "iid", "normal"])
def test_a_law_has_the_moments_that_are_assumed(assumption):
    first, second = errors(assumption, 2, Random(1))
    assert (first.mean(), (second**2).mean()) == (0, 1)
    assert assumption == "none" or (first * second).mean() == 0
    assert assumption != "normal" or (first**4).mean() == Fraction(3)


def test_the_oracle_imports_nothing_of_the_product():
    for path in Path(bench.soundness.__file__).parent.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
        names += [a.name for node in nodes if isinstance(node, ast.Import) for a in node.names]
        shared = {name.split(".")[0] for name in names} & {"proofs", "derivations", "sympy"}
        assert path.name == "verifier.py" or not shared


def test_every_listed_break_still_fits_the_kernel():
    assert all(mutant.source() for mutant in mutants())
