"""The verdicts on a result that was written in SymPy. Every symbol in it is settled."""

from collections.abc import Iterator

from proofs.claims.claim import Claim
from proofs.claims.knowledge import Facts
from proofs.claims.printing import as_text
from proofs.claims.setting import Result
from proofs.claims.work import FOR_A_VERDICT, Exhausted, limited_to
from proofs.documents.source import Source, Span
from proofs.judge.claims import Bench, Unproved, agreement, proved, why_it_fails
from proofs.judge.findings import Finding, Place, Report, Verdict
from proofs.judge.witness import counterexample
from proofs.numeric.compare import Outcome
from proofs.numeric.opinion import is_simulated, shrunk


def judge_result(result: Result, bench: Bench) -> Report:
    findings = []
    for claim, place in zip(result.steps, _places(result), strict=True):
        try:
            with limited_to(FOR_A_VERDICT):
                findings.append(_finding(claim, result.facts, place, bench))
        except Exhausted as error:
            findings.append(Finding(place, Verdict.OPEN, str(error)))
    return Report(tuple(findings))


def _places(result: Result) -> Iterator[Place]:
    """A result has no source text, so findings point into its chain, a row to a line."""
    lines = [
        f"  {as_text(result.steps[0].lhs)}",
        *(f"{s.relation} {as_text(s.rhs)}" for s in result.steps),
    ]
    source = Source(f"{result.setting.name}/{result.name}", "\n".join(lines))
    rows = [
        Span(source, start + 2, start + len(line))
        for start, line in zip(source.line_starts, lines, strict=True)
    ]
    for step, left, right in zip(result.steps, rows, rows[1:], strict=False):
        yield Place(Span(source, right.start - 2, right.start - 1), left, right, step.relation)


def _finding(claim: Claim, facts: Facts, place: Place, bench: Bench) -> Finding:
    outcome = bench.confirmed(claim, facts)
    if not isinstance(outcome, Unproved):
        return proved(place, outcome, "proved")
    trial = outcome if outcome.final else bench.worst_trial(claim, facts)
    if isinstance(trial, Unproved):
        return Finding(place, Verdict.OPEN, trial.reason)
    if trial.outcome is not Outcome.FAILS:
        return agreement(claim, trial, place, outcome.reason)
    if trial.comparison.simulated and not is_simulated(claim):
        return Finding(place, Verdict.OPEN, "a simulation disagrees, but is too rough to refute it")
    witness = counterexample(shrunk(claim, trial))
    return Finding(place, Verdict.REFUTED, why_it_fails(claim, facts), counterexample=witness)
