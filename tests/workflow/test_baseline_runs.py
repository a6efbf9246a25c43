"""A baseline lets old findings pass, and nothing else."""

import json
from pathlib import Path

import pytest

from proofs.cli import main

RIGHT, WRONG, OTHER = "$2 + 2 = 4$", "$2 + 3 = 6$", "$3 + 3 = 6$"


@pytest.fixture(autouse=True)
def recorded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(RIGHT, WRONG, OTHER)
    assert main(["verify", ".", "--write-baseline", "base.json"]) == 0


def write(*paragraphs, name="a.md"):
    Path(name).write_text("\n\n".join(paragraphs))


def status(*options):
    return main(["verify", ".", "--baseline", "base.json", *options])


@pytest.mark.parametrize(
    "paragraphs",
    [
        (RIGHT, WRONG, OTHER),
        ("# New title", OTHER, "More words.", "$2+3=6$", RIGHT),
        (RIGHT, "$2 + 3 = 5$", OTHER),
        (WRONG, OTHER),
        ("$2 + 5 = 7$", WRONG, OTHER),
    ],
    ids=["unchanged", "moved", "mended", "deleted", "rewritten"],
)
def test_what_is_no_worse_passes(paragraphs):
    write(*paragraphs)
    assert status("--strict") == 0


@pytest.mark.parametrize("new", ["$1 + 1 = 3$", WRONG])
def test_a_new_finding_fails_and_is_the_only_one_shown(new, capsys):
    write(RIGHT, WRONG, OTHER, new)
    assert status() == 1
    assert capsys.readouterr().out.count("error[refuted]") == 1


def test_a_proved_step_that_is_edited_into_an_open_one_fails(capsys):
    write(r"$2 + \unknown = 4$", WRONG, OTHER)
    assert status() == 1
    assert "error[regressed]" in capsys.readouterr().out


def test_a_proof_that_is_lost_through_a_change_elsewhere_fails():
    write(r"\def\two{2}", r"$\two + 2 = 4$", OTHER)
    main(["verify", ".", "--write-baseline", "base.json"])
    write(r"$\two + 2 = 4$", OTHER)
    assert (main(["verify", "."]), status()) == (0, 1)


def test_a_proof_that_is_lost_to_unreadable_text_fails():
    write(RIGHT, WRONG, "$$3 + 3 = 6")
    assert status() == 1


def test_it_follows_a_renamed_note_but_not_a_copy():
    Path("a.md").rename("b.md")
    assert status() == 0
    write(RIGHT, WRONG, OTHER)
    assert status() == 1


def test_it_works_from_another_folder(monkeypatch):
    Path("sub").mkdir()
    monkeypatch.chdir("sub")
    assert main(["verify", "../a.md", "--baseline", "../base.json"]) == 0


def test_recording_one_note_keeps_the_others():
    write(WRONG, name="b.md")
    main(["verify", "b.md", "--write-baseline", "base.json"])
    assert list(json.loads(Path("base.json").read_text())["notes"]) == ["a.md", "b.md"]


@pytest.mark.parametrize(
    ("text", "cause"), [("{", "not valid JSON"), ("[]", "not a baseline"), ('{"version": 9}', "9")]
)
def test_a_bad_baseline_is_refused_and_not_overwritten(text, cause, capsys):
    Path("base.json").write_text(text)
    assert status() == main(["verify", ".", "--write-baseline", "base.json"]) == 2
    assert cause in capsys.readouterr().err
    assert Path("base.json").read_text() == text
