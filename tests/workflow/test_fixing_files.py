"""`--diff` and `--fix`."""

import json
import os
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from proofs import api
from proofs.cli import main
from proofs.documents.document import Formula
from proofs.documents.formats import read_document
from proofs.documents.source import Source
from proofs.judge.findings import Finding, Fix, Place, Verdict
from proofs.workflow.fixing import plan_fixes
from proofs.workflow.saving import Unwritable, rewrite

SLIP = "For real numbers $a$ and $b$,\n$$(a+b)^2 = a^2 - 2ab + b^2$$"


@pytest.fixture(autouse=True)
def in_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=[True, False])
def certain(request, monkeypatch):
    """Sets how sure the diagnosis is, which is not what these tests are about."""
    judge_note = api.judge_note

    def judged(*arguments):
        report = judge_note(*arguments)
        findings = (
            replace(f, fix=f.fix and replace(f.fix, certain=request.param)) for f in report.findings
        )
        return replace(report, findings=tuple(findings))

    monkeypatch.setattr(api, "judge_note", judged)
    return request.param


def finding_that_puts(new, old, name):
    """`old` is looked for in the first formula, as it reads after expansion."""
    blocks = read_document(Source.read(name)).blocks
    latex = next(block.latex for block in blocks if isinstance(block, Formula))
    span = latex.span(latex.text.index(old), latex.text.index(old) + len(old))
    fix = Fix("", "", ((span, new),), certain=True)
    return Finding(Place(span, span, span, "="), Verdict.REFUTED, "", fix=fix)


def fixed(name, text, old, new):
    Path(name).write_text(text)
    plan = plan_fixes([finding_that_puts(new, old, name)], only_certain=True)
    return plan.revisions[0].text if plan.revisions else plan.skipped[0][1]


def test_only_a_certain_fix_is_applied_and_the_report_is_of_the_new_text(certain, capsys):
    Path("a.md").write_text(SLIP)
    status = main(["verify", "--fix", "--format", "json", "a.md"])
    (step,) = json.loads(capsys.readouterr().out)["steps"]
    expected = (SLIP.replace("- 2", "+ 2"), 0, "proved") if certain else (SLIP, 1, "refuted")
    assert (Path("a.md").read_text(), status, step["verdict"]) == expected


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_diff_changes_nothing_and_git_can_apply_it(certain, line_end, capsys):
    note, text = Path("my note.md"), SLIP.replace("\n", line_end).encode()
    note.write_bytes(text)
    assert main(["verify", "--diff", "."]) == 1
    assert note.read_bytes() == text
    subprocess.run(["git", "apply"], input=capsys.readouterr().out.encode(), check=True)
    assert note.read_bytes() == text.replace(b"- 2", b"+ 2")


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        ("", "utf-8"),
        ("", "gbk"),
        *(("\ufeff", f"utf-{k}") for k in ("8", "16-le", "16-be", "32-be")),
    ],
)
def test_every_other_byte_stays(mark, encoding):
    text = mark + "样本均值的性质如下。 \r\n\r于是得到 $x = y$\t\n\n结束"
    Path("real.md").write_bytes(text.encode(encoding))
    Path("real.md").chmod(0o640)
    Path("a.md").symlink_to("real.md")
    (revision,) = plan_fixes([finding_that_puts("z", "y", "a.md")], only_certain=True).revisions
    rewrite(revision.source, revision.text)
    assert Path("real.md").read_bytes() == text.replace("y", "z").encode(encoding)
    assert Path("a.md").is_symlink()
    assert Path("real.md").stat().st_mode & 0o777 == 0o640
    assert sorted(os.listdir()) == ["a.md", "real.md"]


def test_new_text_is_escaped_as_the_old_is():
    assert fixed("a.md", r"\\(x\_i = y\\)", "y", r"\bar y_i") == r"\\(x\_i = \\bar y\_i\\)"
    notebook = json.dumps({"cells": [{"cell_type": "markdown", "source": [r"$\hat x = y$"]}]})
    (cell,) = json.loads(fixed("a.ipynb", notebook, r"\hat", r"\bar"))["cells"]
    assert cell["source"] == [r"$\bar x = y$"]


@pytest.mark.parametrize(
    ("text", "old"),
    [
        (r"\def\m{a+b} $\m = c$", "+"),
        (r"\def\m#1{#1 #1} $\m{a+b} = c$", "+"),
        ("$a %c\n+b$", "a  +"),
    ],
)
def test_what_is_not_literal_text_is_not_edited(text, old):
    assert "comes from a macro" in fixed("a.tex", text, old, "-")


def test_a_macros_argument_is_edited_in_place():
    assert fixed("a.tex", r"\def\m#1{(#1)} $\m{a+b}$", "+", "-") == r"\def\m#1{(#1)} $\m{a-b}$"


def test_the_start_of_a_line_is_edited_in_a_notebook_and_in_a_quotation():
    assert fixed("a.md", "> $$a\n> +b$$", "+", "-") == "> $$a\n> -b$$"
    notebook = json.dumps({"cells": [{"cell_type": "markdown", "source": ["$$a\n", "+b$$"]}]})
    assert fixed("a.ipynb", notebook, "+", "-") == notebook.replace("+", "-")


def test_a_letter_does_not_run_into_a_macro():
    assert fixed("a.tex", r"\def\n{n} $\n2$", "2", "x") == r"\def\n{n} $\n x$"


def test_a_repeated_fix_is_made_once_and_an_overlapping_one_is_skipped():
    Path("a.md").write_text("$a + b = c$")
    edits = [("-", "+"), ("-", "+"), ("ab", "a + b"), ("d", "c")]
    plan = plan_fixes([finding_that_puts(*edit, "a.md") for edit in edits], only_certain=True)
    assert plan.revisions[0].text == "$a - b = d$"
    assert [reason for _, reason in plan.skipped] == ["it overlaps another fix"]


def test_a_file_saved_meanwhile_is_left_alone():
    Path("a.md").write_text("old")
    source = Source.read("a.md")
    Path("a.md").write_text("newer")
    with pytest.raises(Unwritable, match="changed since"):
        rewrite(source, "fixed")
    assert Path("a.md").read_text() == "newer"


def test_a_failed_write_leaves_the_old_file_and_no_draft(monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    Path("a.md").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(Unwritable, match="No space"):
        rewrite(Source.read("a.md"), "fixed")
    assert (Path("a.md").read_text(), os.listdir()) == ("old", ["a.md"])
