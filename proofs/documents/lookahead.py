"""Searches for closing marks, in time that does not grow with the number of opening ones."""

import re


class Lookahead:
    """For one pass through a text: no search may start before an earlier one for that pattern."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._next: dict[str, re.Match[str] | None] = {}

    def find(self, pattern: str, start: int) -> re.Match[str] | None:
        known = self._next.get(pattern)
        if pattern not in self._next or (known and known.start() < start):
            self._next[pattern] = re.compile(pattern).search(self._text, start)
        return self._next[pattern]
