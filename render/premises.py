"""Short names for assumptions (A1, A2, …) and side conditions (C1, …), to keep a page quiet."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from proofs.claims.printing import as_text
from proofs.claims.wording import describe
from render.checking import Grounds
from render.model import Items, Math, Text
from render.statements import fact_in_words, grounds_sentences, nodes_of
from render.words import Words

SHORTEST_RANGE = 3


class Name(NamedTuple):
    letter: str
    number: int

    def __str__(self) -> str:
        return f"{self.letter}{self.number}"


class Premises:
    """They are numbered in the order of their first use."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self._names: dict[str, dict[str, Name]] = {"A": {}, "C": {}}  # by what each says
        self._spelled: dict[Name, Items] = {}
        self._introduced: set[Name] = set()

    def names_in(self, grounds: Grounds) -> tuple[list[Name], list[Name]]:
        """Of its assumptions, and of its side conditions."""
        words = self._words
        facts = (self._name("A", describe(f), fact_in_words(f, words)) for f in grounds.assumptions)
        conditions = (self._name("C", as_text(c), (Math(nodes_of(c)),)) for c in grounds.conditions)
        return sorted(facts), sorted(conditions)

    def introduce_all(self) -> list[Items]:
        self._introduced.update(self._spelled)
        return [self._spelled[name] for name in sorted(self._spelled)]

    def cite(self, grounds: Grounds) -> Items:
        """Each premise is spelled out the first time, and only named after that."""
        facts, conditions = self.names_in(grounds)
        said = grounds_sentences((), self._listed(facts), self._listed(conditions), self._words)
        self._introduced.update(facts + conditions)
        return said

    def _name(self, letter: str, key: str, said: Items) -> Name:
        names = self._names[letter]
        name = names.setdefault(key, Name(letter, len(names) + 1))
        self._spelled.setdefault(name, self._words.say("named", name=str(name), text=said))
        return name

    def _listed(self, names: list[Name]) -> Items:
        known = [(Text(run),) for run in _runs([n for n in names if n in self._introduced])]
        new = [self._spelled[name] for name in names if name not in self._introduced]
        return self._words.joined(filter(None, [self._words.joined(known, "comma"), *new]))


def _runs(names: list[Name]) -> Iterator[str]:
    for _, group in groupby(enumerate(names), lambda pair: pair[1].number - pair[0]):
        run = [str(name) for _, name in group]
        yield from [f"{run[0]}–{run[-1]}"] if len(run) >= SHORTEST_RANGE else run
