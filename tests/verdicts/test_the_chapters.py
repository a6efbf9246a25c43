"""The chapters in notes/, and the results in derivations/."""

import random
import re
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest

import derivations
import proofs
from proofs import api
from proofs.claims.terms import StudentT
from proofs.diagnose.lessons import lesson
from proofs.diagnose.search import proof_of
from proofs.diagnose.slips import slips
from proofs.documents.document import Formula
from proofs.judge.notes import judged
from proofs.judge.verdicts import Judge
from proofs.kernel import Prover
from proofs.numeric.distributions import cdf, quantile

NOTES = Path(__file__).parents[2] / "notes"
CHAPTERS = sorted(NOTES.glob("*.md"))
each_chapter = pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.name)


@pytest.mark.parametrize(
    "result", api.built_in_results(), ids=lambda r: f"{r.setting.name}/{r.name}"
)
def test_built_in_result(result):
    proofs.assert_proved(result)


@each_chapter
def test_chapter_passes_strictly_and_assumes_no_result(chapter):
    report = proofs.verify(chapter)
    assert report.exit_status(strict=True) == 0
    assert not any(finding.waived for finding in report.findings)
    assumed = [
        f.place.lhs.text
        for f in report.findings
        if f.verdict == "given" and not f.message.startswith("defines")
    ]
    assert [text for text in assumed if re.search(r"\\hat|SSR", text)] == []
    assert chapter.read_text("utf-8").count("proofs:") <= 1  # a setting, and nothing else


@pytest.mark.parametrize("chinese", sorted(NOTES.glob("*.zh.md")), ids=lambda path: path.name)
def test_both_languages_have_the_same_formulas(chinese):
    def formulas(path):
        blocks = api.load_note(str(path), None).document.blocks
        return [(block.display, block.latex.text) for block in blocks if isinstance(block, Formula)]

    english = chinese.with_name(chinese.name.replace(".zh.", ".en."))
    own, other = formulas(english), formulas(chinese)
    assert [text for display, text in own if display] == [
        text for display, text in other if display
    ]
    assert sorted(own) == sorted(other)  # inline ones may change places within a sentence


@each_chapter
def test_each_proved_equality_is_refuted_once_it_is_made_wrong(chapter):
    note = api.load_note(str(chapter), None)
    judge, source, survivors = Judge(note.steps), note.document.source, []
    tried = doubted = 0
    for number, (step, finding) in enumerate(judged(note, judge).items()):
        if finding.verdict != "proved" or step.link.relation != "=":
            continue
        wrong = [slip.text for slip in islice(slips(step, judge.bench.examiner), 4)]
        text, span = (
            random.Random(number).choice(wrong or [f"{step.link.right.text} + 1"]),
            step.link.right.span,
        )
        spoiled = replace(source, text=source.text[: span.start] + text + source.text[span.end :])
        again = api.load_note(spoiled, None)
        twin = again.steps[number]
        found = judged(again, Judge(again.steps), {twin.link.statement})[twin]
        tried += 1
        # A matrix set against 1 may mean a matrix of ones, and a condition may rescue a step.
        is_shown = found.counterexample or "the shapes do not fit" in found.message
        is_doubted = found.verdict == "open" and is_shown and "multiple" in chapter.name
        doubted += bool(is_doubted)
        survivors += [(span.line, text)] * (found.verdict != "refuted" and not is_doubted)
    assert tried > 40
    assert not survivors, survivors
    assert doubted < tried / 5


def test_the_reader_agrees_with_the_chains_written_in_sympy():
    """Each numbered equation of the first chapter ends where its result does."""
    note = api.load_note(str(NOTES / "01-coefficients.en.md"), None)
    tagged = {}
    for step in note.steps:
        if tag := re.search(r"\\tag\{(\d+)\}", step.link.statement.formula.latex.text):
            tagged.setdefault(int(tag[1]), []).append(step)
    results = derivations.results("simple-regression").values()
    numbered = [(int(tag[1]), r) for r in results if (tag := re.match(r"\((\d+)\)", r.title))]
    assert set(tagged) == {number for number, _ in numbered} == set(range(20))
    prover = Prover()
    for number, result in numbered:
        ends = [(step.readings[0].claim.rhs, step.facts) for step in tagged[number]]
        same = (proofs.Claim(end, proofs.Relation.EQUAL, result.closed_form) for end, _ in ends)
        assert any(proof_of(claim, result.facts, prover) for claim in same), result.name


@pytest.mark.parametrize("chapter", sorted(NOTES.glob("02-*.md")), ids=lambda path: path.name)
def test_the_table_of_the_two_t_rule(chapter):
    rows = re.findall(
        r"^\| (\d+) \| ([\d.]+) \| ([\d.]+)% \|$", chapter.read_text("utf-8"), re.MULTILINE
    )
    assert ("21", "2.080", "5.9") in rows
    for degrees, critical, level in rows:
        law = StudentT(), (float(degrees),)
        assert f"{quantile(*law, 0.975):.3f}" == critical
        assert f"{200 * cdf(*law, -2):.1f}" == level


def test_every_lesson_has_lines_and_every_line_is_true():
    prover, results = Prover(), derivations.results("simple-regression")
    for name in (
        "centred_products",
        "expected_ssr",
        "slope_variance",
        "t_statistic",
        "cauchy_schwarz",
        "slope_interval",
    ):
        result = results[name]
        lines = lesson(result.statement, result.facts, prover).lines
        assert lines, name
        chains = [replace(result, steps=(line.claim,)) for line in lines]
        proofs.assert_proved(*chains)
