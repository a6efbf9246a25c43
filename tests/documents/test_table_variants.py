"""One table, as people and spreadsheets save it."""

import pytest

from proofs.documents.source import Unreadable
from proofs.documents.table import read_columns


@pytest.mark.parametrize(
    "data",
    [
        b"x,y\n1.5,1200.25\n2,-3\n",
        b"Results\r\n\r\nx;y\r\n1,5;1.200,25\r\n2;-3\r\n;\r\n",
        "X\tY\n1.5\t1,200.25\n2\t−3\n".encode("utf-16"),
        "x,y\n# by hand\n１．５,1200.25\n2,－3\n".encode(),
        b"```csv\nx,y\n1.5,1200.25\n2,-3\n```\n",
    ],
)
def test_the_same_numbers_are_read(tmp_path, data):
    (tmp_path / "a.csv").write_bytes(data)
    assert read_columns(str(tmp_path / "a.csv"), ["x", "y"]) == [[1.5, 2], [1200.25, -3]]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("n/a;2", "not a number"),
        ("1.234;2", "may be"),
        ("#N/A;2", "not a number"),
        ("#DIV/0!;2", "not a number"),
    ],
)
def test_a_doubtful_cell_is_named(tmp_path, row, cause):
    (tmp_path / "a.csv").write_text(f"x;y\n1;1\n{row}\n")
    with pytest.raises(Unreadable, match=cause) as refusal:
        read_columns(str(tmp_path / "a.csv"), ["x", "y"])
    assert refusal.value.line == 3
