"""A part that is made from named results. It is a sheet of its own, or follows a note."""

from dataclasses import dataclass, replace

from render.model import Front, Handout, Heading, Items, Text
from render.summary import legend, tally
from render.words import Words


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Items
    proved: int  # how many signs in it carry the mark of a proof

    def alone(self, front: Front) -> Handout:
        words, marks = Words(front.language), ["proved"] * self.proved
        return Handout(
            replace(front, title=front.title or self.title),
            self.title if front.title else "",
            legend(marks, words),
            self.blocks,
            tally(marks, words),
        )

    def after(self, handout: Handout) -> Handout:
        """It goes after the summary, which counts the note's own steps."""
        lowered = (
            replace(b, level=b.level + 1) if isinstance(b, Heading) else b for b in self.blocks
        )
        return replace(handout, appendix=(Heading(1, (Text(self.title),)), *lowered))
