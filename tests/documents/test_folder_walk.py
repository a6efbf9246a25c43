"""Which files a folder stands for."""

import os
from pathlib import Path

import pytest

import proofs
from proofs.documents.walk import notes_under


@pytest.fixture
def tree(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def make(files):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text)

    return make


def walked(path):
    return [Path(note).as_posix() for note in notes_under(path)]


def test_ignore_rules_are_gits(tree):
    notes = "a.md old.md a.py out/a.md sub/old.md sub/x.tex sub/deep/x.tex .hidden/a.md _site/a.md"
    tree(dict.fromkeys(notes.split(), ""))
    tree({".gitignore": "old.md\nout/\n!\n", "sub/.gitignore": "!old.md\n/x.tex\n"})
    assert walked(".") == ["a.md", "sub/old.md", "sub/deep/x.tex"]


def test_rules_above_the_folder_hold_unless_they_leave_out_the_folder_itself(tree):
    tree({"proofs.toml": "exclude = ['drafts/', 'notes/b*']"})
    tree(dict.fromkeys(["drafts/a.md", "notes/a.md", "notes/b.md"], ""))
    assert walked(".") == walked("notes") == ["notes/a.md"]
    assert walked("drafts") == ["drafts/a.md"]
    assert walked("notes/b.md") == ["notes/b.md"]


def test_pipes_and_looping_links_are_passed_over(tree):
    tree({"a.md": ""})
    os.mkfifo("pipe.md")
    Path("loop").symlink_to(".")
    Path("self.md").symlink_to("self.md")
    assert walked(".") == ["a.md"]


def test_an_included_file_is_reported_once_and_in_its_gravest_context(tree):
    main = r"\documentclass{article}\def\k{%d}\begin{document}\input{part}\input{part}"
    tree({"a.tex": main % 2, "b.tex": main % 3, "part.tex": r"$1 + 1 = \k$"})
    for paths in (["."], ["part.tex", "b.tex", "./a.tex"]):
        (finding,) = proofs.verify(*paths).findings
        assert (finding.place.sign.source.path, finding.verdict) == ("part.tex", "refuted")


def test_files_that_include_each_other_are_still_checked(tree):
    tree({"a.tex": r"$1 = 1$ \input{b}", "b.tex": r"$2 = 2$ \input{a}"})
    report = proofs.verify(".")
    assert (len(report.findings), report.exit_status()) == (2, 2)


def test_what_is_configured_for_an_included_file_holds_there(tree):
    part = "[[notes]]\npath = 'part.tex'\ndeclare = ['define $k = 2$']\n"
    tree({"proofs.toml": part + "waive = [{ line = 3, reason = 'a joke' }]"})
    tree({"main.tex": r"\input{part}", "part.tex": "$k + k = 4$\n\n$2 + 2 = 5$"})
    findings = proofs.verify(".").findings
    assert [(f.verdict, f.waived) for f in findings] == [("proved", ""), ("refuted", "a joke")]
