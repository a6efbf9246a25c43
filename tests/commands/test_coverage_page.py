"""Each example in docs/coverage.md gets the verdict of its row, or else that of its heading."""

import re
from pathlib import Path

import pytest

import proofs

PAGE = (Path(__file__).parents[2] / "docs" / "coverage.md").read_text("utf-8")
ROW = re.compile(r"\|[^|]*\| `(?P<note>[^`]+)` \|(?: `(?P<verdict>\w+)` \|)?")


def examples():
    for section in PAGE.split("\n## ")[1:]:
        heading, *lines = section.splitlines()
        for line in (line for line in lines if line.startswith("|") and "$" in line):
            row = ROW.fullmatch(line)
            yield row["note"], row["verdict"] or heading.lower()


@pytest.mark.parametrize(("note", "verdict"), list(examples()))
def test_an_example_gets_its_verdict(tmp_path, note, verdict):
    (tmp_path / "note.md").write_text(note, "utf-8")
    last = proofs.verify(tmp_path / "note.md").findings[-1]
    assert last.verdict == verdict, last.message
    assert "internal error" not in last.message
