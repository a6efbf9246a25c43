"""TeX's input stack: text to be read, with the expansions of macros pushed on top of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from proofs.documents.limits import MARKS, VAIN_SEARCH, Tally
from proofs.documents.source import ENDS_IN_COMMAND, Excerpt, joined

COMMAND = r"\\(?:(?:begin|end)\s*\{[^{}\\#]*\}|[A-Za-z@]+|.)"
_TOKEN = re.compile(r"\\[A-Za-z@]+|\\?.", re.DOTALL)
_SPACE = re.compile(r"\s*")


class Mismatch(Exception):
    """What follows a command is not what the command takes."""


def closing_of(excerpt: Excerpt, start: int, closing: str, tally: Tally) -> int:
    """Where `closing` next stands outside all braces. Raises Mismatch."""
    depth, end = 0, len(excerpt.text)
    for count, mark in enumerate(_marks_and(closing).finditer(excerpt.text, start), 1):
        if mark[1] and depth == 0:
            tally.add(MARKS, count, excerpt.place(start))  # nested arguments are searched again
            return mark.start()
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth < 0:
            end = mark.end()
            break
    tally.add(VAIN_SEARCH, end - start, excerpt.place(start))
    raise Mismatch


@lru_cache(maxsize=64)
def _marks_and(closing: str) -> re.Pattern[str]:
    whole_word = r"(?![A-Za-z])" if ENDS_IN_COMMAND.search(closing) else ""
    return re.compile(rf"({re.escape(closing)}{whole_word})|\\.|[{{}}]", re.DOTALL)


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
    def __init__(self, excerpt: Excerpt, tally: Tally, at: int = 0) -> None:
        self.tally = tally
        self.frames = [Frame(excerpt, at=at)]
        self.reached = 0  # the furthest place in the file that an argument came from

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
        end = closing_of(frame.excerpt, at + len(opening), closing, self.tally)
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
        end = closing_of(frame.excerpt, at, closing, self.tally)
        self._advance(frame, end + len(closing))
        return frame.excerpt.cut(at, end)
