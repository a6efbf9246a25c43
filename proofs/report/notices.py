"""What each format has to tell an author, before any layout."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from proofs.documents.document import Problem
from proofs.documents.source import Span
from proofs.judge.findings import Finding, Place, Report, Verdict

type Level = Literal["error", "warning", "note"]

REGRESSED = "regressed"  # the warning on a step that has lost its proof
UNREAD = "unread"  # the code of a problem
_LEVELS: dict[Verdict, Level] = {Verdict.REFUTED: "error", Verdict.LOOSE: "warning"}


class Headline(NamedTuple):
    level: Level
    code: str
    message: str


@dataclass(frozen=True)
class Notice:
    headline: Headline
    path: str
    line: int
    finding: Finding | None = None


def headlines(finding: Finding) -> list[Headline]:
    found = [
        Headline("error" if warning.code == REGRESSED else "warning", warning.code, warning.message)
        for warning in finding.warnings
    ]
    if finding.verdict not in (Verdict.PROVED, Verdict.GIVEN) or not found:
        level = "note" if finding.waived else _LEVELS.get(finding.verdict, "note")
        found.insert(0, Headline(level, finding.verdict, finding.message))
    return found


def findings_to_show(report: Report) -> list[Finding]:
    return [f for f in report.findings if f.fails_strict and not f.follows_on]


def problems_to_show(report: Report, shown: list[Finding]) -> list[Problem]:
    """Less those that a finding has told of already."""
    told = {(f.place.sign.source.path, f.message) for f in shown}
    return [
        problem
        for problem in report.problems
        if problem.regressed or (problem.path, problem.message.partition(": ")[2]) not in told
    ]


def level_of(problem: Problem) -> Level:
    return "error" if problem.fatal or problem.regressed else "warning"


def notices(report: Report) -> Iterator[Notice]:
    shown = findings_to_show(report)
    for finding in shown:
        sign = finding.place.sign
        for headline in headlines(finding):
            yield Notice(headline, sign.source.path, sign.line, finding)
    for problem in problems_to_show(report, shown):
        headline = Headline(level_of(problem), UNREAD, problem.message)
        yield Notice(headline, problem.path, problem.line)


def extent_of(place: Place) -> Span:
    """The whole step, as far as it stands in the file of its sign."""
    source = place.sign.source
    spans = [span for span in (place.lhs, place.sign, place.rhs) if span.source is source]
    return Span(source, min(span.start for span in spans), max(span.end for span in spans))
