"""The reports on many notes → one report, with one finding for each step."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from proofs.documents.source import Source
from proofs.judge.findings import Finding, Report

_GRAVEST_FIRST = ("refuted", "loose", "open", "tested", "proved", "given")


def merged(reports: Iterable[Report]) -> Report:
    """A file that is included more than once is reported once."""
    report = Report.joined(reports)
    sources = {finding.place.sign.source for finding in report.findings}
    real_paths = {source: os.path.realpath(source.path) for source in sources}
    steps: dict[tuple[str, int], list[Finding]] = {}
    for finding in _set_apart(report.findings):
        sign = finding.place.sign
        steps.setdefault((real_paths[sign.source], sign.start), []).append(finding)
    return replace(report, findings=tuple(map(_gravest, steps.values())))


def _set_apart(findings: Sequence[Finding]) -> Iterator[Finding]:
    """All the signs in a macro's body stand at its call. Each later one moves a column on."""
    taken = {(f.place.sign.source, f.place.sign.start) for f in findings}
    latest: dict[tuple[Source, int], int] = {}
    for finding in findings:
        sign = finding.place.sign
        place = sign.source, sign.start
        start = latest.get(place, sign.start)
        while place in latest and (sign.source, start) in taken:
            start += 1
        taken.add((sign.source, start))
        latest[place] = start
        if start != sign.start:
            moved = replace(sign, start=start, end=max(sign.end, start + 1))
            finding = replace(finding, place=replace(finding.place, sign=moved))
        yield finding


def _gravest(readings: list[Finding]) -> Finding:
    """A step that is right in one of the notes that include it is not to be edited unasked."""
    worst = min(
        readings,
        key=lambda f: (
            bool(f.waived),
            _GRAVEST_FIRST.index(f.verdict),
            -len(f.warnings),
            f.message,
        ),
    )
    if worst.fix and len({f.fix.step if f.fix else None for f in readings}) > 1:
        return replace(worst, fix=replace(worst.fix, certain=False))
    return worst
