"""Findings as a compiler would print them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from proofs.documents.source import Span
from proofs.judge.findings import Counterexample, Finding, Place, Report, Verdict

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
    shown = [f for f in report.findings if verbose or (f.fails_strict and not f.follows_on)]
    blocks = ["\n".join(finding_lines(finding, style)) for finding in shown]
    told = {(f.place.sign.source.path, f.message) for f in shown}
    for problem in report.problems:
        if (problem.path, problem.message.partition(": ")[2]) not in told:
            level = "error" if problem.fatal else "warning"
            where = style.paint(printable(f"{problem.path}:{problem.line}:"), "strong")
            blocks.append(f"{where} {style.paint(level, level)}: {printable(problem.message)}")
    return "\n\n".join([*blocks, summary(report, style)]) + "\n"


def finding_lines(finding: Finding, style: Style) -> Iterator[str]:
    sign = finding.place.sign
    headlines = [("warning", warning.code, warning.message) for warning in finding.warnings]
    if finding.verdict not in (Verdict.PROVED, Verdict.GIVEN) or not headlines:
        level = {Verdict.REFUTED: "error", Verdict.LOOSE: "warning"}.get(finding.verdict, "note")
        headlines.insert(0, ("note" if finding.waived else level, finding.verdict, finding.message))
    where = style.paint(printable(f"{sign.source.path}:{sign.line}:{sign.column}:"), "strong")
    for level, code, message in headlines:
        yield f"{where} {style.paint(f'{level}[{code}]', level)}: {printable(message)}"
    yield from excerpt_lines(finding.place, headlines[0][0], style)
    margin = _margin(finding.place)
    for label, text in _details(finding):
        lead = f"{label}: " if label else "  "
        yield f"{' ' * margin} {style.paint('=', 'margin') if label else ' '} {style.paint(lead, 'strong')}{printable(text)}"


def _details(finding: Finding) -> Iterator[tuple[str, str]]:
    if witness := finding.counterexample:
        if witness.values:
            yield "counterexample", values_of(witness)
        yield "" if witness.values else "in fact", sides_of(witness)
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

    return "; ".join(shown(name, value) for name, value in witness.values)


def sides_of(witness: Counterexample) -> str:
    if witness.simulated.startswith("P("):
        return f"{witness.simulated} is {witness.lhs} in a simulation, where the claim gives {witness.rhs}"
    about = "about " * bool(witness.simulated)
    return f"the left side is {about}{witness.lhs}, and the right side is {witness.rhs}"


def _margin(place: Place) -> int:
    return len(str(place.rhs.last_line)) + 1


def excerpt_lines(place: Place, level: str, style: Style) -> Iterator[str]:
    source, margin = place.sign.source, _margin(place)
    spans = [span for span in (place.lhs, place.sign, place.rhs) if span.source is source]
    numbers = sorted({n for span in spans for n in range(span.line, span.last_line + 1)})
    if len(numbers) > MOST_LINES:
        numbers = sorted(sorted(numbers, key=lambda n: abs(n - place.sign.line))[:MOST_LINES])
    for number in numbers:
        text = printable(source.line(number))
        marks = [
            _mark(source.line_starts[number - 1] + k, place.sign, spans) for k in range(len(text))
        ]
        for position, (piece, under) in enumerate(_windows(text, marks, style.width - margin - 3)):
            yield f"{style.paint(f'{number if position == 0 else chr(32):>{margin}} |', 'margin')} {piece}"
            yield f"{style.paint(' ' * margin + ' |', 'margin')} {style.paint(under, level)}"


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
        "lucky": sum(w.code == "lucky" for f in report.findings for w in f.warnings),
        "with another warning": sum(w.code != "lucky" for f in report.findings for w in f.warnings),
        "waived": sum(bool(f.waived) for f in report.findings),
    }
    tail = ", ".join(f"{count} {name}" for name, count in extras.items() if count)
    return f"{total} step{'s' * (total != 1)}: {', '.join(counts)}{f' ({tail})' if tail else ''}."
