"""How much of a note is read. Each limit counts work, so that no refusal depends on a clock.

docs/limits.md has the same figures.
"""

import re
from collections import Counter
from typing import NamedTuple

from proofs.documents.source import LINE_END, Span, Unreadable

LONGEST_FORMULA = 20_000  # characters
LONGEST_SETTINGS = 200_000  # characters of YAML or TOML
DEEPEST_MACRO = 60
DEEPEST_INCLUDE = 30
DEEPEST_DIRECTIVE = 20
EMBEDDED_DATA = re.compile(r";base64,[A-Za-z0-9+/=]+")  # a picture, as a rule


class Total(NamedTuple):
    """A limit on one note, with all that it includes."""

    most: int
    refusal: str


TEXT = Total(5_000_000, "the note passes the limit of {} characters")
NOTEBOOK_LINES = Total(50_000, "the notebook passes the limit of {} lines of Markdown")
LINES = Total(100_000, "the note passes the limit of {} lines")
NOTEBOOK_STRINGS = Total(1_000_000, "the notebook passes the limit of {} JSON strings")
MARKS = Total(1_000_000, "reading passes the limit of {} backslashes, braces, dollars and ticks")
FORMULAS = Total(30_000, "the note passes the limit of {} formulas")
EQUALS_SIGNS = Total(50_000, "the note passes the limit of {} equals signs in formulas")
MATH = Total(2_000_000, "the note passes the limit of {} characters in formulas")
CALLS = Total(50_000, "macro expansion passes the limit of {} calls")
EXPANDED = Total(10_000_000, "macro expansion passes the limit of {} characters")
INCLUDES = Total(1_000, "includes pass the limit of {} files")
INCLUDED = Total(20_000_000, "includes pass the limit of {} characters")
VAIN_SEARCH = Total(
    5_000_000, "too many brackets are never closed: the search passes the limit of {} characters"
)


def marks_in(text: str) -> int:
    """The characters at which a reader stops to do some work."""
    return sum(map(text.count, "\\{}$`"))


class Tally:
    """What one note has used of each total."""

    def __init__(self) -> None:
        self._used: Counter[Total] = Counter()

    def add(self, total: Total, amount: int, at: Span) -> None:
        """Raises Unreadable past the limit."""
        self._used[total] += amount
        if self._used[total] > total.most:
            line = 1 + len(LINE_END.findall(at.source.text, 0, at.start))  # the rest may be vast
            raise Unreadable(total.refusal.format(f"{total.most:,}"), line, at.source.path)

    def add_text(self, span: Span) -> None:
        """Before it is read, so that too much is refused at once."""
        text = EMBEDDED_DATA.sub("", span.written)
        self.add(TEXT, len(text), span)
        self.add(LINES, 1 + max(text.count("\n"), text.count("\r")), span)
        self.add(MARKS, marks_in(text), span)
