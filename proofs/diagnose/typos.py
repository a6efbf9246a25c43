"""The kinds of slip that people make, each as the edits that would undo it (or commit it)."""

import re
from collections.abc import Iterator

from proofs.claims.terms import E, contains, is_family, sort_key
from proofs.context.names import Name, parse_name, written
from proofs.context.rows import Row
from proofs.context.steps import Step
from proofs.context.survey import MOMENT_WORDS
from proofs.diagnose.edits import (
    Edit,
    coefficient_edits,
    edit,
    outside_names,
    power_edits,
    sign_edit,
    source_of,
    terms_of,
)
from proofs.syntax.tree import Node


def _nodes(row: Row) -> list[Node]:
    return list(outside_names(row.tree)) if row.tree else []


def _names(row: Row) -> Iterator[tuple[Node, Name, list[Node]]]:
    for node in _nodes(row):
        if (found := written(node)) and node.kind != "group":
            yield node, *row.lexicon.split(found)


def _means(row: Row, step: Step) -> Iterator[Edit]:
    """A random quantity where its mean should stand."""
    facts = step.facts
    other = step.link.left if row is step.link.right else step.link.right
    if (
        row.term is None
        or other.term is None
        or not facts.is_random(row.term)
        or facts.is_random(other.term)
    ):
        return
    for node, *_ in _names(row) if contains(row.term, E) else ():
        if (term := row.part(node).term) is not None and facts.is_random(term):
            text = source_of(row, node)
            yield edit(
                row, node.start, node.end, f"E({text})", f"{text} is random: take its expectation"
            )
    yield edit(
        row,
        row.side.start,
        row.side.end,
        f"E({row.text})",
        "this side is random: take its expectation",
    )


def _indices(row: Row, step: Step) -> Iterator[Edit]:
    rows = (step.link.left, step.link.right)
    seen = {source_of(r, i) for r in rows for _, _, indices in _names(r) for i in indices}
    for node, _, indices in _names(row):
        for index in indices:
            for other in sorted(seen - {source_of(row, index)}):
                advice = f"change the index of {source_of(row, node)} to {other}"
                yield edit(row, index.start, index.end, other, advice)


def _symbols(row: Row, step: Step) -> Iterator[Edit]:
    """Another case, a hat or a bar too many or too few, a wrong label."""
    survey = row.lexicon.survey
    for node, name, indices in _names(row):
        old = source_of(row, node)
        index = ",".join(source_of(row, i) for i in indices) or survey.index
        for other in survey.first_seen:
            if _is_one_slip_from(other, name):
                is_indexed = other in survey.families and not other.is_mean
                new = _spelled(other, index if is_indexed else "", old)
                yield edit(row, node.start, node.end, new, f"write {new} for {old}")


def _is_one_slip_from(other: Name, name: Name) -> bool:
    changes = [mine != theirs for mine, theirs in zip(name, other, strict=True)]
    return sum(changes) == 1 and other.letter.lower() == name.letter.lower()


def _spelled(name: Name, index: str, like: str) -> str:
    """A name in LaTeX, with no more braces than the text that it replaces."""
    text = name.latex + (f"_{{{index}}}" if index else "")
    text = re.sub(r"_\{(\w)\}", r"_\1", text)
    if "{" not in like:
        text = re.sub(
            r"(\\[a-z]+)\{(\\[A-Za-z]+)\}", r"\1\2", re.sub(r"(\\[a-z]+)\{(\w)\}", r"\1 \2", text)
        )
    return text


def _signs(row: Row, step: Step) -> Iterator[Edit]:
    return (sign_edit(row, term, sign) for term, sign in terms_of(row))


