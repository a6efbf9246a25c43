"""The report depends on the notes alone."""

import json
from pathlib import Path

import proofs
from proofs.report.as_json import format_json

ROOT = Path(__file__).parents[2]
NOTES = ["docs/draft.md", "notes/01-coefficients.en.md", "notes/01-coefficients.zh.md"]


def test_on_no_hash_seed_number_of_workers_or_order(proofs_command, monkeypatch):
    reports = set()
    for seed, jobs, notes in ((0, 1, NOTES), (1, 2, NOTES[::-1]), (2, 3, [*NOTES[1:], *NOTES])):
        monkeypatch.setenv("PYTHONHASHSEED", str(seed))
        reports.add(proofs_command("verify", "--format=json", "-j", jobs, *notes, cwd=ROOT).stdout)
    (report,) = reports
    assert {step["path"] for step in json.loads(report)["steps"]} == set(NOTES)


def test_a_note_that_is_reached_twice_has_one_project(tmp_path, monkeypatch):
    (tmp_path / "course" / "week").mkdir(parents=True)
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "course" / "part.md").write_text("$1 = 1$")
    (tmp_path / "course" / "week" / "a.qmd").write_text("{{< include ../part.md >}}")
    monkeypatch.chdir(tmp_path / "elsewhere")
    paths = ["../course/week/a.qmd", "../course"]
    assert proofs.verify(*paths).problems == ()
    assert format_json(proofs.verify(*paths)) == format_json(proofs.verify(*paths[::-1]))
