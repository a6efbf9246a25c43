"""What a whole note shows about its names, beyond the facts that it states."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from proofs.context import phrases
from proofs.context.calls import is_minus_one
from proofs.context.names import Name, written
from proofs.context.statements import Outline, Statement
from proofs.context.survey import Survey, names_in, without_power
from proofs.syntax.tree import Node


@dataclass(frozen=True, eq=False)
class Page:
    outline: Outline
    survey: Survey

    def names(self, tree: Node | None) -> set[Name]:
        return {self.survey.split(found)[0] for found in names_in(tree)} if tree else set()

    @cached_property
    def introduced(self) -> frozenset[Name]:
        """The names that prose mentions, that have a law or a formula, or that a sign binds."""
        return frozenset().union(*(self.names(tree) for tree in self._introductions()))

    def _introductions(self) -> Iterator[Node]:
        for statement in self.outline.statements:
            is_law = any(sign.text in "~∈" for sign in statement.chain.signs)
            if is_law or not statement.formula.display:
                yield from statement.trees
            else:
                yield from (tree for tree in statement.trees if written(without_power(tree)[0]))

    @cached_property
    def in_theorems(self) -> frozenset[Name]:
        stated = (s for s in self.outline.statements if s.sentence.in_theorem)
        return frozenset().union(*(self.names(tree) for s in stated for tree in s.trees))

    @cached_property
    def families(self) -> frozenset[Name]:
        """The letters that are introduced with a subscript."""
        mentions = (found for tree in self._introductions() for found in names_in(tree))
        return frozenset(found.name for found in mentions if found.subscript)

    def has_met(self, name: Name, as_family: bool) -> bool:
        """Whether the note introduces a name. A number k does not introduce a family kⱼ."""
        if as_family and name in self.survey.sizes:
            return name in self.families
        return any(other.letter == name.letter for other in self.introduced)

    @cached_property
    def equated(self) -> frozenset[frozenset[Name]]:
        """The pairs of names that some formula, in whatever role, sets equal."""
        chains: list[tuple[Node, ...]] = []
        for statement in self.outline.statements:
            nodes = (node for tree in statement.trees for node in tree.walk())
            chains += [tuple(statement.trees), *(n.children for n in nodes if n.kind == "relation")]
        lone = (
            [name for side in sides for name in self.survey.named(without_power(side)[0])]
            for sides in chains
        )
        return frozenset(frozenset(pair) for names in lone for pair in combinations(names, 2))

    @cached_property
    def invertible(self) -> frozenset[str]:
        """The functions whose inverse the note writes."""
        trees = (tree for statement in self.outline.statements for tree in statement.trees)
        powers = (node.children for tree in trees for node in tree.walk() if node.kind == "sup")
        inverted = (base for base, exponent in powers if is_minus_one(exponent))
        return frozenset(name.latex for base in inverted for name in self.survey.named(base))

    @cached_property
    def increasing(self) -> frozenset[str]:
        return self._called("in")

    @cached_property
    def decreasing(self) -> frozenset[str]:
        return self._called("de")

    def _called(self, direction: str) -> frozenset[str]:
        def is_so(statement: Statement) -> bool:
            words = phrases.MONOTONE.match(statement.sentence.text, statement.place + 1)
            return words is not None and words[1].lower() == direction

        heads = (s.trees[0].factors[0] for s in self.outline.statements if s.trees and is_so(s))
        return frozenset(name.latex for head in heads for name in self.survey.named(head))

    @cached_property
    def is_about_laws(self) -> bool:
        """Whether p(x) may be taken for a density, and not for any function."""
        return bool(phrases.LAWS.search(self.outline.prose))

    @cached_property
    def has_masses(self) -> bool:
        prose = self.outline.prose
        return bool(phrases.MASSES.search(prose)) and not phrases.DENSITIES.search(prose)
