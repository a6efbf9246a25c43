"""An explanation as text."""

import textwrap
from collections.abc import Iterator

from proofs.claims.printing import as_text
from proofs.claims.wording import describe_all
from proofs.diagnose.lessons import Line
from proofs.judge.explanations import Explanation
from proofs.report.as_text import (
    Style,
    display_width,
    excerpt_lines,
    printable,
    sides_of,
    values_of,
)


def format_explanation(explanation: Explanation, style: Style) -> str:
    finding = explanation.finding
    sign = finding.place.sign
    said = (
        finding.message
        if finding.message.startswith(finding.verdict)
        else f"{finding.verdict}: {finding.message}"
    )
    lines = [
        style.paint(printable(f"{sign.source.path}:{sign.line}:{sign.column}: {said}"), "strong")
    ]
    lines += excerpt_lines(finding.place, "note", style)
    for title, entries in _sections(explanation, style.width - 4):
        if entries:
            lines += [
                "",
                style.paint(title, "strong"),
                *(f"  {printable(entry)}".rstrip() for entry in entries),
            ]
    return "\n".join(lines)


def _sections(explanation: Explanation, width: int) -> Iterator[tuple[str, list[str]]]:
    finding, claim, lesson = explanation.finding, explanation.claim, explanation.lesson
    yield (
        "Read as",
        [as_text(claim), *(f"taking {note}" for note in explanation.notes)] if claim else [],
    )
    yield "Warning", [warning.message for warning in finding.warnings]
    yield (
        "Why",
        [
            *_derivation(lesson.lines, width),
            *([""] * bool(lesson.remark)),
            *textwrap.wrap(lesson.remark, width),
        ],
    )
    if finding.verdict in ("proved", "loose"):
        yield "It needs", list(describe_all(explanation.needs)) or ["nothing but algebra"]
    yield "Side conditions", list(explanation.conditions)
    yield "It does not need", list(describe_all(explanation.spare))
    if witness := finding.counterexample:
        worked = [f"{part} = {value}" for part, value in explanation.working]
        yield (
            "Counterexample",
            [*filter(None, [values_of(witness)]), *worked, f"so {sides_of(witness)}"],
        )
    yield (
        "Likely fix",
        [finding.fix.advice, " ".join(finding.fix.step.split())] if finding.fix else [],
    )
    yield "Help", [finding.hint] if finding.hint else []


def _derivation(lines: tuple[Line, ...], width: int) -> Iterator[str]:
    last = None
    for line in lines:
        claim = line.claim
        if claim.lhs != last:
            yield from [""] * (last is not None)
            yield as_text(claim.lhs)
        row, reason = f"  {claim.relation} {as_text(claim.rhs)}", f"    [{line.reason}]"
        yield from [row + reason] if display_width(row + reason) <= width else [row, f"  {reason}"]
        last = claim.rhs
