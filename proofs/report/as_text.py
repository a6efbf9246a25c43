"""Findings as a compiler would print them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from proofs.documents.source import Span
from proofs.judge.findings import Counterexample, Finding, Place, Report, Verdict
from proofs.report.notices import Notice, findings_to_show, headlines, level_of, problems_to_show

_COLOURS = {
    "error": "1;31",
    "warning": "1;33",
    "note": "1;36",
    "margin": "34",
    "strong": "1",
    "good": "32",
}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
MOST_LINES = 6  # of source, for one finding
COMPARED = "compared"  # among the values of a counterexample: which part of two matrices
FARTHEST = 2000  # characters of source from the sign


def printable(text: str) -> str:
    """A note's text cannot steer the terminal."""
    return _CONTROL.sub(" ", text)


def display_width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )


@dataclass(frozen=True)
class Style:
    colour: bool = False
    width: int = 100

    def paint(self, text: str, role: str) -> str:
        return f"\x1b[{_COLOURS[role]}m{text}\x1b[0m" if self.colour else text


def format_text(report: Report, style: Style, verbose: bool = False) -> str:
    shown = list(report.findings) if verbose else findings_to_show(report)
    blocks = ["\n".join(finding_lines(finding, style)) for finding in shown]
    for problem in problems_to_show(report, shown):
        level = level_of(problem)
        where = style.paint(printable(f"{problem.path}:{problem.line}:"), "strong")
        blocks.append(f"{where} {style.paint(level, level)}: {printable(problem.message)}")
    return "\n\n".join([*blocks, summary(report, style)]) + "\n"


def finding_lines(finding: Finding, style: Style) -> Iterator[str]:
    sign = finding.place.sign
    where = style.paint(printable(f"{sign.source.path}:{sign.line}:{sign.column}:"), "strong")
    found = headlines(finding)
    for level, code, message in found:
        yield f"{where} {style.paint(f'{level}[{code}]', level)}: {printable(message)}"
    yield from excerpt_lines(finding.place, found[0].level, style)
    indent = " " * _margin(finding.place)
    for label, text in _details(finding):
        lead = f"{style.paint('=', 'margin')} {style.paint(f'{label}: ', 'strong')}"
        yield f"{indent} {lead if label else ' ' * 4}{printable(text)}"


def notice_text(notice: Notice) -> str:
    """A message that stands alone, for formats that show the source themselves."""
    details = _details(notice.finding) if notice.finding else ()
    lines = [f"{label}: {text}" if label else f"  {text}" for label, text in details]
    return "\n".join(map(printable, [notice.headline.message, *lines]))


def _details(finding: Finding) -> Iterator[tuple[str, str]]:
    if cell := finding.place.sign.cell:
        yield "notebook", f"cell {cell}"
    if witness := finding.counterexample:
        if values := values_of(witness):
            yield "counterexample", values
        yield "" if values else "in fact", sides_of(witness)
    if finding.fix:
        yield "likely fix", finding.fix.advice
        yield "", " ".join(finding.fix.step.split())
    if finding.hint:
        yield "help", finding.hint
    if finding.waived:
        yield "waived", finding.waived
    if finding.verdict is Verdict.PROVED and not finding.warnings:
        yield from (("uses", "; ".join(finding.uses)),) if finding.uses else ()
        yield from (("where", "; ".join(finding.conditions)),) if finding.conditions else ()


def values_of(witness: Counterexample) -> str:
    def shown(name: str, value: str | tuple[str, ...]) -> str:
        if name.startswith("law of "):
            return f"{name.removeprefix('law of ')} is {value}"
        return f"{name} = {value if isinstance(value, str) else '(' + ', '.join(value) + ')'}"

    return "; ".join(shown(name, value) for name, value in witness.values if name != COMPARED)


