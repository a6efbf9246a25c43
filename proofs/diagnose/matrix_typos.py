"""The slips that people make with matrices, each as the edits that would undo it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise

from proofs.context.matrices.marks import transposed
from proofs.context.names import written
from proofs.context.rows import Row
from proofs.context.steps import Step
from proofs.context.survey import names_in
from proofs.diagnose.edits import Edit, edit, nodes_of, source_of
from proofs.syntax.chains import with_sizing
from proofs.syntax.tree import Node

LONGEST_RUN = 4  # of factors that lose an inverse together


@lru_cache(maxsize=8)
def _runs(row: Row) -> list[list[Node]]:
    """The factors of each product that are, or hold, matrices."""
    nodes = nodes_of(row) if row.lexicon.matrices.is_active else []
    whole = ("product", "sup", "postfix")
    inner = {id(part) for node in nodes if node.kind in whole for part in node.children}
    products = (node.factors for node in nodes if id(node) not in inner)
    return list(
        filter(None, ([f for f in factors if _holds_a_matrix(row, f)] for factors in products))
    )


def _holds_a_matrix(row: Row, node: Node) -> bool:
    is_a_factor = written(node) or node.is_bracket or node.kind in ("sup", "postfix")
    names = (row.lexicon.split(found)[0] for found in names_in(node))
    return bool(is_a_factor) and any(name in row.lexicon.matrices.names for name in names)


def _transpose_sign(step: Step) -> str:
    """As the step writes it."""
    rows = (step.link.left, step.link.right)
    marked = ((r, node) for r in rows for node in nodes_of(r) if transposed(node))
    return next((r.formula.text[node.children[0].end : node.end] for r, node in marked), r"^\top")


def transposes(row: Row, step: Step) -> Iterator[Edit]:
    for factor in (factor for run in _runs(row) for factor in run):
        shown = source_of(row, factor)
        if base := transposed(factor):
            yield edit(row, base.end, factor.end, "", f"drop the transpose from {shown}", 1)
        elif factor.kind != "sup":
            yield edit(row, factor.end, factor.end, _transpose_sign(step), f"transpose {shown}", 1)


def inverses(row: Row, step: Step) -> Iterator[Edit]:
    for run in _runs(row):
        for factor in run:
            shown = source_of(row, factor)
            if factor.kind == "sup" and re.fullmatch(
                r"\{\s*-\s*\d\s*\}", source_of(row, factor.children[1])
            ):
                base, exponent = factor.children
                yield edit(row, base.end, factor.end, "", f"drop the inverse from {shown}", 1)
                if "1" not in source_of(row, exponent):
                    yield edit(
                        row, exponent.start, exponent.end, "{-1}", f"make the power in {shown} -1"
                    )
            elif not transposed(factor) and factor.kind != "sup":
                yield edit(row, factor.end, factor.end, "^{-1}", f"invert {shown}")
        for first, last in combinations(range(len(run)), 2):
            if last - first < LONGEST_RUN:
                start, end = with_sizing(row.formula.text, run[first].start), run[last].end
                shown = row.formula.text[start:end]
                yield edit(row, start, end, f"({shown})^{{-1}}", f"invert {shown}")


def orders(row: Row, step: Step) -> Iterator[Edit]:
    """Two neighbouring factors in each other's place."""
    for first, second in (pair for run in _runs(row) for pair in pairwise(run)):
        start, middle = (with_sizing(row.formula.text, node.start) for node in (first, second))
        left, right = row.formula.text[start : first.end], row.formula.text[middle : second.end]
        if not row.formula.text[first.end : middle].strip():
            yield edit(row, start, second.end, f"{right} {left}", f"swap {left} and {right}", 2)


def lost_factors(row: Row, step: Step) -> Iterator[Edit]:
    """A matrix of the step that one product lacks."""
    rows = (step.link.left, step.link.right)
    short = (source_of(r, f) for r in rows for run in _runs(r) for f in run if not f.is_bracket)
    lent = [text for text in dict.fromkeys(short) if "(" not in text]
    for run in _runs(row):
        places = [(with_sizing(row.formula.text, run[0].start), run[0], "before")]
        for at, factor, where in [*places, *((f.end, f, "after") for f in run)]:
            for text in lent:
                yield edit(
                    row, at, at, f" {text} ", f"put {text} {where} {source_of(row, factor)}", -1
                )


KINDS = (transposes, inverses, orders, lost_factors)
