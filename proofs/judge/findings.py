"""What the verifier has to say, as data."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from proofs.documents.document import Problem
from proofs.documents.source import Span


class Verdict(StrEnum):
    PROVED = "proved"
    TESTED = "tested"
    LOOSE = "loose"
    REFUTED = "refuted"
    GIVEN = "given"
    OPEN = "open"


@dataclass(frozen=True)
class Caution:
    code: str
    message: str


@dataclass(frozen=True)
class Counterexample:
    values: tuple[tuple[str, str | tuple[str, ...]], ...]  # each name, with its value or values
    lhs: str
    rhs: str
    simulated: str = ""  # what the two numbers estimate, if they are not exact


@dataclass(frozen=True)
class Fix:
    advice: str
    step: str  # the repaired source text of the whole step
    changes: tuple[tuple[Span, str], ...]  # what to put where in the file
    certain: bool = False  # no other edit of this size would do, so it is safe to apply


@dataclass(frozen=True)
class Place:
    sign: Span
    lhs: Span
    rhs: Span
    relation: str


@dataclass(frozen=True)
class Finding:
    place: Place
    verdict: Verdict
    message: str
    uses: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    warnings: tuple[Caution, ...] = ()
    counterexample: Counterexample | None = None
    fix: Fix | None = None
    hint: str = ""  # a declaration that would decide the step
    follows_on: bool = False  # it fails through the same wrong row as the step before
    waived: str = ""  # the author's reason

    @property
    def fails_strict(self) -> bool:
        settled = self.verdict in (Verdict.PROVED, Verdict.GIVEN) and not self.warnings
        return not (settled or self.waived)

    @property
    def is_error(self) -> bool:
        return self.verdict is Verdict.REFUTED and not self.waived


@dataclass(frozen=True)
class Report:
    findings: tuple[Finding, ...] = ()
    problems: tuple[Problem, ...] = ()

    @staticmethod
    def joined(reports: Iterable[Report]) -> Report:
        parts = list(reports)
        problems = dict.fromkeys(problem for part in parts for problem in part.problems)
        return Report(tuple(f for part in parts for f in part.findings), tuple(problems))

    @property
    def counts(self) -> dict[Verdict, int]:
        seen = Counter(finding.verdict for finding in self.findings)
        return {verdict: seen[verdict] for verdict in Verdict}

    def exit_status(self, strict: bool = False) -> int:
        if not self.findings or any(problem.fatal for problem in self.problems):
            return 2
        if strict:
            return int(bool(self.problems) or any(f.fails_strict for f in self.findings))
        return int(any(finding.is_error for finding in self.findings))
