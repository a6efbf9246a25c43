"""A record of today's findings and proofs, so that a run fails only on what has got worse."""

import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from proofs.documents.document import Problem
from proofs.documents.source import Source, Unreadable
from proofs.judge.findings import Caution, Finding, Report, Verdict
from proofs.report.notices import REGRESSED
from proofs.workflow.saving import save

VERSION = 1
KNOWN = "it is in the baseline"


class Entry(NamedTuple):
    standing: str  # the verdict, and the code of each warning
    step: str  # its text without white space. It has no line number, so it may move

    @staticmethod
    def of(finding: Finding) -> Entry:
        place = finding.place
        codes = sorted(warning.code for warning in finding.warnings)
        text = "".join(f"{place.lhs.written}{place.relation}{place.rhs.written}".split())
        return Entry("+".join([finding.verdict, *codes]), text)

    @property
    def is_proved(self) -> bool:
        return self.standing.partition("+")[0] == Verdict.PROVED

    def covers(self, new: Entry) -> bool:
        """Whether the step stands no worse than it did."""
        (was, *warned), (now, *warnings) = self.standing.split("+"), new.standing.split("+")
        is_no_worse = now in (was, Verdict.PROVED) or (
            now != Verdict.REFUTED and was not in (Verdict.PROVED, Verdict.GIVEN)
        )
        return self.step == new.step and is_no_worse and set(warnings) <= set(warned)


@dataclass(frozen=True)
class Record:
    """Of one note."""

    steps: tuple[Entry, ...] = ()
    problems: tuple[str, ...] = ()


@dataclass(frozen=True)
class Baseline:
    path: str
    notes: dict[str, Record]  # by path from the baseline's folder

    @staticmethod
    def read(path: str) -> Baseline:
        """Raises Unreadable."""
        try:
            document = json.loads(Source.read(path, largest=200_000_000).text)
            if document["version"] != VERSION:
                raise Unreadable(f"is of version {document['version']}; only {VERSION} can be read")
            notes = {
                name: Record(
                    tuple(Entry(*line.split(" ", 1)) for line in note["steps"]),
                    tuple(map(str, note["problems"])),
                )
                for name, note in document["notes"].items()
            }
        except json.JSONDecodeError as error:
            raise Unreadable(f"is not valid JSON: {error.msg}", error.lineno) from None
        except KeyError, TypeError, AttributeError, RecursionError:
            raise Unreadable("is not a baseline") from None
        return Baseline(path, notes)

    def write(self) -> None:
        """One step to a line, so that a change to it is easy to review. Raises Unwritable."""
        notes = {
            name: {"steps": [" ".join(entry) for entry in note.steps], "problems": note.problems}
            for name, note in sorted(self.notes.items())
        }
        text = json.dumps({"version": VERSION, "notes": notes}, indent=1, ensure_ascii=False)
        save(self.path, f"{text}\n".encode(errors="backslashreplace"))

    def updated(self, report: Report, checked: list[str]) -> Baseline:
        """Notes that were not checked this time keep their records, if they still exist."""
        fresh = {
            name: Record(tuple(map(Entry.of, findings)), tuple(map(_wording, problems)))
            for name, findings, problems in self._by_note(report)
        }
        stale = set(map(self._name, checked))
        kept = {n: r for n, r in self.notes.items() if n not in stale and self._exists(n)}
        return Baseline(self.path, kept | fresh)

    def applied(self, report: Report) -> Report:
        """Known findings are waived, known problems are dropped, and lost proofs are flagged."""
        marked: dict[int, Finding] = {}
        problems = [problem for problem in report.problems if problem.fatal]
        for name, findings, own_problems in self._by_note(report):
            entries = list(map(Entry.of, findings))
            record = self.notes.get(name) or self._before_renaming(entries)
            earlier, lost = _paired(record.steps, entries)
            for finding, old in zip(findings, earlier, strict=True):
                marked[id(finding)] = _marked(finding, old)
            problems += _new_problems(own_problems, record, lost)
        return Report(tuple(_unfolded([marked[id(f)] for f in report.findings])), tuple(problems))

    def _name(self, path: str) -> str:
        folder = os.path.dirname(os.path.realpath(self.path))
        return Path(os.path.relpath(os.path.realpath(path), folder)).as_posix()

    def _exists(self, name: str) -> bool:
        return os.path.exists(os.path.join(os.path.dirname(os.path.realpath(self.path)), name))

    def _by_note(self, report: Report) -> Iterator[tuple[str, list[Finding], list[Problem]]]:
        paths = {f.place.sign.source.path for f in report.findings}
        names = {path: self._name(path) for path in paths | {p.path for p in report.problems}}
        findings: dict[str, list[Finding]] = defaultdict(list)
        problems: dict[str, list[Problem]] = defaultdict(list)
        for finding in report.findings:
            findings[names[finding.place.sign.source.path]].append(finding)
        for problem in report.problems:
            problems[names[problem.path]] += [] if problem.fatal else [problem]
        for name in sorted(findings.keys() | problems.keys()):
            yield name, findings[name], problems[name]

    def _before_renaming(self, entries: list[Entry]) -> Record:
        """The record of a note that is gone, if most of its steps are these."""
        steps = {entry.step for entry in entries}
        for name, record in self.notes.items():
            shared = sum(entry.step in steps for entry in record.steps)
            if 2 * shared > len(record.steps) and not self._exists(name):
                return record
        return Record()


