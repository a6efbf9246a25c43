"""A formula as it is to be drawn. The verifier's trees drop the decoration; this one keeps it.

kind          text             children
letter, number, symbol, big    -
relation, operator, sign       -               an operator is binary, and a sign is unary
open, close, punctuation       -
word, text    the words        -               upright; a word is a name, such as Var
space         its command      -
unknown       its source       -               shown as typed, and never obeyed
group                          the content
scripts                        base, subscript, superscript
fraction      frac or binom    top, bottom
root                           radicand, degree
accent, font  the command      what it covers
frame         the command      what it is drawn round, under or through
stack         over or under    base, note
fence                          open, content, close        the brackets grow with the content
grid          an l, c or r for each column     rows, each a group of cells
step          its mark         the sign        `target` names its explanation
reference     a number         -               `target` names the equation
blank         its number       what it hides
tag, label, cell, row          -               these only arrange, and are gone before drawing
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Node:
    kind: str
    text: str = ""
    children: tuple[Node, ...] = ()
    start: int = -1  # in the formula's source
    target: str = ""

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()

    def holding(self, children: Iterable[Node]) -> Node:
        return replace(self, children=tuple(children))

    @property
    def is_empty(self) -> bool:
        return self.kind == "group" and not self.children

    @property
    def is_primes(self) -> bool:
        return bool(self.children) and all(node.text == "′" for node in self.children)

    @property
    def is_relation(self) -> bool:
        if self.kind == "stack":
            return any(node.is_relation for node in self.children[0].children)
        return self.kind in ("relation", "step")


type Nodes = tuple[Node, ...]

EMPTY = Node("group")
QUAD = Node("space", r"\quad")


def group(nodes: Iterable[Node], start: int = -1) -> Node:
    return Node("group", "", tuple(nodes), start)


def split(nodes: Iterable[Node], kind: str) -> list[Nodes]:
    """The stretches between the nodes of one kind."""
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if node.kind == kind:
            parts.append([])
        else:
            parts[-1].append(node)
    return [tuple(part) for part in parts]


def without(node: Node, *kinds: str) -> Node:
    return node.holding(without(c, *kinds) for c in node.children if c.kind not in kinds)
