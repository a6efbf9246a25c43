"""One side of a relation: its text, its tree, and what it may mean."""

from dataclasses import dataclass, replace
from functools import cached_property

from proofs.claims.terms import Term
from proofs.context.lexicon import Lexicon
from proofs.context.translation import Meaning, Mode, meanings
from proofs.documents.source import Excerpt, Span
from proofs.syntax.chains import Side, parse_formula
from proofs.syntax.tree import Node, Unread


@dataclass(frozen=True, eq=False)
class Row:
    formula: Excerpt
    side: Side
    lexicon: Lexicon
    mode: Mode

    @property
    def span(self) -> Span:
        return self.formula.span(self.side.start, self.side.end)

    @property
    def text(self) -> str:
        return self.formula.text[self.side.start : self.side.end]

    @property
    def tree(self) -> Node | None:
        return self.side.tree

    @cached_property
    def _read(self) -> tuple[list[Meaning], str]:
        if self.side.tree is None:
            return [], self.side.error
        try:
            return meanings(self.side.tree, self.lexicon, self.mode), ""
        except Unread as error:
            return [], str(error)
        except RecursionError:
            return [], "it is nested past the limit"

    @property
    def meanings(self) -> list[Meaning]:
        return self._read[0]

    @property
    def error(self) -> str:
        return self._read[1]

    @property
    def term(self) -> Term | None:
        """Under the usual reading."""
        return self.meanings[0].term if self.meanings else None

    @cached_property
    def has_two_signs(self) -> bool:
        nodes = self.tree.walk() if self.tree else ()
        return any(node.kind == "sign" and node.text in ("±", "∓") for node in nodes)

    def part(self, node: Node) -> Row:
        return replace(self, side=Side(node.start, node.end, node))

    def reworded(self, latex: str) -> Row:
        """Other text, read in the same surroundings. It has no place in the file."""
        chains = parse_formula(f"= {latex}")  # as a side of a chain, it may run over several rows
        side = chains[0].sides[-1] if len(chains) == 1 == len(chains[0].signs) else None
        tree, error = (side.tree, side.error) if side else (None, "it is not one expression")
        return replace(self, side=Side(0, 0, tree, error))