def has_regressed(report: Report) -> bool:
    flagged = (f for f in report.findings if not f.waived)
    return any(w.code == REGRESSED for f in flagged for w in f.warnings) or any(
        problem.regressed for problem in report.problems
    )


def _wording(problem: Problem) -> str:
    return re.sub(r"\bline \d+", "line N", problem.message)


def _paired(old: tuple[Entry, ...], new: list[Entry]) -> tuple[list[Entry | None], int]:
    """What each step was before, and the number of proved steps that are gone."""
    matcher = SequenceMatcher(None, [e.step for e in old], [e.step for e in new], autojunk=False)
    blocks = matcher.get_opcodes()
    origin: dict[int, int] = {}
    for tag, first, last, start, end in blocks:
        if tag == "equal":
            origin |= zip(range(start, end), range(first, last), strict=True)
    # Steps that moved past others keep their text.
    unpaired: dict[str, list[int]] = defaultdict(list)
    for k in sorted(set(range(len(old))) - set(origin.values())):
        unpaired[old[k].step].append(k)
    for k, entry in enumerate(new):
        if k not in origin and unpaired[entry.step]:
            origin[k] = unpaired[entry.step].pop(0)
    # A proved step that was edited keeps its neighbours. New proofs there make up for old ones.
    gone = {k for places in unpaired.values() for k in places if old[k].is_proved}
    for _, first, last, start, end in blocks:
        edited = [k for k in range(start, end) if k not in origin]
        edited.sort(key=lambda k: (not new[k].is_proved, new[k].standing == Verdict.GIVEN))
        origin |= zip(edited, [k for k in range(first, last) if k in gone], strict=False)
    earlier = [old[origin[k]] if k in origin else None for k in range(len(new))]
    return earlier, len(gone - set(origin.values()))


def _marked(finding: Finding, old: Entry | None) -> Finding:
    if old is None or finding.waived:
        return finding
    if old.is_proved and finding.verdict is not Verdict.PROVED:
        lost = Caution(REGRESSED, "this step was proved in the baseline, and no longer is")
        return replace(finding, warnings=(*finding.warnings, lost), follows_on=False)
    is_known = finding.fails_strict and old.covers(Entry.of(finding))
    return replace(finding, waived=KNOWN) if is_known else finding


def _new_problems(problems: list[Problem], record: Record, lost: int) -> Iterator[Problem]:
    """Deleting a proved step is fine. Losing it to text that cannot be read is not."""
    known = Counter(record.problems)
    for problem in problems:
        known[_wording(problem)] -= 1
        if known[_wording(problem)] >= 0:
            continue
        if lost:
            message = f"{problem.message}; steps that were proved in the baseline are gone: {lost}"
            problem = replace(problem, message=message, regressed=True)
        yield problem


def _unfolded(findings: list[Finding]) -> Iterator[Finding]:
    """A new finding is not to be shown as part of a known one, which is hidden."""
    for before, finding in zip([None, *findings], findings, strict=False):
        yield replace(finding, follows_on=False) if before and before.waived else finding