def _numbers(row: Row, step: Step) -> Iterator[Edit]:
    """n − 1 for n − 2, n for n − 1, and the like."""
    size, latex = row.lexicon.survey.size.letter, row.formula.text
    for node in row.tree.walk() if row.tree else ():
        text = source_of(row, node)
        if node.kind == "number" and text.isdigit():
            options = [
                str(k) for k in (int(text) + 1, int(text) - 1) if k and len(str(k)) == len(text)
            ]
        elif node.kind == "sum" and re.fullmatch(rf"{size}\s*[-+]\s*\d", text):
            options = [size]
        elif text == size and latex[node.start - 1] != "^":
            around = latex[node.start - 1] + latex[node.end : node.end + 1]
            brackets = "{}" if around in ("{}", "()") else "{{{}}}" if around[0] == "_" else "({})"
            options = [brackets.format(f"{size}-{k}") for k in (1, 2)]
        else:
            continue
        yield from (
            edit(row, node.start, node.end, new, f"write {new} for {text}") for new in options
        )


def _powers(row: Row, step: Step) -> Iterator[Edit]:
    nodes = _nodes(row)
    raised = {node.children[0] for node in nodes if node.kind == "sup"}
    return (found for node in nodes if node not in raised for found in power_edits(row, node))


def _products(row: Row) -> list[Node]:
    """The terms of a row, and the parts of its fractions."""
    halves = (half for node in _nodes(row) if node.kind == "frac" for half in node.children)
    inner = [half.bare for half in halves if half.bare is not half and half.bare.kind != "sum"]
    return [*(term for term, _ in terms_of(row)), *inner]


def _coefficients(row: Row, step: Step) -> Iterator[Edit]:
    """A missing or a stray n, 2, 1/n or sum sign."""
    size = row.lexicon.survey.size.latex
    for term in _products(row):
        yield from coefficient_edits(row, term, (size, "2", r"\sum", rf"\frac{{1}}{{{size}}}"))
        for factor in term.factors if len(term.factors) > 1 else ():
            if factor.kind == "big" or source_of(row, factor) == size:
                yield edit(row, factor.start, factor.end, "", f"drop {source_of(row, factor)}")


def _factors(row: Row, step: Step) -> Iterator[Edit]:
    """A factor too many, or one that the other side has and this one lacks."""
    other = step.link.left if row is step.link.right else step.link.right
    squares = [n for n in _nodes(other) if n.kind == "sup" and written(n.children[0])]
    lent = dict.fromkeys(
        source_of(other, node) for node in [*squares, *(n for n, *_ in _names(other))]
    )
    missing = tuple(text for text in lent if text not in MOMENT_WORDS and "Var" not in text)
    for term in _products(row):
        yield from coefficient_edits(row, term, missing)
        for factor in term.factors if len(term.factors) > 1 else ():
            if factor.kind not in ("number", "big"):
                yield edit(row, factor.start, factor.end, "", f"drop {source_of(row, factor)}")


def _other_letters(row: Row, step: Step) -> Iterator[Edit]:
    """One of the step's own symbols in the place of another of its sort."""
    mentions = [(r, *found) for r in (step.link.left, step.link.right) for found in _names(r)]
    sorts = {
        source_of(r, node): (name.accents, len(indices))
        for r, node, name, indices in mentions
        if name.letter not in MOMENT_WORDS
    }
    for node, *_ in _names(row):
        old = source_of(row, node)
        for new in (text for text, sort in sorts.items() if text != old and sort == sorts.get(old)):
            yield edit(row, node.start, node.end, new, f"write {new} for {old}")


def _missing_terms(row: Row, step: Step) -> Iterator[Edit]:
    """A term that was lost, if it has a name: most often a mean."""
    if row is not step.link.right:
        return
    families = sorted((v for v in step.variables if is_family(v)), key=sort_key)
    means = [
        name._replace(accents=(*name.accents, "bar"))
        for name in (parse_name(v.name) for v in families)
    ]
    for name in (mean for mean in means if step.facts.definition(mean.symbol)):
        for sign in "+-":
            text = _spelled(name, "", "")
            yield edit(
                row, row.side.end, row.side.end, sign + text, f"a term is missing: add {sign}{text}"
            )


# Likeliest first. A rewrite changes what the step says, so it is only ever a suggestion.
TYPOS = (_means, _indices, _signs, _symbols, _numbers, _powers, _coefficients)
REWRITES = (_missing_terms, _other_letters, _factors)
