"""`proofs verify`, as a user or a CI job runs it."""

import json
import os
import sys
from pathlib import Path

import pytest

import proofs
from proofs.report.as_text import Style, display_width, format_text

ROOT = Path(__file__).parents[2]
RIGHT, WRONG = "$$1 + 1 = 2$$\n", "$$1 + 1 = 3$$\n"
LOOSE = "$$Var(A + B) = Var(A) + Var(B)$$\n"


@pytest.mark.parametrize(
    ("text", "plain", "strict"),
    [
        (RIGHT, 0, 0),
        (WRONG, 1, 1),
        (LOOSE, 0, 1),
        ("$$(a + b = a$$", 0, 1),
        ("No formula here.", 2, 2),
        (f"<!-- proofs: waive it is an exercise -->\n{WRONG}", 0, 0),
        (f"<!-- proofs: waive no longer true -->\n{RIGHT}", 0, 1),
        (f"<!-- proofs: waive -->\n{WRONG}", 2, 2),
        (f"<!-- proofs: setting cubic -->\n{RIGHT}", 2, 2),
    ],
)
def test_exit_status(tmp_path, text, plain, strict):
    (tmp_path / "a.md").write_text(text)
    report = proofs.verify(tmp_path / "a.md")
    assert (report.exit_status(), report.exit_status(strict=True)) == (plain, strict)


def test_json_report(tmp_path, proofs_command):
    (tmp_path / "a.md").write_text(
        "Intro\n\n$$\\sum (x_i - \\bar x)^2\n  = \\sum x_i^2 - \\bar x^2$$\n"
    )
    done = proofs_command("verify", "--format", "json", "missing.md", "a.md")
    report = json.loads(done.stdout)
    (step,), (problem,) = report["steps"], report["problems"]
    assert (done.returncode, report["version"], problem["path"]) == (2, 1, "missing.md")
    assert [step[key] for key in ("path", "line", "column", "start_line", "end_line")] == [
        "a.md",
        4,
        3,
        3,
        4,
    ]
    assert (step["verdict"], step["relation"], step["counterexample"]["n"]) == ("refuted", "=", "2")
    assert step["fix"] == r"\sum (x_i - \bar x)^2 = \sum x_i^2 - n\bar x^2"


def test_with_no_path_it_checks_the_built_in_results_and_the_notes_folder(tmp_path, proofs_command):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "a.md").write_text(RIGHT)
    (tmp_path / "elsewhere.md").write_text(WRONG)
    done = proofs_command("verify", "--strict", "--format", "json")
    paths = {step["path"] for step in json.loads(done.stdout)["steps"]}
    assert done.returncode == 0
    assert {"simple-regression/expected_ssr", os.path.join("notes", "a.md")} <= paths


def test_the_underline_sits_under_the_sign_on_a_line_of_chinese(tmp_path):
    (tmp_path / "a.md").write_text("显然，两数之和 $1 + 1 = 3$。\n", "utf-8")
    _, line, under, *_ = format_text(proofs.verify(tmp_path / "a.md"), Style()).splitlines()
    assert under.index("^") == display_width(line[: line.index("=")])


def test_a_note_cannot_steer_the_terminal_or_supply_a_module(tmp_path, proofs_command):
    (tmp_path / "a.md").write_text("\x1b[2J $1 + 1 = 3$\n")
    (tmp_path / "sympy.py").write_text("raise SystemExit(99)")
    done = proofs_command("verify", "a.md")
    assert done.returncode == 1
    assert "\x1b" not in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_colour_on_a_terminal(tmp_path, monkeypatch):
    import pty

    (tmp_path / "a.md").write_text(WRONG)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    seen = []

    def read(descriptor):
        seen.append(os.read(descriptor, 4096))
        return seen[-1]

    pty.spawn([sys.executable, "-m", "proofs", "verify", str(tmp_path / "a.md")], read)
    assert b"\x1b[1;31merror[refuted]" in b"".join(seen)


def test_stored_declarations_and_configuration_still_open():
    """Files in tests/stored are as users wrote them for format version 1. Never edit them."""
    report = proofs.verify(ROOT / "tests" / "stored")
    assert report.exit_status(strict=True) == 0
    assert (report.counts["proved"], sum(bool(f.waived) for f in report.findings)) == (5, 2)


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("settings = 'x'", "`settings` is not a key"),
        ("declare = 'fixed $c$'", "must be a list"),
        ('declare = ["real $\\mu$"]', "single quotes"),
        ("[[notes]]\nsetting = 'simple-regression'", "needs a `path`"),
        ("declare = ['constant $c$']", "must start with one of"),
    ],
)
def test_bad_configuration_is_named(tmp_path, toml, message):
    (tmp_path / "proofs.toml").write_text(toml)
    (tmp_path / "a.md").write_text(RIGHT)
    (problem,) = proofs.verify(tmp_path / "a.md").problems
    assert problem.fatal and problem.path.endswith("proofs.toml") and message in problem.message
