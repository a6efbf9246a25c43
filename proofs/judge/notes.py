"""A whole note's report: its findings, its waivers, and what could not be read."""

from collections.abc import Callable, Container
from dataclasses import replace

from proofs.context.note import Note
from proofs.context.statements import Statement
from proofs.context.steps import Step
from proofs.documents.document import Problem
from proofs.judge.claims import Bench
from proofs.judge.findings import Finding, Report
from proofs.judge.verdicts import Judge


def judge_note(
    note: Note, on_step: Callable[[], None] = lambda: None, bench: Bench | None = None
) -> Report:
    findings = judged(note, Judge(note.steps, bench), on_step=on_step)
    problems = list(note.problems)
    for waiver in note.waivers:
        if not any(findings[step].waived for step in waiver.steps):
            problems.append(Problem.at(waiver.declaration.span, "this waiver is no longer needed"))
    checked = (s.link for s in note.steps if not (findings[s].waived or s.link.given))
    for row in dict.fromkeys(row for link in checked for row in (link.left, link.right)):
        if row.side.error:
            problems.append(Problem.at(row.span, f"a formula was not read: {row.side.error}"))
    return Report(tuple(findings.values()), tuple(sorted(problems, key=lambda p: (p.path, p.line))))


def judged(
    note: Note,
    judge: Judge,
    only: Container[Statement] | None = None,
    on_step: Callable[[], None] = lambda: None,
) -> dict[Step, Finding]:
    reasons = {step: waiver.reason for waiver in note.waivers for step in waiver.steps}
    findings = {}
    for step in note.steps:
        if only is None or step.link.statement in only:
            finding = judge.finding(step)
            is_waived = step in reasons and finding.fails_strict
            findings[step] = replace(finding, waived=reasons[step]) if is_waived else finding
            on_step()
    return findings
