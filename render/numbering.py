"""The author's equation numbers, and which equation a reference means."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from proofs.documents.document import Formula
from render.formulas.lines import Line
from render.model import Reference


class Numbering:
    """A line with a label and no number of its own gets the lowest number that is free."""

    def __init__(self, displays: Mapping[Formula, Sequence[Line]]) -> None:
        self.lines: dict[Formula, tuple[Line, ...]] = {}
        self._known: dict[str, list[tuple[int, Reference]]] = {}  # by number or label
        self._anchors: set[str] = set()
        taken = {line.number for lines in displays.values() for line in lines}
        self._free = (number for number in map(str, count(1)) if number not in taken)
        for formula, lines in displays.items():
            self.lines[formula] = tuple(self._enter(line, formula.span.start) for line in lines)

    def find(self, name: str, at: int) -> Reference | None:
        """Of several equations with one number, the last before this place in the file."""
        known = self._known.get(name, [])
        earlier = [entry for entry in known if entry[0] <= at] or known[:1]
        return earlier[-1][1] if earlier else None

    def _enter(self, line: Line, at: int) -> Line:
        if not (line.number or line.labels):
            return line
        number = line.number or next(self._free)
        stem = "eq-" + "".join(c if c.isascii() and c.isalnum() else "-" for c in number)
        anchor = stem if stem not in self._anchors else f"{stem}--{len(self._anchors)}"
        self._anchors.add(anchor)
        for name in (*number.split(", "), *line.labels):
            shown = number if name in line.labels else name
            self._known.setdefault(name, []).append((at, Reference(shown, anchor)))
        return replace(line, number=number, anchor=anchor)
