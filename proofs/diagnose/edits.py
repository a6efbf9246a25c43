"""Small edits to the author's own LaTeX, of the kinds that undo real slips."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from proofs.context.names import written
from proofs.context.rows import Row
from proofs.context.steps import Reading, Step
from proofs.documents.source import Span
from proofs.syntax.chains import with_sizing
from proofs.syntax.tree import Node


class Edit(NamedTuple):
    start: int  # in the formula
    end: int
    text: str
    advice: str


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
    def of(step: Step, is_right: bool, *edits: Edit) -> "Repair":
        link = step.link
        old = link.right if is_right else link.left
        text = _applied(
            old.text, [(e.start - old.side.start, e.end - old.side.start, e.text) for e in edits]
        )
        new = old.reworded(text)
        readings = step.readings_of(*((link.left, new) if is_right else (new, link.right)))
        return Repair(is_right, old, new, edits, text, readings)

    @property
    def advice(self) -> str:
        return self.edits[0].advice

    @property
    def changes(self) -> list[tuple[Span, str]]:
        """What to put where in the file."""
        return [(self.old.formula.span(edit.start, edit.end), edit.text) for edit in self.edits]


def _applied(text: str, changes: list[tuple[int, int, str]]) -> str:
    for start, end, new in sorted(changes, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def edit(row: Row, start: int, end: int, text: str, advice: str) -> Edit:
    """An edit that does not run into a command before it, or into a letter after it."""
    latex = row.formula.text
    after = text + latex[end : end + 1]
    if re.search(r"\\[A-Za-z]+\Z", latex[max(0, start - 20) : start]) and after[:1].isalpha():
        text = " " + text
    if re.search(r"\\[A-Za-z]+\Z", text) and latex[end : end + 1].isalpha():
        text += " "
    return Edit(start, end, text, advice)


def source_of(row: Row, node: Node) -> str:
    return row.formula.text[node.start : node.end]


def outside_names(node: Node) -> Iterator[Node]:
    """All nodes, but none inside a name or the limits of a sum."""
    yield node
    if not written(node) and node.kind != "big":
        for child in node.children:
            yield from outside_names(child)


def terms_of(row: Row) -> Iterator[tuple[Node, Node | None]]:
    """Each additive term, with the node that holds its sign. The whole row is a term too."""
    assert row.tree
    if row.tree.kind != "sum":
        yield row.tree, None
    for node in outside_names(row.tree):
        if node.kind == "sign":
            yield node.children[0], node


def sign_edit(row: Row, term: Node, sign: Node | None) -> Edit:
    if sign is None or not sign.text:
        start = row.side.start if sign is None else with_sizing(row.formula.text, term.start)
        return edit(row, start, start, "-", "put a minus sign in front")
    is_first = not re.search(r"[^\s({\[&=]\s*\Z", row.formula.text[row.side.start : sign.start])
    new = "-" if sign.text == "+" else "" if is_first else "+"
    return edit(
        row,
        sign.start,
        sign.start + 1,
        new,
        f"change {sign.text} to {new}" if new else "drop the minus sign",
    )


def power_edits(row: Row, node: Node) -> Iterator[Edit]:
    """Another exponent on one factor, or none, or a square where there was none."""
    shown = source_of(row, node)
    if node.kind == "sup" and not written(node):
        exponent = node.children[1]
        if exponent.bare.kind == "number":
            caret = row.formula.text.rindex("^", node.start, exponent.start)
            yield edit(row, caret, exponent.end, "", f"drop the power in {shown}")
            for other in sorted({"2", "3", "4"} - {exponent.bare.text}):
                yield edit(
                    row, exponent.start, exponent.end, other, f"make the power in {shown} {other}"
                )
    elif (written(node) and not _is_operator(node)) or (node.kind == "group" and node.text != "{"):
        yield edit(row, node.end, node.end, "^2", f"square {shown}")


def _is_operator(node: Node) -> bool:
    return node.kind == "word" or node.text == "E"


def coefficient_edits(row: Row, term: Node, factors: tuple[str, ...]) -> Iterator[Edit]:
    first, shown = term.factors[0], source_of(row, term)
    if first.kind == "number" and len(term.factors) > 1:
        yield edit(row, first.start, first.end, "", f"drop the factor {first.text}")
    elif first.kind != "number":
        start = with_sizing(row.formula.text, term.start)
        yield from (
            edit(row, start, start, factor, f"multiply {shown} by {factor}") for factor in factors
        )


def edits_of_term(row: Row, term: Node, sign: Node | None) -> list[Edit]:
    """The changes to a term's sign, its powers and its coefficient."""
    powers = [found for factor in term.factors for found in power_edits(row, factor)]
    return [sign_edit(row, term, sign), *powers, *coefficient_edits(row, term, ("2",))]
