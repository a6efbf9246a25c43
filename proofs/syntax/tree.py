"""Syntax trees. They record what is written, and leave every question of meaning open.

kind        text          children
number      its digits
letter      the letter
word        the name
symbol      ∂ ∞ ∇ …
accent      hat, bar …    what it covers
sub, sup                  base, script
postfix     ' ! %         operand
group       its bracket   content            `|` and `‖` for bars, `{` for bare braces
frac        frac, binom   top, bottom
root                      radicand, and any degree
big         sum, prod …   lower, upper       `empty` for a missing limit; its reach is left open
bar         |             lower, upper       of `F(x)|_a^b`, as the last of the factors
matrix                    `cells` nodes, one for each row, with its entries
product                   factors, with `times` and `slash` nodes between them
sum                       `sign` nodes
sign        + - ±         operand
list        ; if it has one  items
given       ‖ if doubled  what stands before a conditioning bar, and what after
relation    its signs     sides              inside brackets only
"""

from collections.abc import Iterator
from typing import NamedTuple


class Node(NamedTuple):
    kind: str
    text: str
    children: tuple[Node, ...]
    start: int
    end: int

    def walk(self) -> Iterator[Node]:
        pending = [self]
        while pending:
            yield (node := pending.pop())
            if node.children:
                pending += node.children[::-1]

    @property
    def bare(self) -> Node:
        """Without the braces round it."""
        return self.children[0].bare if self.kind == "group" and self.text == "{" else self

    @property
    def is_bracket(self) -> bool:
        """A group that prints brackets: not bare braces, and not an absolute value."""
        return self.kind == "group" and self.text not in ("{", "|", "‖")

    @property
    def items(self) -> tuple[Node, ...]:
        return self.children if self.kind == "list" else (self,)

    @property
    def factors(self) -> tuple[Node, ...]:
        return self.children if self.kind == "product" else (self,)


class Unread(Exception):
    """Part of a formula that cannot be read. Nothing of that side is used."""
