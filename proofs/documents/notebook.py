"""Jupyter notebooks: the Markdown cells, each character mapped to its place in the JSON file."""

import json
import re
from dataclasses import replace
from typing import Any

from proofs.documents.document import Document
from proofs.documents.limits import NOTEBOOK_LINES, NOTEBOOK_STRINGS, Tally
from proofs.documents.markdown import read_cells
from proofs.documents.project import Project
from proofs.documents.source import Excerpt, Source, Span, Unreadable, joined

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_ESCAPE = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.")
_JSON_ESCAPES = (("\\", "\\\\"), ('"', '\\"'), ("\n", "\\n"), ("\r", "\\r"), ("\t", "\\t"))


def read_notebook(project: Project) -> Document:
    text = project.note.text
    quotes = text.count('"') - text.count('\\"')
    project.tally.add(NOTEBOOK_STRINGS, quotes // 2, project.note.whole())
    try:
        cells = _outline(text)["cells"]
        starts = tuple(min(place for place, _ in cell.values()) for cell in cells)
        project.note = source = replace(project.note, cells=starts)
        shown = list(filter(None, (_strings_of(cell, source, project.tally) for cell in cells)))
    except json.JSONDecodeError as error:
        raise Unreadable(f"is not valid JSON: {error.msg}", error.lineno) from None
    except KeyError, TypeError, ValueError, AttributeError, RecursionError:
        raise Unreadable("is not a Jupyter notebook of format 4") from None
    for strings in shown:
        project.tally.add_text(Span(source, strings[0].start, strings[-1].end))
    return read_cells(project, (joined(map(_decoded, s)).unescaped(_JSON_ESCAPES) for s in shown))


def _outline(text: str) -> Any:
    """The JSON, with each string replaced by its place. A key gives its place and its value."""

    def keyed(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        return {_string_at(text, int(key)): (int(key), value) for key, value in pairs}

    json.loads(text)  # for its errors, which have the right line
    numbered = _STRING.sub(lambda string: f'"{string.start()}"', text)
    return {key: value for key, (_, value) in json.loads(numbered, object_pairs_hook=keyed).items()}


def _string_at(text: str, place: int) -> str:
    return str(json.JSONDecoder().raw_decode(text, place)[0])


def _strings_of(cell: dict[str, Any], source: Source, tally: Tally) -> list[Span]:
    """The lines of a cell that holds Markdown, each without its quotes."""
    kind = _string_at(source.text, int(cell["cell_type"][1]))
    if kind not in ("markdown", "raw"):
        return []
    place, lines = cell["source"]
    lines = [lines] if isinstance(lines, str) else lines
    tally.add(NOTEBOOK_LINES, len(lines), Span(source, place, place))
    strings = [_string(source, line) for line in lines]
    # Quarto keeps a notebook's front matter in a raw cell. Other raw cells are not Markdown.
    return [] if kind == "raw" and strings and not strings[0].text.startswith("---") else strings


def _string(source: Source, place: object) -> Span:
    string = _STRING.match(source.text, int(place)) if isinstance(place, str) else None
    if string is None:
        raise ValueError
    return Span(source, string.start() + 1, string.end() - 1)


def _decoded(string: Span) -> Excerpt:
    written = string.source.excerpt().cut(string.start, string.end)
    return written.rewritten(_ESCAPE, lambda escape: str(json.loads(f'"{escape[0]}"')))
