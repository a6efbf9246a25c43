"""A part that is made from named results. It is a sheet of its own, or follows a note."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from proofs.claims.setting import Result
from proofs.judge.claims import Bench
from render.checking import prove_result
from render.formulas.tree import Nodes
from render.model import (
    Display,
    Front,
    Handout,
    Heading,
    Item,
    Items,
    Math,
    Paragraph,
    Strong,
    Text,
)
from render.premises import Premises
from render.statements import line_of, nodes_of
from render.summary import legend, premises_listed, tally
from render.variants.shortening import Names, shortened
from render.words import Words


class Showcase:
    """Hands out named results, each only after the kernel has proved it."""

    def __init__(self, results: Mapping[str, Result], words: Words) -> None:
        self._results, self._words = results, words
        self._premises = Premises(words)
        self._bench = Bench()
        self.shown = 0

    def proved(self, name: str) -> Result:
        prove_result(self._results[name], self._bench)
        return self._results[name]

    def show(self, name: str, ending: Nodes = (), names: Names = ()) -> Iterator[Item]:
        """Its title, what it assumes, and its statement with an ending such as “≈ 0.57”."""
        result, words = self._results[name], self._words
        grounds = self._premises.cite(prove_result(result, self._bench))
        # The number in a title is that of an equation in a chapter, which is not on this sheet.
        title = (Strong((Text(words.translated(re.sub(r"^\(\d+\) ", "", result.title))),)),)
        yield Paragraph(
            words.joined(filter(None, [title, grounds]), "stop"), runs_on=True, ragged=True
        )
        statement, parts = shortened(result.statement, names)
        line = line_of(statement, "proved")
        said = words.joined((Math(nodes_of(part)),) for part in parts)
        where = words.say("where", text=said) if parts else ()
        yield Display((replace(line, right=line.right + ending),), where)
        self.shown += 1

    def section(self, title: str, blocks: Items) -> Section:
        closing = tuple(premises_listed(self._premises, self._words))
        return Section(title, blocks, closing, self.shown)


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Items
    premises: Items
    proved: int  # how many signs in it carry the mark of a proof

    def alone(self, front: Front) -> Handout:
        words, marks = Words(front.language), ["proved"] * self.proved
        return Handout(
            replace(front, title=front.title or self.title),
            self.title if front.title else "",
            legend(marks, words, has_premises=True),
            self.blocks,
            (*tally(marks, words), *self.premises),
        )

    def after(self, handout: Handout) -> Handout:
        """It goes after the summary, which counts the note's own steps, and has its own names
        for the premises."""
        lowered = (
            replace(b, level=b.level + 1) if isinstance(b, Heading) else b for b in self.blocks
        )
        heading = Heading(1, (Text(self.title),))
        return replace(handout, appendix=(heading, *lowered, *self.premises))
