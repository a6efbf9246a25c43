"""The likely fix: the smallest edit after which the kernel proves the step."""

import re
from collections.abc import Iterator
from itertools import islice

from proofs.claims.claim import Relation
from proofs.claims.facts import Facts
from proofs.claims.terms import E, contains, is_family, sort_key
from proofs.context.names import Name, parse_name, written
from proofs.context.rows import Row
from proofs.context.steps import Step
from proofs.diagnose.edits import (
    Edit,
    Repair,
    coefficient_edits,
    edit,
    outside_names,
    power_edits,
    sign_edit,
    source_of,
    terms_of,
)
from proofs.diagnose.search import proof_of
from proofs.kernel import Prover
from proofs.numeric.opinion import Examiner
from proofs.syntax.tree import Node

MOST_CANDIDATES = 600


def repairs(step: Step, facts: Facts, prover: Prover, examiner: Examiner) -> Iterator[Repair]:
    """Edits that make the step provable without making it trivial, likeliest first."""
    link = step.link
    rows = [(True, link.right)] + [(False, link.left)] * (link.left.tree is not None)
    candidates = (
        (is_right, e) for kind in KINDS for is_right, row in rows for e in kind(row, step)
    )
    for is_right, found in islice(candidates, MOST_CANDIDATES):
        repair = Repair.of(step, is_right, found)
        for reading in repair.readings[:1]:
            claim = reading.claim
            if claim.lhs == claim.rhs or reading.lenient:
                continue
            is_cheap = claim.relation is Relation.FOLLOWS
            if (is_cheap or examiner.seems_true(claim, facts)) and proof_of(claim, facts, prover):
                yield repair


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
            same_letter = other.letter == name.letter
            near = (
                same_letter and (other.label == name.label) != (other.accents == name.accents)
            ) or (other._replace(letter=other.letter.swapcase()) == name)
            if near and other != name:
                new = _spelled(
                    other, index if other in survey.families and not other.is_mean else "", old
                )
                yield edit(row, node.start, node.end, new, f"write {new} for {old}")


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
    for node in row.tree.walk() if row.tree else ():
        if (
            node.kind == "number"
            and node.text.isdigit()
            and node.end - node.start == len(node.text)
        ):
            for other in (int(node.text) + 1, int(node.text) - 1):
                if 0 < other < 10 or len(str(other)) == len(node.text) > 1:
                    yield edit(
                        row, node.start, node.end, str(other), f"write {other} for {node.text}"
                    )
    size = row.lexicon.survey.size.letter
    for node in row.tree.walk() if row.tree else ():
        text = source_of(row, node)
        if node.kind == "letter" and text == size and row.formula.text[node.start - 1] != "^":
            before, after = (
                row.formula.text[node.start - 1],
                row.formula.text[node.end : node.end + 1],
            )
            for new in (f"{size}-1", f"{size}-2"):
                shown = (
                    new
                    if before + after in ("{}", "()")
                    else f"{{{new}}}"
                    if before == "_"
                    else f"({new})"
                )
                yield edit(row, node.start, node.end, shown, f"write {new} for {size}")
        elif node.kind == "sum" and re.fullmatch(rf"{size}\s*[-+]\s*\d", text):
            yield edit(row, node.start, node.end, size, f"write {size} for {text}")


def _powers(row: Row, step: Step) -> Iterator[Edit]:
    nodes = _nodes(row)
    raised = {node.children[0] for node in nodes if node.kind == "sup"}
    return (found for node in nodes if node not in raised for found in power_edits(row, node))


def _factors(row: Row, step: Step) -> Iterator[Edit]:
    """A missing or a stray n, 2, 1/n or sum sign."""
    size = row.lexicon.survey.size.latex
    products = [term for term, _ in terms_of(row)]
    products += [
        part.bare
        for node in _nodes(row)
        if node.kind == "frac"
        for part in node.children
        if part.bare is not part and part.bare.kind != "sum"
    ]
    for term in products:
        yield from coefficient_edits(row, term, (size, "2", r"\sum", rf"\frac{{1}}{{{size}}}"))
        for factor in term.factors if len(term.factors) > 1 else ():
            if factor.kind != "number":
                yield edit(row, factor.start, factor.end, "", f"drop {source_of(row, factor)}")


def _other_letters(row: Row, step: Step) -> Iterator[Edit]:
    """One of the step's own symbols in the place of another."""
    rows = (step.link.left, step.link.right)
    spellings = {
        (name, bool(indices)): source_of(r, node) for r in rows for node, name, indices in _names(r)
    }
    for node, name, indices in _names(row):
        for (other, is_indexed), new in spellings.items():
            if (
                other != name
                and is_indexed == bool(indices)
                and other.accents == name.accents
                and len(other.letter) == len(name.letter) == 1
                and "E" not in (name.letter, other.letter)
            ):
                yield edit(
                    row, node.start, node.end, new, f"write {new} for {source_of(row, node)}"
                )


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
                row, row.side.end, row.side.end, sign + text, f"the term {sign}{text} is missing"
            )


KINDS = (
    _means,
    _indices,
    _signs,
    _symbols,
    _numbers,
    _powers,
    _missing_terms,
    _factors,
    _other_letters,
)
