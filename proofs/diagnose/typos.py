"""The kinds of slip that people make, each as the edits that would undo it (or commit it)."""

import re
from collections.abc import Callable, Iterator

from proofs.claims.terms import MOMENTS, contains, is_family, sort_key
from proofs.context.names import Name, parse_name
from proofs.context.rows import Row
from proofs.context.steps import Step
from proofs.diagnose import matrix_typos
from proofs.diagnose.edits import (
    Edit,
    coefficient_edits,
    edit,
    insertion,
    is_name,
    names_of,
    nodes_of,
    other_side,
    power_edits,
    sign_edit,
    source_of,
    terms_of,
)
from proofs.syntax.tree import Node

type Kind = Callable[[Row, Step], Iterator[Edit]]


def _spelled(name: Name, index: str, like: str) -> str:
    """A name in LaTeX, with no more braces than the text that it replaces."""
    text = re.sub(r"_\{(\w)\}", r"_\1", name.latex + (f"_{{{index}}}" if index else ""))
    if "{" in like:
        return text
    return re.sub(
        r"(\\[a-z]+)\{(\\[A-Za-z]+)\}", r"\1\2", re.sub(r"(\\[a-z]+)\{(\w)\}", r"\1 \2", text)
    )


def _means(row: Row, step: Step) -> Iterator[Edit]:
    """A random quantity where its mean should stand."""
    facts, other = step.facts, other_side(row, step).term
    if row.term is None or other is None or not facts.is_random(row.term) or facts.is_random(other):
        return
    for node, *_ in names_of(row) if contains(row.term, MOMENTS) else ():
        if (term := row.part(node).term) is not None and facts.is_random(term):
            text = source_of(row, node)
            advice = f"{text} is random: take its expectation"
            yield edit(row, node.start, node.end, f"E({text})", advice, 6)
    advice = (
        f"the {'right' if row is step.link.right else 'left'} side is random: take its expectation"
    )
    yield edit(row, row.side.start, row.side.end, f"E({row.text})", advice, 3)


def _indices(row: Row, step: Step) -> Iterator[Edit]:
    rows = (step.link.left, step.link.right)
    seen = {source_of(r, index) for r in rows for *_, indices in names_of(r) for index in indices}
    for node, _, indices in names_of(row):
        for index in indices:
            for other in sorted({*seen, row.lexicon.survey.index} - {source_of(row, index)}):
                advice = f"change the index of {source_of(row, node)} to {other}"
                yield edit(row, index.start, index.end, other, advice, 1)


def _symbols(row: Row, step: Step) -> Iterator[Edit]:
    """Another case, a hat or a bar too many or too few, a wrong label."""
    survey = row.lexicon.survey
    for node, name, indices in names_of(row):
        old = source_of(row, node)
        index = ",".join(source_of(row, i) for i in indices) or survey.index
        for other in survey.first_seen:
            changes = sum(mine != theirs for mine, theirs in zip(name, other, strict=True))
            if changes == 1 and other.letter.lower() == name.letter.lower():
                is_indexed = other in survey.families and not other.is_mean
                new = _spelled(other, index if is_indexed else "", old)
                found = edit(row, node.start, node.end, new, f"write {new} for {old}")
                yield found._replace(swap=(name, other))


def _signs(row: Row, step: Step) -> Iterator[Edit]:
    return (sign_edit(row, term, sign) for term, sign in terms_of(row))


def _numbers(row: Row, step: Step) -> Iterator[Edit]:
    """n − 1 for n − 2, n for n − 1, and the like."""
    size, latex = row.lexicon.survey.size.letter, row.formula.text
    nodes = list(row.tree.walk()) if row.tree else []
    exponents = {node.children[1].bare for node in nodes if node.kind == "sup"}
    limits = {inner for node in nodes if node.kind == "big" for inner in node.walk()}
    for node in (node for node in nodes if node not in exponents and node not in limits):
        text = source_of(row, node)
        if node.kind == "number" and text.isdigit():
            options = [
                str(k) for k in (int(text) + 1, int(text) - 1) if k and len(str(k)) == len(text)
            ]
        elif node.kind == "sum" and re.fullmatch(rf"{size}\s*[-+]\s*\d", text):
            options = [size]
        elif text == size:
            around = latex[node.start - 1] + latex[node.end : node.end + 1]
            form = "{}" if around in ("{}", "()") else "{{{}}}" if around[0] == "_" else "({})"
            options = [form.format(f"{size}-{k}") for k in (1, 2)]
        else:
            continue
        yield from (
            edit(row, node.start, node.end, new, f"write {new} for {text}") for new in options
        )


