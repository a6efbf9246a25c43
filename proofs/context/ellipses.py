"""x₁ + ⋯ + xₙ and x₁ ⋯ xₙ: the terms round the dots show what counts, and how far."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from sympy import oo

from proofs.claims.terms import Term, binding, whole
from proofs.context.names import Name, spelled
from proofs.syntax.tree import Node

if TYPE_CHECKING:
    from proofs.context.translation import Translator


class _Gap(NamedTuple):
    """A place where two terms differ."""

    first: Node
    last: Node
    is_subscript: bool


def read_run(items: Sequence[Node], kind: type, reader: Translator) -> tuple[Term, int] | None:
    """The sum or product that starts with the first item, and how many items it takes."""
    dots = next((k for k, item in enumerate(items[:5]) if item.kind == "dots"), 0)
    is_endless = dots + 1 == len(items)
    if dots <= is_endless:
        return None
    # x₁ + ⋯ + xₙ₋₁ + xₙ ends at xₙ₋₁: the rest are terms like any other.
    last = items[dots - 1 if is_endless else dots + 1]
    starts = [_count(item, last) for item in items[: dots - is_endless]]
    if is_endless and (final := starts[-1]):
        starts.append(final._replace(first=final.last))
    if starts[0] is None or any(gap is None for gap in starts):
        return None
    numbers = [int(gap.first.text) if gap and gap.first.kind == "number" else -9 for gap in starts]
    start = starts[0]
    is_evident = dots > 1 or start.is_subscript or numbers[0] in (0, 1)
    if not is_evident or numbers != list(range(numbers[0], numbers[0] + dots)):
        return None
    if start.is_subscript and dots == 1 and numbers[0] > 2:
        return None  # it may end x₁ + x₃ + ⋯
    used = {node.text for item in items for node in item.walk()} | {s.name for s in reader.summed}
    letter = next((c for c in sorted(reader.lexicon.survey.indices) if c not in used), None)
    if letter is None:
        return None
    general = _general(items[0], last, start.last._replace(kind="letter", text=letter, children=()))
    low = whole(numbers[0]) if numbers[0] >= 0 else reader.term(start.first)
    high = oo if is_endless else reader.term(start.last)
    return binding(
        kind, reader.term(general), Name(letter).symbol, low, high
    ), dots + 2 - is_endless


def _count(first: Node, last: Node) -> _Gap | None:
    """The two values of the counter, if the terms differ in nothing else."""
    gaps = _gaps(first, last, False)
    if not gaps or len({(spelled(gap.first), spelled(gap.last)) for gap in gaps}) > 1:
        return None
    return gaps[0] if all(map(_is_a_count, gaps[0][:2])) else None


def _is_a_count(node: Node) -> bool:
    parts = [term.children[0] for term in node.children] if node.kind == "sum" else [node]
    return all(part.kind == "letter" or part.text.isdigit() for part in parts)


def _aligned(first: Node, last: Node) -> tuple[Node, Node]:
    """Without braces, with x as x¹ beside xⁿ, and with n − 1 out of its brackets beside 1."""
    first, last = first.bare, last.bare
    if last.kind == "sup" and first.kind != "sup" and spelled(first) == spelled(last.children[0]):
        first = last._replace(
            children=(first, first._replace(kind="number", text="1", children=()))
        )
    return first, last.children[0] if last.is_bracket and first.kind == "number" else last


def _are_alike(first: Node, last: Node) -> bool:
    return first[:2] == last[:2] and len(first.children) == len(last.children)


def _gaps(first: Node, last: Node, is_subscript: bool) -> list[_Gap]:
    first, last = _aligned(first, last)
    if not _are_alike(first, last):
        return [_Gap(first, last, is_subscript)]
    pairs = enumerate(zip(first.children, last.children, strict=True))
    return [
        gap
        for k, pair in pairs
        for gap in _gaps(*pair, is_subscript or (first.kind, k) == ("sub", 1))
    ]


def _general(first: Node, last: Node, counter: Node) -> Node:
    own = last
    first, last = _aligned(first, last)
    if not _are_alike(first, last):
        return counter
    pairs = zip(first.children, last.children, strict=True)
    made = last._replace(children=tuple(_general(*pair, counter) for pair in pairs))
    return made if own is last else own._replace(children=(made,))
