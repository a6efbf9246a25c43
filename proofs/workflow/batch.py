"""Checking many notes, here or in workers. A fault in one note costs only that note."""

import gc
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from proofs.documents.document import Problem
from proofs.judge.findings import Report
from proofs.workflow.faults import described
from proofs.workflow.merging import merged
from proofs.workflow.selection import NoteFile
lazy from proofs.workflow.pool import outcomes

# Bytes of notes beside the largest. Below this, starting workers costs more than it saves.
WORTH_WORKERS = 5_000 if sys.platform == "linux" else 100_000  # elsewhere each imports SymPy anew


@dataclass(frozen=True)
class Checked:
    report: Report
    consulted: frozenset[str] = frozenset()  # the other files that the report depends on


type Check = Callable[[NoteFile, Callable[[], None]], Checked]  # it calls back on each step
type Progress = Callable[[str, int, int], None]  # the present file, files done, files in all


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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

    longest_first = sorted(files, key=_size, reverse=True)
    with closing(outcomes(partial(_guarded, check), longest_first, jobs)) as ending:
        for file, checked in ending:
            show(file)
            done[file] = checked or _failed(file, "its worker died, perhaps for lack of memory")
    return {file: done[file] for file in files}


def _size(file: NoteFile) -> int:
    return os.path.getsize(file.path) if os.path.isfile(file.path) else 0


def _guarded(check: Check, file: NoteFile, on_step: Callable[[], None] = lambda: None) -> Checked:
    gc.collect(0)  # what the last note left is full of cycles, and of large arrays
    try:
        return check(file, on_step)
    except Exception as error:
        return _failed(file, described(error))


def _failed(file: NoteFile, reason: str) -> Checked:
    problem = Problem(file.path, 1, f"this file was not checked: {reason}", fatal=True)
    return Checked(Report(problems=(problem,)))


def report_on(checked: Iterable[Checked]) -> Report:
    return merged(one.report for one in checked)
