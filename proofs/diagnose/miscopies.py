"""Slips in copying a row: a wrong letter, a ratio upside down, a stray root, a lost logarithm.

Each of these may also be a deliberate step. `judge.evidence` tells the two apart.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise

from proofs.claims.terms import subscripts_in
from proofs.context.names import written
from proofs.context.rows import Row
from proofs.context.steps import Step
from proofs.context.survey import summed_letters
from proofs.diagnose.edits import (
    Edit,
    edit,
    insertion,
    names_of,
    nodes_of,
    other_side,
    source_of,
    terms_of,
)

MOST_PLACES = 4  # among which any two or more may share a slip. Of more, only all may.


def _letters(row: Row, step: Step) -> Iterator[Edit]:
    """Another of the step's names. Likeliest for one that the other side does not have."""
    other, page = other_side(row, step), step.scope.page
    theirs, mine = page.names(other.tree), page.names(row.tree)
    spellings = {
        source_of(r, node): (name, at) for r in (row, other) for node, name, at in names_of(r)
    }
    for node, name, indices in names_of(row):
        old, is_stranger = source_of(row, node), not page.has_met(name, bool(indices))
        for text, (new, at) in spellings.items():
            if new == name or new not in theirs:
                continue
            if indices and at:
                text = f"{new.latex}_{{{' '.join(source_of(row, i) for i in indices)}}}"
            elif indices or (at and not is_stranger):
                continue
            weight = 3 * (name not in theirs) + 3 * (new not in mine) + 3 * is_stranger - 3
            found = edit(row, node.start, node.end, text, f"write {text} for {old}", weight)
            yield found._replace(swap=(name, new), of_a_stranger=is_stranger)


def _limits(row: Row, step: Step) -> Iterator[Edit]:
    """The wrong summed letter, a wrong sign in a limit, or an index for the last one."""
    rows = (row, other_side(row, step))
    signs = [(r, node) for r in rows for node in nodes_of(r) if node.kind == "big"]
    letters = {letter for _, sign in signs for letter in summed_letters(sign.children[0].bare)}
    for lower, upper in (sign.children for r, sign in signs if r is row):
        if lower.bare.kind == "letter":
            for new in sorted(letters - {lower.bare.text}):
                yield edit(row, lower.bare.start, lower.bare.end, new, f"sum over {new}", 2)
        for term in (node for node in upper.walk() if node.kind == "sign" and node.text):
            new = "-" if term.text == "+" else "+"
            advice = f"change {term.text} to {new} in the limit {source_of(row, upper.bare)}"
            yield edit(row, term.start, term.start + 1, new, advice, 2)
    free = {index.name for one in row.meanings for index in subscripts_in(one.term)}
    ends = {sign.children[1].bare.text for _, sign in signs if written(sign.children[1])}
    for node, _, indices in names_of(row):
        for index in (index for index in indices if index.text in free):
            for new in sorted(end for end in ends if end.isascii() and end.isalpha()):
                advice = f"change the index of {source_of(row, node)} to {new}"
                yield edit(row, index.start, index.end, new, advice, 3)


def _ratios(row: Row, step: Step) -> Iterator[Edit]:
    for node in nodes_of(row):
        if (node.kind, node.text) == ("frac", "frac"):
            top, bottom = (source_of(row, part.bare) for part in node.children)
            advice = f"turn {source_of(row, node)} upside down"
            yield edit(row, node.start, node.end, rf"\frac{{{bottom}}}{{{top}}}", advice, 2)


def _operators(row: Row, step: Step) -> Iterator[Edit]:
    """A plus where a product is meant."""
    for node in nodes_of(row):
        for term in node.children[1:] if node.kind == "sum" else ():
            if term.text == "+":
                advice = f"multiply by {source_of(row, term.children[0])}, and do not add it"
                yield edit(row, term.start, term.start + 1, r"\cdot ", advice, -1)


def _roots(row: Row, step: Step) -> Iterator[Edit]:
    """A root too many, or an inverse that should be the function itself."""
    for node in nodes_of(row):
        shown = source_of(row, node)
        if node.kind == "root" and len(node.children) == 1:
            inside = node.children[0].bare
            text = f"({source_of(row, inside)})" if inside.kind == "sum" else source_of(row, inside)
            yield edit(row, node.start, node.end, text, f"drop the root from {shown}", 3)
        elif node.kind == "sup" and source_of(row, node.children[1].bare).replace(" ", "") == "-1":
            base = node.children[0]
            if base.end <= node.children[1].start:
                yield edit(row, base.end, node.end, "", f"drop the inverse from {shown}")


def _logarithms(row: Row, step: Step) -> Iterator[Edit]:
    """A call that has lost the logarithm which it has on the other side."""
    other = other_side(row, step)
    logged = {
        following.text: source_of(other, word)
        for node in nodes_of(other)
        for word, following in zip(node.factors, node.factors[1:], strict=False)
        if word.text in ("log", "ln") and following.kind == "letter"
    }
    for node in nodes_of(row):
        for name, group in zip(node.factors, node.factors[1:], strict=False):
            if name.text in logged and group.is_bracket:
                advice = f"take the logarithm of {source_of(row, name)}{source_of(row, group)}"
                yield insertion(row, name, logged[name.text], advice)


def _halves(row: Row, step: Step) -> Iterator[Edit]:
    half = r"\frac{1}{2}"
    for term, _ in terms_of(row):
        first, shown = source_of(row, term.factors[0]), source_of(row, term)
        if first != half:
            yield insertion(row, term, half, f"halve {shown}")
        elif term.factors[1:]:
            yield edit(row, term.start, term.factors[0].end, "", f"double {shown}")


def repeated(row: Row, edits: Iterable[Edit]) -> Iterator[Edit]:
    """The same change to the same text, at several places of a row."""
    latex = row.formula.text
    groups: dict[tuple[str, str], dict[int, Edit]] = defaultdict(dict)
    for one in edits:
        if one.start < one.end and latex[one.start : one.end] not in "+-":
            groups[one.advice, one.text.strip()][one.start] = one
    for group in groups.values():
        alike = [group[start] for start in sorted(group)]
        counts = range(2, len(alike) + 1) if len(alike) <= MOST_PLACES else [len(alike)]
        for chosen in (chosen for count in counts for chosen in combinations(alike, count)):
            between = (latex[a.end : b.start] for a, b in pairwise(chosen))
            text = "".join(a.text + gap for a, gap in zip(chosen, (*between, ""), strict=True))
            places = "each place" if len(chosen) == len(alike) else f"{len(chosen)} places"
            yield chosen[0]._replace(
                end=chosen[-1].end,
                text=text,
                places=len(chosen),
                advice=f"{chosen[0].advice}, in {places}",
                weight=chosen[0].weight + (3 if len(chosen) == len(alike) else -1),
            )


MISCOPIES = (_letters, _limits, _ratios, _roots, _operators, _logarithms, _halves)