def _powers(row: Row, step: Step) -> Iterator[Edit]:
    nodes = nodes_of(row)
    raised = {node.children[0].bare for node in nodes if node.kind == "sup"}
    return (found for node in nodes if node not in raised for found in power_edits(row, node))


def _products(row: Row) -> list[Node]:
    """The terms of a row, and whatever stands alone in brackets or in half of a fraction."""
    groups = (node.children[0] for node in nodes_of(row) if node.kind == "group")
    inner = [node for node in groups if node.kind not in ("sum", "list", "given", "number")]
    return [*(term for term, _ in terms_of(row)), *inner]


def _coefficients(row: Row, step: Step) -> Iterator[Edit]:
    """A missing or a stray n, 2 or 1/n."""
    size = row.lexicon.survey.size.latex
    mean = rf"\frac{{1}}{{{size}}}"
    for term in _products(row):
        yield from coefficient_edits(row, term, (size, "2", mean))
        for position, factor in enumerate(term.factors):
            if factor.kind == "big" and position:
                yield insertion(
                    row, factor, mean, f"divide the sum in {source_of(row, term)} by {size}"
                )
            elif source_of(row, factor) in (size, mean) and len(term.factors) > 1:
                advice = f"drop the factor {source_of(row, factor)} from {source_of(row, term)}"
                yield edit(row, factor.start, factor.end, "", advice)


def _sums(row: Row, step: Step) -> Iterator[Edit]:
    """A sum sign too few or too many. A new one is written like the others of its step."""
    rows = (step.link.left, step.link.right)
    signs = [source_of(r, node) for r in rows for node in nodes_of(r) if node.text == "sum"]
    for term in _products(row):
        for factor in term.factors:
            rest = row.formula.text[factor.start : term.end]
            if factor.kind == "big":
                yield edit(row, factor.start, factor.end, "", f"drop the sum sign from {rest}", -4)
            elif factor.kind not in ("times", "slash") and "_" in rest:
                yield insertion(
                    row, factor, next(iter(signs), r"\sum"), f"put a sum sign before {rest}", 1
                )


def _factors(row: Row, step: Step) -> Iterator[Edit]:
    """A factor too many, or one that the other side has and this one lacks."""
    other = other_side(row, step)
    squares = [node for node in nodes_of(other) if node.kind == "sup" and is_name(node.children[0])]
    lent = dict.fromkeys(source_of(other, n) for n in [*squares, *(n for n, *_ in names_of(other))])
    for term in _products(row):
        yield from coefficient_edits(row, term, lent)
        for factor in term.factors if len(term.factors) > 1 else ():
            if factor.kind not in ("number", "big"):
                yield edit(row, factor.start, factor.end, "", f"drop {source_of(row, factor)}", -3)


def _other_letters(row: Row, step: Step) -> Iterator[Edit]:
    """One of the step's own symbols in the place of another of its sort."""
    rows = (step.link.left, step.link.right)
    sorts = {
        source_of(r, node): (name.accents, len(at)) for r in rows for node, name, at in names_of(r)
    }
    names = {source_of(r, node): name for r in rows for node, name, _ in names_of(r)}
    for node, name, _ in names_of(row):
        old = source_of(row, node)
        for new in (text for text, sort in sorts.items() if text != old and sort == sorts[old]):
            found = edit(row, node.start, node.end, new, f"write {new} for {old}")
            yield found._replace(swap=(name, names[new]))


def _missing_terms(row: Row, step: Step) -> Iterator[Edit]:
    """A term that was lost, if it has a name: most often a mean."""
    families = sorted(filter(is_family, step.variables), key=sort_key)
    for name in (parse_name(family.name).barred for family in families):
        for sign in "+-" if row is step.link.right and step.facts.definition(name.symbol) else "":
            text = sign + _spelled(name, "", "")
            yield edit(row, row.side.end, row.side.end, text, f"a term is missing: add {text}", 4)


# A rewrite changes what the step says, so it is only ever a suggestion, and never evidence.
TYPOS: tuple[Kind, ...] = (
    _means,
    _indices,
    _signs,
    _symbols,
    _powers,
    _sums,
    _numbers,
    _coefficients,
    *matrix_typos.KINDS,
)
REWRITES: tuple[Kind, ...] = (_missing_terms, _other_letters, _factors)
