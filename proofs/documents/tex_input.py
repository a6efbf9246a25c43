"""TeX's input stack: text to be read, with the expansions of macros pushed on top of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from proofs.documents.source import ENDS_IN_COMMAND, Excerpt, Span, joined

COMMAND = r"\\(?:(?:begin|end)\s*\{[^{}\\#]*\}|[A-Za-z@]+|.)"
_TOKEN = re.compile(r"\\[A-Za-z@]+|\\?.", re.DOTALL)
_SPACE = re.compile(r"\s*")

LONGEST_VAIN_SEARCH = 5_000_000  # characters in one note, for closing marks that are not there


class Mismatch(Exception):
    """What follows a command is not what the command takes."""

    def __init__(self, searched: int = 0) -> None:
        self.searched = searched  # characters, in vain; callers limit the total


def closing_of(text: str, start: int, closing: str) -> int:
    """Where `closing` next stands outside all braces. Raises Mismatch."""
    whole_word = r"(?![A-Za-z])" if ENDS_IN_COMMAND.search(closing) else ""
    marks = re.compile(rf"({re.escape(closing)}{whole_word})|\\.|[{{}}]", re.DOTALL)
    depth = 0
    for mark in marks.finditer(text, start):
        if mark[1] and depth == 0:
            return mark.start()
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth < 0:
            raise Mismatch(mark.end() - start)
    raise Mismatch(len(text) - start)


def spliced(pieces: Sequence[Excerpt]) -> Excerpt:
    """Joined, with a space wherever a command would run into a letter."""
    kept: list[Excerpt] = []
    for piece in (piece for piece in pieces if piece.text):
        if kept and piece.text[0].isalpha() and ENDS_IN_COMMAND.search(kept[-1].text[-40:]):
            kept.append(piece.standing_for(" ", 0, 1))
        kept.append(piece)
    return kept[0] if len(kept) == 1 else joined(kept or pieces)


@dataclass
class Frame:
    excerpt: Excerpt
    depth: int = 0  # of macros within macros
    at: int = 0
    argument_ends: set[int] = field(default_factory=set)  # of those that built-in commands take


class Input:
    def __init__(self, excerpt: Excerpt, at: int = 0) -> None:
        self.frames = [Frame(excerpt, at=at)]
        self.reached = 0  # the furthest place in the file that an argument came from

    @property
    def place(self) -> Span:
        """Of the last character that was read."""
        frame = self.frames[-1]
        return frame.excerpt.cut(frame.at - 1, frame.at).span()

    def _next(self, skip_space: bool = True) -> tuple[Frame, int]:
        """Where the next character stands. A macro may take arguments from beyond its caller."""
        for frame in reversed(self.frames):
            space = _SPACE.match(frame.excerpt.text, frame.at) if skip_space else None
            at = space.end() if space else frame.at
            if at < len(frame.excerpt.text):
                break
        return frame, at

    def _advance(self, frame: Frame, end: int) -> None:
        while self.frames[-1] is not frame:
            self.frames.pop()
        frame.at = end
        self.reached = max(self.reached, frame.excerpt.ends[end - 1])

    def take(self, pattern: str) -> str:
        """The text that matches here, if any does."""
        frame, at = self._next()
        match = re.compile(pattern).match(frame.excerpt.text, at)
        if match is None or not match[0]:
            return ""
        self._advance(frame, match.end())
        return match[0]

    def optional(self, opening: str = "[", closing: str = "]") -> Excerpt | None:
        frame, at = self._next()
        if not frame.excerpt.text.startswith(opening, at):
            return None
        end = closing_of(frame.excerpt.text, at + len(opening), closing)
        self._advance(frame, end + len(closing))
        return frame.excerpt.cut(at + len(opening), end)

    def argument(self) -> Excerpt:
        """A braced group without its braces, or a single token."""
        if (group := self.optional("{", "}")) is not None:
            return group
        frame, at = self._next()
        token = _TOKEN.match(frame.excerpt.text, at)
        if token is None or token[0] in "}$":
            raise Mismatch
        self._advance(frame, token.end())
        return frame.excerpt.cut(*token.span())

    def until(self, closing: str) -> Excerpt:
        frame, at = self._next(skip_space=False)
        end = closing_of(frame.excerpt.text, at, closing)
        self._advance(frame, end + len(closing))
        return frame.excerpt.cut(at, end)