def sides_of(witness: Counterexample) -> str:
    if witness.simulated.startswith("P("):
        seen = f"{witness.simulated} is {witness.lhs} in a simulation"
        return f"{seen}, where the claim gives {witness.rhs}"
    about = "about " * bool(witness.simulated)
    sides = f"the left side is {about}{witness.lhs}, and the right side is {witness.rhs}"
    part = dict(witness.values).get(COMPARED)
    return f"for {part}, {sides}" if part else sides


def _margin(place: Place) -> int:
    return len(str(place.rhs.last_line)) + 1


def excerpt_lines(place: Place, level: str, style: Style) -> Iterator[str]:
    source, margin = place.sign.source, _margin(place)
    spans = [span for span in (place.lhs, place.sign, place.rhs) if span.source is source]
    numbers = sorted({n for span in spans for n in range(span.line, span.last_line + 1)})
    if len(numbers) > MOST_LINES:
        numbers = sorted(sorted(numbers, key=lambda n: abs(n - place.sign.line))[:MOST_LINES])
    for number in numbers:
        first = source.line_starts[number - 1]
        text, marks = _marked(
            source.text, first, source.line_end(number), place, spans, style.width
        )
        for position, (piece, under) in enumerate(_windows(text, marks, style.width - margin - 3)):
            label = "" if position else str(number)
            yield f"{style.paint(f'{label:>{margin}} |', 'margin')} {piece}"
            yield f"{style.paint(' ' * margin + ' |', 'margin')} {style.paint(under, level)}"


def _marked(
    text: str, start: int, end: int, place: Place, spans: list[Span], width: int
) -> tuple[str, list[str]]:
    """As much of a line as could be shown, with the mark under each character."""
    start = max(start, min(span.start for span in spans) - 2 * width, place.sign.start - FARTHEST)
    end = min(end, max(span.end for span in spans) + 2 * width, place.sign.end + FARTHEST)
    return printable(text[start:end]), [_mark(k, place.sign, spans) for k in range(start, end)]


def _mark(offset: int, sign: Span, spans: list[Span]) -> str:
    if sign.start <= offset < sign.end:
        return "^"
    return "~" if any(span.start <= offset < span.end for span in spans) else " "


def _windows(text: str, marks: list[str], room: int) -> Iterator[tuple[str, str]]:
    """The marked part of a line with a little of its surroundings, folded to fit."""
    marked = [k for k, mark in enumerate(marks) if mark != " " and not text[k].isspace()]
    if not marked:
        return
    marks = [mark if marked[0] <= k <= marked[-1] else " " for k, mark in enumerate(marks)]
    start, end = (
        (0, len(text)) if display_width(text) <= room else (max(0, marked[0] - 6), marked[-1] + 7)
    )
    cells = (
        [("…", " ")] * (start > 0)
        + list(zip(text, marks, strict=True))[start:end]
        + [("…", " ")] * (end < len(text))
    )
    piece = under = ""
    for character, mark in cells:
        if len(under) + display_width(character) > room:
            yield piece, under.rstrip()
            piece = under = ""
        piece, under = piece + character, under + mark * display_width(character)
    if under.strip():
        yield piece, under.rstrip()


def summary(report: Report, style: Style) -> str:
    total = len(report.findings)
    if not total:
        return "No step was found: nothing was checked."
    roles = {Verdict.PROVED: "good", Verdict.REFUTED: "error", Verdict.LOOSE: "warning"}
    counts = [
        style.paint(f"{count} {verdict}", roles[verdict])
        if count and verdict in roles
        else f"{count} {verdict}"
        for verdict, count in report.counts.items()
    ]
    extras = {
        "from the same slip": sum(f.follows_on for f in report.findings),
        "lucky": sum(w.code == "lucky" for f in report.findings for w in f.warnings),
        "with another warning": sum(w.code != "lucky" for f in report.findings for w in f.warnings),
        "waived": sum(bool(f.waived) for f in report.findings),
    }
    tail = ", ".join(f"{count} {name}" for name, count in extras.items() if count)
    return f"{total} step{'s' * (total != 1)}: {', '.join(counts)}{f' ({tail})' if tail else ''}."
