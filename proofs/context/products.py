"""How far a product sign reaches."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from proofs.claims.functions import Product
from proofs.claims.terms import Term
from proofs.context.names import written
from proofs.context.reach import end_of_summand, letters_of, over_range, unwritten_index
from proofs.context.survey import without_power
from proofs.syntax.tree import Node

if TYPE_CHECKING:
    from proofs.context.translation import Translator


def read_product(factors: Sequence[Node], at: int, reader: Translator) -> tuple[Term, int]:
    """Unlike a sum, a product changes if it takes in a constant. So each reach is a reading."""
    sign, letters = factors[at], letters_of(factors[at])
    ends = _ends(factors, at, {letter.name for letter in letters or [reader.index]})
    end = ends[0]
    if ends[1:]:
        ways = (
            f"the product sign as covering {'all' if k == max(ends) else 'part'} of what follows"
            for k in ends
        )
        end = ends[reader.choose(sign.start, *ways)]
    outer, reader.summed = reader.summed, (*reader.summed, *letters)
    body = reader.product(factors[at + 1 : end])
    reader.summed = outer
    is_inner = at > 0 and factors[at - 1].kind == "big"
    letters = letters or [unwritten_index(body, reader, is_inner)]
    return over_range(body, letters, sign, reader, Product), end


def _ends(factors: Sequence[Node], at: int, letters: set[str]) -> list[int]:
    """Everything; or up to the last factor with the index; or up to a dot after that."""
    last = end_of_summand(factors, at)
    needy = [k for k in range(at + 1, last) if _mentions(factors[k], letters)]
    if not needy:
        return [last, *(k for k in range(at + 2, last) if factors[k].kind == "times")]
    least = needy[-1] + 1
    while least < last and (factors[least].kind == "slash" or factors[least - 1].kind == "slash"):
        least += 1
    dots = [k for k in range(least, last) if factors[k].kind == "times"]
    is_argument = least < last and written(factors[least - 1]) and factors[least].is_bracket
    shortest = [] if is_argument else [least]
    is_closed = least == at + 2 and without_power(factors[at + 1])[0].is_bracket
    ends = [*shortest, last, *dots] if is_closed else [last, *shortest, *dots]
    return list(dict.fromkeys(ends))


def _mentions(node: Node, letters: set[str]) -> bool:
    """Whether an index stands free in the node."""
    if node.kind == "letter":
        return node.text in letters
    for child in node.children:
        if child.kind == "big" and letters & {letter.name for letter in letters_of(child)}:
            return False
        if _mentions(child, letters):
            return True
    return False
