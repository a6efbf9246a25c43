"""Numeric columns from a CSV file, as spreadsheets and people save it."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from proofs.documents.source import Source, Unreadable

type Rows = Any  # a csv reader, whose class has no public name

LARGEST_TABLE = 500_000_000  # bytes
LATEST_HEADER = 50  # lines
DELIMITERS = ",;\t| "


def _number_pattern(point: str, group: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{group} '\u00a0\u202f]\d{{3}})+)"
    return re.compile(rf"[-+−]?(?:{whole}(?:\{point}\d*)?|\{point}\d+)(?:[eE][-+]?\d+)?")


_STYLES = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}  # by decimal mark
_REMARK = re.compile(r"```|#(?!N/A$|[A-Z][A-Z/0_]*[!?]$)")  # but not a spreadsheet's #DIV/0!
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．＋－", "0123456789.+-")
_TOTALS = ("total", "totals", "sum", "grand total", "mean", "average", "合计", "总计")


def read_columns(path: str, names: Sequence[str]) -> list[list[float]]:
    """The named columns. Raises Unreadable, with the line, for a cell that is not a number."""
    text = Source.read(path, LARGEST_TABLE).text
    try:
        delimiter, rows, header = _find_header(text, names)
        places = [_place_of(name, header, rows.line_num) for name in names]
        lines, cells = _cells(rows, header, places)
    except csv.Error as error:
        raise Unreadable(f"is not a CSV file: {error}") from None
    numbers = _numbers(cells, delimiter, lambda k: (lines[k // len(names)], names[k % len(names)]))
    return [numbers[k :: len(names)] for k in range(len(names))]


def _reader(text: str, delimiter: str) -> Rows:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _key(cell: str) -> str:
    return " ".join(cell.casefold().split())


def _find_header(text: str, names: Sequence[str]) -> tuple[str, Rows, list[str]]:
    """The header is the first row that has all the names, under any usual delimiter."""
    widest: list[str] = []
    for delimiter in DELIMITERS:
        rows = _reader(text, delimiter)
        for _, row in zip(range(LATEST_HEADER), rows, strict=False):
            if set(map(_key, names)) <= set(map(_key, row)) and (
                delimiter != " " or len(widest) < 2
            ):
                return delimiter, rows, row
            if sum(map(bool, row)) > len(widest) and (delimiter != " " or len(widest) < 2):
                widest = [cell.strip() for cell in row if cell]
    missing = [name for name in names if _key(name) not in map(_key, widest)] or names
    seen = f"its columns seem to be: {', '.join(widest[:12])}" if widest else "it is empty"
    raise Unreadable(f"there is no column “{missing[0]}”; {seen}. Name them with --x and --y")


def _place_of(name: str, header: list[str], line: int) -> int:
    exact = [k for k, cell in enumerate(header) if cell.strip() == name]
    found = exact or [k for k, cell in enumerate(header) if _key(cell) == _key(name)]
    if len(found) > 1:
        raise Unreadable(f"{len(found)} columns are called “{name}”", line)
    return found[0]


def _cells(rows: Rows, header: list[str], places: list[int]) -> tuple[list[int], list[str]]:
    lines, cells = [], []
    for row in rows:
        if len(row) != len(header) or not row[0][:1].isdigit():
            if not "".join(row).strip() or _REMARK.match(row[0]) or row == header:
                continue
            if "".join(row[len(header) :]).strip():
                cause = "a decimal comma or a stray delimiter, perhaps"
                raise Unreadable(f"the row has more cells than the header: {cause}", rows.line_num)
            if _key(row[0]).rstrip(":") in _TOTALS:
                raise Unreadable(
                    f"the row “{row[0]}” is a summary, not data: remove it", rows.line_num
                )
            row += [""] * (len(header) - len(row))
        lines.append(rows.line_num)
        cells += [row[place] for place in places]
    return lines, cells


def _numbers(
    cells: list[str], delimiter: str, place: Callable[[int], tuple[int, str]]
) -> list[float]:
    """One decimal mark serves the whole file. If both fit and disagree, the file is ambiguous."""
    joined = "".join(cells)
    if delimiter != ";" and not set(joined) - set("0123456789.+-eE "):
        try:
            if all(map(math.isfinite, plain := list(map(float, cells)))):
                return plain
        except ValueError:
            pass  # the slow path names the cell
    marks = ".," if delimiter == ";" or "," in joined else "."
    readings = [list(_read_with(mark, cells)) for mark in marks]
    complete = [values for values in readings if len(values) == len(cells)]
    if not complete:
        bad = max(map(len, readings))
        line, name = place(bad)
        what = (
            f"holds “{cells[bad].strip()}”, which is not a number like the others"
            if cells[bad].strip()
            else "is empty"
        )
        raise Unreadable(f"column “{name}” {what}", line)
    for k, (first, second) in enumerate(zip(complete[0], complete[-1], strict=True)):
        if first != second:
            advice = "save the file with decimal points, commas between cells, and no digit groups"
            raise Unreadable(
                f"“{cells[k].strip()}” may be {first:g} or {second:g}: {advice}", place(k)[0]
            )
    return complete[0]


def _read_with(mark: str, cells: list[str]) -> Iterator[float]:
    """The values, as far as the first cell that does not fit."""
    for cell in (cell.strip().translate(_FULL_WIDTH) for cell in cells):
        if not _STYLES[mark].fullmatch(cell):
            return
        value = float(re.sub(rf"[^-+\deE{mark}]", "", cell.replace("−", "-")).replace(",", "."))
        if not math.isfinite(value):
            return
        yield value
