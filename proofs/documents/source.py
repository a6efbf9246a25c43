"""A file's text, and pieces of it that remember where they came from."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from charset_normalizer import from_bytes

LARGEST_FILE = 20_000_000  # bytes
ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "cp1252"]
LINE_END = re.compile(r"\r\n|\r|\n")


class Unreadable(Exception):
    """A file that cannot be used. The message says why."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


@dataclass(frozen=True, eq=False)
class Source:
    path: str
    text: str  # with its own line ends
    encoding: str = "utf_8"

    @staticmethod
    def read(path: str, largest: int = LARGEST_FILE) -> "Source":
        try:
            with Path(path).open("rb") as file:
                data = file.read(largest + 1)
        except OSError as error:
            raise Unreadable(f"cannot be opened: {error.strerror}") from None
        if len(data) > largest:
            raise Unreadable(f"is larger than the limit of {largest // 1_000_000} MB")
        # Formulas look like noise to the detector, so it may reject nothing for being untidy.
        matches = from_bytes(
            data, cp_isolation=ENCODINGS, threshold=1e9, preemptive_behaviour=False
        )
        match = min(matches, key=lambda found: (found.encoding != "utf_8", found), default=None)
        if match is None or "\0" in str(match):
            raise Unreadable("is not text in UTF-8, UTF-16, GBK or Windows-1252")
        return Source(path, str(match), match.encoding)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(end.end() for end in LINE_END.finditer(self.text))]

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column of a character, both from 1."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def line(self, number: int) -> str:
        following = self.line_starts[number : number + 1] or [len(self.text)]
        return self.text[self.line_starts[number - 1] : following[0]].rstrip("\r\n")

    def excerpt(self) -> "Excerpt":
        return Excerpt(self, self.text, range(len(self.text)), range(1, len(self.text) + 1))


@dataclass(frozen=True)
class Span:
    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.locate(self.start)[0]

    @property
    def column(self) -> int:
        return self.source.locate(self.start)[1]

    @property
    def last_line(self) -> int:
        return self.source.locate(max(self.start, self.end - 1))[0]


@dataclass(frozen=True, eq=False)
class Excerpt:
    """Text to be read. Each character knows the stretch of the file that it stands for."""

    source: Source
    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    def cut(self, start: int, end: int) -> "Excerpt":
        return Excerpt(
            self.source, self.text[start:end], self.starts[start:end], self.ends[start:end]
        )

    def span(self, start: int = 0, end: int | None = None) -> Span:
        end = len(self.text) if end is None else end
        if start >= end:
            place = self.starts[start] if start < len(self.text) else self.ends[-1]
            return Span(self.source, place, place)
        return Span(self.source, min(self.starts[start:end]), max(self.ends[start:end]))

    def rewritten(self, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str]) -> "Excerpt":
        """Like `re.sub`. New text stands for all that it replaces."""
        pieces, done = [], 0
        for match in pattern.finditer(self.text):
            pieces += [self.cut(done, match.start()), self.standing_for(new(match), *match.span())]
            done = match.end()
        return joined([*pieces, self.cut(done, len(self.text))]) if pieces else self

    def standing_for(self, text: str, start: int, end: int) -> "Excerpt":
        span = self.span(start, end)
        return Excerpt(self.source, text, [span.start] * len(text), [span.end] * len(text))


def joined(pieces: Sequence[Excerpt]) -> Excerpt:
    return Excerpt(
        pieces[0].source,
        "".join(piece.text for piece in pieces),
        [start for piece in pieces for start in piece.starts],
        [end for piece in pieces for end in piece.ends],
    )
