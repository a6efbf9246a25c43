"""Fixtures that check a piece of a note, and that run the command line."""

import subprocess
import sys

import pytest

import derivations
from proofs.context.note import read_note
from proofs.documents.formats import read_document
from proofs.documents.source import Source
from proofs.judge.notes import judge_note

MODEL = "The model is $y_i = \\alpha + \\beta x_i + u_i$.\n\n"


def _findings(text, setting=None):
    document = read_document(Source("note.md", text))
    chosen = derivations.setting(setting) if setting else None
    report = judge_note(read_note(document, derivations.settings(), chosen))
    assert not [f.message for f in report.findings if "internal error" in f.message]
    return list(report.findings)


@pytest.fixture
def findings():
    """All the findings on a note's text."""
    return _findings


@pytest.fixture
def regression():
    """The findings on a formula, or on some text, under the simple-regression setting."""

    def check(text):
        return _findings(MODEL + (text if "$" in text else f"$${text}$$"), "simple-regression")[1:]

    return check


@pytest.fixture
def proofs_command(tmp_path):
    def run(*arguments, cwd=tmp_path):
        command = [sys.executable, "-m", "proofs", *map(str, arguments)]
        return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", check=False)

    return run
