"""A change to a note as a unified diff, which `git apply` and `patch -p1` accept."""

import os
import re
from difflib import unified_diff
from pathlib import Path

from proofs.documents.source import Source
from proofs.report.as_text import Style, printable

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_ROLES = {"+": "good", "-": "error", "@": "note"}


def format_diff(source: Source, text: str, style: Style, for_terminal: bool) -> str:
    name = printable(Path(os.path.relpath(os.path.realpath(source.path))).as_posix())
    name += "\t" * (" " in name)  # this is how patch tells where such a name ends
    old, new = _LINE.findall(source.text), _LINE.findall(text)
    lines = unified_diff(old, new, f"a/{name}", f"b/{name}")
    if for_terminal:
        return "".join(_shown(line, style) for line in lines)
    ending = "\n\\ No newline at end of file\n"
    return "".join(line if line.endswith("\n") else line + ending for line in lines)


def _shown(line: str, style: Style) -> str:
    text = printable(line.rstrip("\r\n"))
    return (style.paint(text, _ROLES[line[0]]) if line[0] in _ROLES else text) + "\n"
