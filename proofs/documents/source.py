"""A file's text, and pieces of it that remember where they came from."""

import io
import json
import re
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from charset_normalizer import from_bytes

LARGEST_FILE = 20_000_000  # bytes
ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "cp1252"]
LINE_END = re.compile(r"\r\n|\r|\n")
BLANK_LINE = re.compile(r"(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]")
ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+\Z")

type Escapes = tuple[tuple[str, str], ...]  # replacements, to be made in this order


class Unreadable(Exception):
    """A file that cannot be used. The message says why."""

    def __init__(self, message: str, line: int = 1, path: str | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.path = path  # if the fault is in another file than the one asked for


@dataclass(frozen=True, eq=False)
class Source:
    path: str
    text: str  # with its own line ends
    encoding: str = "utf_8"
    cells: tuple[int, ...] = ()  # where each cell starts, in a notebook

    @staticmethod
    def read(path: str, largest: int = LARGEST_FILE) -> Source:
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
            raise Unreadable(
                "is not text in UTF-8, UTF-16 with a byte order mark, GBK or Windows-1252"
                + ": it holds a NUL character" * (b"\0" in data)
            )
        return Source(path, str(match), match.encoding)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(end.end() for end in LINE_END.finditer(self.text))]

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column of a character, both from 1."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def line_end(self, number: int) -> int:
        """Where its text ends, before any line break."""
        if number >= len(self.line_starts):
            return len(self.text)
        following = self.line_starts[number]
        return following - 1 - self.text.endswith("\r\n", 0, following)

    def line(self, number: int) -> str:
        return self.text[self.line_starts[number - 1] : self.line_end(number)]

    def whole(self) -> Span:
        return Span(self, 0, len(self.text))

    def excerpt(self) -> Excerpt:
        return Excerpt(self, self.text, range(len(self.text)), range(1, len(self.text) + 1))


@dataclass(frozen=True)
class Span:
    source: Source
    start: int
    end: int
    # Whether it was read just as it stands, so that it can be edited. A macro's expansion is not.
    literal: bool = field(default=True, compare=False)
    escapes: Escapes = field(default=(), compare=False)

    def replacement(self, latex: str) -> str:
        """What to put in the file so that it reads as `latex` here."""
        text = self.source.text
        following = (latex + text[self.end : self.end + 1])[:1]
        if following.isalpha() and ENDS_IN_COMMAND.search(
            text, max(0, self.start - 40), self.start
        ):
            latex = f" {latex}"  # or it would run into the name of a macro
        for plain, escaped in self.escapes:
            latex = latex.replace(plain, escaped)
        return latex

    @property
    def written(self) -> str:
        """The text as its author sees it: in a notebook, without the JSON round it."""
        if self.source.cells:
            with suppress(ValueError):
                return "".join(json.loads(f'["{self.text}"]'))
        return self.text

    @property
    def cell(self) -> int | None:
        return bisect_right(self.source.cells, self.start) or None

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
    escapes: Escapes = ()  # those that were undone to get the text

    def cut(self, start: int, end: int) -> Excerpt:
        part = slice(start, end)
        return Excerpt(
            self.source, self.text[part], self.starts[part], self.ends[part], self.escapes
        )

    def place(self, at: int) -> Span:
        """Where a character stands, or the last one before it. Its cost is constant."""
        start = self.starts[min(at, len(self.text) - 1)] if self.text else 0
        return Span(self.source, start, start)

    def span(self, start: int = 0, end: int | None = None) -> Span:
        end = len(self.text) if end is None else end
        if start >= end:
            first = last = self.starts[start] if start < len(self.text) else self.ends[-1]
        else:
            first, last = min(self.starts[start:end]), max(self.ends[start:end])
        return Span(self.source, first, last, self._is_literal(start, end), self.escapes)

    def _is_literal(self, start: int, end: int) -> bool:
        """Whether the stretch is one piece of the file, which nothing else here was made from."""
        starts, ends = self.starts, self.ends
        if start < end and starts[start + 1 : end] != ends[start : end - 1]:
            return False
        if any(ends[edge - 1] > starts[edge] for edge in (start, end) if 0 < edge < len(starts)):
            return False
        return starts.count(starts[min(start, len(starts) - 1)]) == 1

    def unescaped(self, escapes: Escapes) -> Excerpt:
        """The same text, with a record of some more escapes that were undone."""
        return replace(self, escapes=escapes + self.escapes)

    def rewritten(
        self, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str | None]
    ) -> Excerpt:
        """Like `re.sub`. New text stands for all that it replaces, and None replaces nothing."""

        def pieces() -> Iterator[Excerpt]:
            done = 0
            for match in pattern.finditer(self.text):
                if (text := new(match)) is not None:
                    yield self.cut(done, match.start())
                    yield self.standing_for(text, *match.span())
                    done = match.end()
            yield self.cut(done, len(self.text))

        return joined(pieces()) if pattern.search(self.text) else self

    def standing_for(self, text: str, start: int, end: int) -> Excerpt:
        first, last = min(self.starts[start:end]), max(self.ends[start:end])
        if text == " ":
            last = first  # a mere gap, so that no edit takes a comment or the like with it
        return Excerpt(self.source, text, [first] * len(text), [last] * len(text), self.escapes)


def joined(pieces: Iterable[Excerpt]) -> Excerpt:
    """Of one piece or more, all from one file. They are not kept, for there may be millions."""
    text, starts, ends = io.StringIO(), array("i"), array("i")
    for piece in pieces:
        text.write(piece.text)
        starts.extend(piece.starts)
        ends.extend(piece.ends)
    return Excerpt(piece.source, text.getvalue(), starts, ends, piece.escapes)
