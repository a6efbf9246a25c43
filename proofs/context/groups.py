"""Data in groups: sizes nᵢ and their total, and the means and totals that dots stand for."""

from collections.abc import Iterator

from proofs.claims.facts import Definition, Fact, Is, Property
from proofs.claims.terms import ONE, Term, divide, entry, multiply, summation, variables_in
from proofs.context.names import DOT, SLOT, Name, spelled, written
from proofs.context.survey import Survey


def group_notation(survey: Survey) -> Iterator[Fact]:
    limits = {letter: _limit(letter, survey) for letter in sorted(survey.indices)}
    ragged = dict.fromkeys(end for end in limits.values() if end is not None and end.is_Indexed)
    yield from (Property(Is.SIZE, (size.base,)) for size in ragged)
    for name in survey.first_seen:
        stem = (name.unbarred if name.is_mean else name)._replace(label="")
        if name == Name("N") and name not in survey.sizes:  # the total of the nᵢ
            stem = Name("n")
        letters = survey.layouts.get(stem, ())
        is_total = any(size.base == stem.family for size in ragged) and name not in survey.sizes
        pattern = name.label or DOT * len(letters) * (name.is_mean or is_total)
        if not pattern or set(pattern) - {DOT, SLOT} or len(pattern) != len(letters):
            continue
        if definition := _dotted(name, stem, dict(zip(letters, pattern, strict=True)), limits):
            yield definition


def _limit(letter: str, survey: Survey) -> Term | None:
    """The upper limit that an index mostly has in sums over a table, if it is a name."""
    ends = survey.table_ranges.get(letter) or survey.ranges.get(letter, [])
    spellings = list(map(spelled, ends))
    usual = (
        end
        for end, text in zip(ends, spellings, strict=True)
        if 2 * spellings.count(text) > len(ends)
    )
    found = next(map(written, usual), None)
    if found is None:
        return None
    name, indices = survey.split(found)
    if any(index.kind != "letter" for index in indices):
        return None
    return entry(name.family, *(Name(i.text).symbol for i in indices)) if indices else name.symbol


def _dotted(
    name: Name, stem: Name, marks: dict[str, str], limits: dict[str, Term | None]
) -> Definition | None:
    kept = [Name(letter).symbol for letter, mark in marks.items() if mark == SLOT]
    total, count = entry(stem.family, *(Name(letter).symbol for letter in marks)), ONE
    for letter in (letter for letter in reversed(marks) if marks[letter] == DOT):
        if (limit := limits.get(letter)) is None:
            return None
        index = Name(letter).symbol
        total = summation(total, index, ONE, limit)
        is_ragged = index in variables_in(count)
        count = summation(count, index, ONE, limit) if is_ragged else multiply(limit, count)
    indices = {Name(letter).symbol for letter in marks}
    if (variables_in(total) & indices) - set(kept):
        return None
    head = entry(name.family, *kept) if kept else name.symbol
    return Definition(head, divide(total, count) if name.is_mean else total)
