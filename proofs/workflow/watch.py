"""Checking again on each save. Only notes that changed, or draw on a changed file, are redone."""

import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from proofs.documents.formats import files_included_by
from proofs.judge.findings import Report
from proofs.workflow.batch import Check, Checked, Progress, check_files, report_on
from proofs.workflow.selection import NoteFile, files_under, main_files

type Stamp = tuple[int, int, int] | None  # None for a file that is not there

POLL_SECONDS = 0.015
SETTLE_SECONDS = 0.005  # an editor may save in several writes
WALK_SECONDS = 1.0  # between searches for new notes
IDLE_SHARE = 0.05  # of one core, at most, while nothing changes


class Watcher:
    def __init__(
        self, paths: Sequence[str], check: Check, jobs: int = 1, progress: Progress | None = None
    ) -> None:
        self._paths = paths
        self._check = check
        self._jobs = jobs
        self._progress = progress
        self._files = files_under(paths)
        self._checked: dict[NoteFile, Checked] = {}
        self._includes: dict[str, frozenset[str]] = {}
        self._stamps: dict[str, Stamp] = {}

    def reports(self) -> Iterator[Report]:
        """The report now, and again after each change, for ever."""
        while True:
            yield self.report()
            self._wait()

    def report(self) -> Report:
        changed = self._changed()
        self._checked = {
            file: checked
            for file, checked in self._checked.items()
            if file.path not in changed and not checked.consulted & changed
        }
        self._includes = {
            path: parts
            for path, parts in self._includes.items()
            if path not in changed and not parts & changed
        }
        # Stamps are taken before reading, so that a save during the check is seen next time.
        self._stamps |= {path: _stamp(path) for path in changed | {f.path for f in self._files}}
        started = time.time_ns()
        notes = main_files(self._files, self._included_by)
        stale = [note for note in notes if note not in self._checked]
        self._checked |= check_files(stale, self._check, self._jobs, self._progress)
        for note in stale:
            for path in self._checked[note].consulted - self._stamps.keys():
                stamp = _stamp(path)
                self._stamps[path] = None if stamp and stamp[0] >= started else stamp
        return report_on(self._checked[note] for note in notes)

    def _included_by(self, path: str, root: Path) -> frozenset[str]:
        if path not in self._includes:
            self._includes[path] = files_included_by(path, root)
        return self._includes[path]

    def _changed(self) -> set[str]:
        return {path for path, stamp in self._stamps.items() if _stamp(path) != stamp}

    def _wait(self) -> None:
        walk_due = time.monotonic() + WALK_SECONDS
        while True:
            started = time.monotonic()
            if changed := self._changed():
                break
            time.sleep(max(POLL_SECONDS, (time.monotonic() - started) / IDLE_SHARE))
            if (now := time.monotonic()) > walk_due:
                if self._walk():
                    return
                walk_due = now + max(WALK_SECONDS, (time.monotonic() - now) / IDLE_SHARE)
        stamps = None
        while stamps != (stamps := list(map(_stamp, changed))):
            time.sleep(SETTLE_SECONDS)
        if None in stamps:
            self._walk()

    def _walk(self) -> bool:
        """Whether notes have come or gone."""
        before, self._files = self._files, files_under(self._paths)
        if before != self._files:
            self._includes.clear()
        return before != self._files


def _stamp(path: str) -> Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
