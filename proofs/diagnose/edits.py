"""Small edits to the author's own LaTeX."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from proofs.context.names import Name, written
from proofs.context.operators import OPERATOR_WORDS
from proofs.context.rows import Row
from proofs.context.steps import Reading, Step
from proofs.documents.source import ENDS_IN_COMMAND, Span
from proofs.syntax.chains import with_sizing
from proofs.syntax.tree import Node


class Edit(NamedTuple):
    start: int  # in the formula
    end: int
    text: str
    advice: str
    weight: float = 0  # how much likelier than others the slip is that it undoes
    swap: tuple[Name, Name] | None = None  # the name that it takes out, and the one put in
    places: int = 1  # at which it makes the same change
    of_a_stranger: bool = False  # the note never introduces the name that it takes out

    def applied_to(self, row: Row) -> str:
        latex = row.formula.text
        return latex[row.side.start : self.start] + self.text + latex[self.end : row.side.end]


@dataclass(frozen=True)
class Repair:
    """A step with one of its rows edited."""

    is_right: bool  # which row
    old: Row
    new: Row
    edits: tuple[Edit, ...]
    text: str  # of the whole row, edited
    readings: list[Reading]
    is_typo: bool = True  # it undoes a slip of the pen, and does not rewrite the step

    @staticmethod
    def of(step: Step, is_right: bool, edit: Edit) -> Repair:
        link = step.link
        old = link.right if is_right else link.left
        text = edit.applied_to(old)
        new = old.reworded(text)
        readings = step.readings_of(*((link.left, new) if is_right else (new, link.right)))
        return Repair(is_right, old, new, (edit,), text, readings)

    @property
    def advice(self) -> str:
        return " ".join(self.edits[0].advice.split())

    @property
    def changes(self) -> list[tuple[Span, str]]:
        """What to put where in the file."""
        return [(self.old.formula.span(edit.start, edit.end), edit.text) for edit in self.edits]


def edit(row: Row, start: int, end: int, text: str, advice: str, weight: float = 0) -> Edit:
    """An edit that does not run into a command before it, or into a letter after it."""
    before, after = row.formula.text[max(0, start - 20) : start], row.formula.text[end : end + 1]
    if ENDS_IN_COMMAND.search(before) and (text + after)[:1].isalpha():
        text = " " + text
    if after.isalpha() and (ENDS_IN_COMMAND.search(text) or text[-1:].isalpha()):
        text += " "
    return Edit(start, end, text, advice, weight)


def insertion(row: Row, before: Node, text: str, advice: str, weight: float = 0) -> Edit:
    start = with_sizing(row.formula.text, before.start)
    return edit(row, start, start, text, advice, weight)


def source_of(row: Row, node: Node) -> str:
    return row.formula.text[node.start : node.end]


def is_name(node: Node) -> bool:
    return node.kind != "group" and written(node) is not None


def nodes_of(row: Row) -> list[Node]:
    """All nodes, but none inside a name or the limits of a sum."""

    def outside_names(node: Node) -> Iterator[Node]:
        yield node
        if not is_name(node) and node.kind != "big":
            for child in node.children:
                yield from outside_names(child)

    return list(outside_names(row.tree)) if row.tree else []


def names_of(row: Row) -> Iterator[tuple[Node, Name, list[Node]]]:
    for node in filter(is_name, nodes_of(row)):
        if (found := written(node)) and found.name.letter not in OPERATOR_WORDS:
            yield node, *row.lexicon.split(found)


def other_side(row: Row, step: Step) -> Row:
    return step.link.left if row is step.link.right else step.link.right


def terms_of(row: Row) -> Iterator[tuple[Node, Node | None]]:
    """Each additive term, with the node that holds its sign. The whole row is a term too."""
    if row.tree and row.tree.kind != "sum":
        yield row.tree, None
    yield from ((node.children[0], node) for node in nodes_of(row) if node.kind == "sign")


def sign_edit(row: Row, term: Node, sign: Node | None) -> Edit:
    if sign is None or not sign.text:
        return insertion(row, term, "-", f"put a minus sign before {source_of(row, term)}", -1)
    is_first = not re.search(r"[^\s({\[&=]\s*\Z", row.formula.text[row.side.start : sign.start])
    new = "-" if sign.text == "+" else "" if is_first else "+"
    change = f"change {sign.text} to {new}" if new else "drop the minus sign"
    return edit(row, sign.start, sign.start + 1, new, f"{change} before {source_of(row, term)}", 1)


def power_edits(row: Row, node: Node) -> Iterator[Edit]:
    """Another exponent on one factor, or none, or a square where there was none."""
    shown = source_of(row, node)
    if node.kind == "sup" and not is_name(node) and node.children[1].bare.kind == "number":
        exponent = node.children[1]
        caret = row.formula.text.rindex("^", node.start, exponent.start)
        yield edit(row, caret, exponent.end, "", f"drop the power in {shown}")
        for other in sorted({"2", "3", "4"} - {exponent.bare.text}):
            yield edit(
                row, exponent.start, exponent.end, other, f"make the power in {shown} {other}"
            )
    elif node.is_bracket or (is_name(node) and node.text not in OPERATOR_WORDS):
        yield edit(row, node.end, node.end, "^2", f"square {shown}")


def coefficient_edits(row: Row, term: Node, factors: Iterable[str]) -> Iterator[Edit]:
    first, shown = term.factors[0], source_of(row, term)
    if first.kind != "number":
        yield from (insertion(row, term, f, f"multiply {shown} by {f}") for f in factors)
    elif len(term.factors) > 1:
        yield edit(row, first.start, first.end, "", f"drop the factor {first.text} from {shown}")


def edits_of_term(row: Row, term: Node, sign: Node | None) -> list[Edit]:
    """The changes to a term's sign, its powers and its coefficient."""
    powers = [found for factor in term.factors for found in power_edits(row, factor)]
    return [sign_edit(row, term, sign), *powers, *coefficient_edits(row, term, ["2"])]
