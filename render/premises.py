"""Short names for assumptions (A1, A2, …) and side conditions (C1, …), so that a page stays quiet."""

from collections.abc import Iterable, Iterator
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
    """They are numbered in the order of `uses`."""

    def __init__(self, uses: Iterable[Grounds], words: Words) -> None:
        every = Grounds.joined(uses)
        self._words = words
        self._names: dict[str, Name] = {}
        self._spelled: dict[Name, Items] = {}
        self._introduced: set[Name] = set()
        for number, fact in enumerate(every.assumptions, 1):
            self._add(Name("A", number), describe(fact), fact_in_words(fact, words))
        for number, claim in enumerate(every.conditions, 1):
            self._add(Name("C", number), as_text(claim), (Math(nodes_of(claim)),))

    def names_in(self, grounds: Grounds) -> list[Name]:
        keys = [f"A{describe(fact)}" for fact in grounds.assumptions]
        keys += [f"C{as_text(claim)}" for claim in grounds.conditions]
        return sorted(self._names[key] for key in keys)

    def introduce_all(self) -> dict[Name, Items]:
        self._introduced.update(self._spelled)
        return self._spelled

    def cite(self, grounds: Grounds) -> Items:
        """Each premise is spelled out the first time, and only named after that."""
        names = self.names_in(grounds)
        facts, conditions = (self._listed([n for n in names if n.letter == x]) for x in "AC")
        self._introduced.update(names)
        return grounds_sentences((), facts, conditions, self._words)

    def _add(self, name: Name, key: str, said: Items) -> None:
        self._names[name.letter + key] = name
        self._spelled[name] = self._words.say("named", name=str(name), text=said)

    def _listed(self, names: list[Name]) -> Items:
        known = [(Text(run),) for run in _runs([n for n in names if n in self._introduced])]
        new = [self._spelled[name] for name in names if name not in self._introduced]
        return self._words.joined(filter(None, [self._words.joined(known, "comma"), *new]))


def _runs(names: list[Name]) -> Iterator[str]:
    for _, group in groupby(enumerate(names), lambda pair: pair[1].number - pair[0]):
        run = [str(name) for _, name in group]
        yield from [f"{run[0]}–{run[-1]}"] if len(run) >= SHORTEST_RANGE else run
