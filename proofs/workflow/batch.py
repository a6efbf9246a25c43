"""Many notes → one report, which depends neither on the workers nor on the order of the paths."""

import os
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

from proofs.documents.document import Problem
from proofs.documents.formats import files_included_by
from proofs.documents.project import root_of
from proofs.documents.source import Source
from proofs.documents.walk import notes_under
from proofs.judge.findings import Finding, Report

# Bytes of notes beside the largest. Below this, starting workers costs more than it saves.
WORTH_WORKERS = 5_000 if sys.platform == "linux" else 100_000  # elsewhere each imports SymPy anew
_GRAVEST_FIRST = ("refuted", "loose", "open", "tested", "proved", "given")


class NoteFile(NamedTuple):
    path: str
    root: Path  # of its project


@dataclass(frozen=True)
class Checked:
    report: Report
    consulted: frozenset[str] = frozenset()  # the other files that the report depends on


Check: TypeAlias = Callable[[NoteFile, Callable[[], None]], Checked]  # it calls back on each step
Progress: TypeAlias = Callable[[str, int, int], None]  # the present file, files done, files in all


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def files_under(paths: Iterable[str]) -> list[NoteFile]:
    files: dict[str, NoteFile] = {}
    for path in paths:
        for file in notes_under(path):
            files.setdefault(os.path.realpath(file), NoteFile(file, root_of(file, path)))
    return list(files.values())


def main_files(
    files: Sequence[NoteFile],
    included_by: Callable[[str, Path], frozenset[str]] = files_included_by,
) -> list[NoteFile]:
    """Less those that another includes: they are checked there, in their context."""
    parts = {file: included_by(*file) for file in files} if len(files) > 1 else {}
    covered: set[str] = set()
    dropped = set()
    # The widest first, so that one file of a cycle stays.
    for file in sorted(parts, key=lambda file: (-len(parts[file]), file)):
        if os.path.realpath(file.path) in covered:
            dropped.add(file)
        else:
            covered |= parts[file]
    return [file for file in files if file not in dropped]


def check_files(
    files: Sequence[NoteFile], check: Check, jobs: int = 1, progress: Progress | None = None
) -> dict[NoteFile, Checked]:
    done: dict[NoteFile, Checked] = {}

    def show(file: NoteFile) -> None:
        if progress:
            progress(file.path, len(done), len(files))

    if min(jobs, len(files)) < 2 or sum(sorted(map(_size, files))[:-1]) < WORTH_WORKERS:
        for file in files:
            done[file] = _guarded(check, file, partial(show, file))
        return done
    from proofs.workflow.pool import outcomes

    longest_first = sorted(files, key=_size, reverse=True)
    for file, checked in outcomes(partial(_guarded, check), longest_first, jobs):
        show(file)
        done[file] = checked or _failed(file, "its worker died, perhaps for lack of memory")
    return {file: done[file] for file in files}


def _size(file: NoteFile) -> int:
    return os.path.getsize(file.path) if os.path.isfile(file.path) else 0


def _guarded(check: Check, file: NoteFile, on_step: Callable[[], None] = lambda: None) -> Checked:
    """A fault of ours in one note must not hide the findings in the others."""
    try:
        return check(file, on_step)
    except Exception as error:
        last = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{os.path.basename(last.filename)}:{last.lineno}"
        return _failed(file, f"internal error ({type(error).__name__} at {where}: {error})")


def _failed(file: NoteFile, reason: str) -> Checked:
    problem = Problem(file.path, 1, f"this file was not checked: {reason}", fatal=True)
    return Checked(Report(problems=(problem,)))


def merged(checked: Iterable[Checked]) -> Report:
    """One finding for each step, even if its file is included more than once."""
    report = Report.joined(one.report for one in checked)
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
