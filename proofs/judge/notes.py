"""A whole note's report: its findings, its waivers, and what could not be read."""

from collections.abc import Callable
from dataclasses import replace

from proofs.context.note import Note
from proofs.documents.document import Problem
from proofs.judge.findings import Report
from proofs.judge.verdicts import Judge


def judge_note(note: Note, on_step: Callable[[], None] = lambda: None) -> Report:
    findings = {}
    for step, finding in zip(note.steps, Judge(note.steps).findings(), strict=True):
        findings[step] = finding
        on_step()
    problems = list(note.problems)
    for waiver in note.waivers:
        covered = [step for step in waiver.steps if findings[step].fails_strict]
        findings |= {step: replace(findings[step], waived=waiver.reason) for step in covered}
        if not covered:
            problems.append(Problem.at(waiver.declaration.span, "this waiver is no longer needed"))
    rows = {row: None for step in note.steps if not findings[step].waived for row in (step.link.left, step.link.right) if not step.link.given}
    problems += [Problem.at(row.span, f"a formula was not read: {row.side.error}") for row in rows if row.side.error]
    return Report(tuple(findings.values()), tuple(sorted(problems, key=lambda p: (p.path, p.line))))
