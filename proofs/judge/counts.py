"""A count has no entries: in Σⱼ₌₁ᵏ f(kⱼ), the k that ends the sum stands where a family should."""

from collections.abc import Iterator

from proofs.context.names import Name, written
from proofs.context.rows import Row
from proofs.context.steps import Step
from proofs.context.survey import names_in, summed_letters
from proofs.judge.findings import Finding, Place, Verdict


def indexed_count(step: Step, place: Place) -> Finding | None:
    """Refuted as a misfit of shapes, unless the note anywhere introduces such a family."""
    link = step.link
    rows = (link.right,) if link.previous else (link.left, link.right)
    for name, index in (pair for row in rows for pair in _indexed_limits(row)):
        if name not in step.scope.page.families and not link.statement.is_disowned:
            letter = name.letter
            why = f"{letter} is the number of terms of the sum, so it has no entry {letter}_{index}"
            return Finding(place, Verdict.REFUTED, why)
    return None


def _indexed_limits(row: Row) -> Iterator[tuple[Name, str]]:
    for node in row.tree.walk() if row.tree else ():
        for at, sign in enumerate(node.children if node.kind == "product" else ()):
            limit = (
                written(sign.children[1])
                if sign.text in ("sum", "prod") and sign.children
                else None
            )
            if limit is None or limit.subscript:
                continue
            indices = summed_letters(sign.children[0].bare)
            for name, subscript in (n for part in node.children[at + 1 :] for n in names_in(part)):
                if name == limit.name and subscript and subscript.text in indices:
                    yield name, subscript.text
