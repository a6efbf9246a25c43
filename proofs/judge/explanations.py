"""Everything that can be said about one step: its reading, what it needs, and why it holds."""

from dataclasses import dataclass, replace

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Definition, Fact, Is, Property, is_about_chance
from proofs.claims.knowledge import Facts
from proofs.claims.terms import MOMENTS, E, contains, variables_in
from proofs.claims.wording import describe
from proofs.context.note import Note
from proofs.context.steps import Step
from proofs.diagnose.lessons import Lesson, lesson
from proofs.diagnose.search import needed, proof_of
from proofs.diagnose.tidy import tidy
from proofs.judge.claims import conditions_of
from proofs.judge.findings import Finding, Verdict
from proofs.judge.notes import judged
from proofs.judge.verdicts import Judge
from proofs.judge.witness import working
from proofs.kernel import Prover, Undecided


@dataclass(frozen=True)
class Explanation:
    finding: Finding
    claim: Claim | None = None  # as it was read
    notes: tuple[str, ...] = ()  # the choices that the reading made
    needs: tuple[Fact, ...] = ()  # the proof fails if any one of these is dropped
    spare: tuple[Fact, ...] = ()  # assumptions in scope that it does without
    conditions: tuple[str, ...] = ()
    lesson: Lesson = Lesson()  # noqa: RUF009
    working: tuple[tuple[str, str], ...] = ()  # each part of a counterexample, with its value


def explain_note(note: Note, line: int | None = None) -> list[Explanation]:
    wanted = list(note.steps) if line is None else _steps_on(line, note)
    judge = Judge(note.steps)
    findings = judged(note, judge, only={step.link.statement for step in wanted})
    return [_explain(step, findings[step], judge) for step in wanted]


def _steps_on(line: int, note: Note) -> list[Step]:
    """Those whose sign stands on the line, or else those with a side on it."""
    source = note.document.source
    own = [step for step in note.steps if step.link.span.source is source]
    signed = [step for step in own if step.link.span.line == line]
    touching = [s for s in own if s.link.left.span.line <= line <= s.link.right.span.last_line]
    if not (signed or touching):
        lines = sorted((step.link.span.line for step in own), key=lambda n: abs(n - line))
        nearest = f"; the nearest is on line {lines[0]}" if lines else ""
        raise ValueError(f"{source.path}:{line}: there is no step on this line{nearest}")
    return signed or touching


def _explain(step: Step, finding: Finding, judge: Judge) -> Explanation:
    prover = judge.bench.prover
    if step in judge.proofs and judge.rules.get(step):
        reading, theorem, _ = judge.proofs[step]
        rules = (Property(Is.REAL, (reading.claim.lhs,), words) for words in judge.rules[step])
        needs = (*rules, *filter(describe, theorem.uses))
        return Explanation(finding, reading.claim, reading.notes, needs, (), conditions_of(theorem))
    if step in judge.proofs:
        reading, theorem, facts = judge.proofs[step]
        claim = theorem.claim
        # Assumptions go first: a proof that can shed either one or a definition should shed it.
        order = sorted(
            (f for f in theorem.uses if describe(f)), key=lambda f: isinstance(f, Definition)
        )
        unused = [fact for fact in facts if describe(fact) and fact not in theorem.uses]
        start = facts.without(*unused) if proof_of(claim, facts.without(*unused), prover) else facts
        least, _ = needed(claim, start, order, prover)
        final = proof_of(claim, least, prover) or theorem
        needs = tuple(fact for fact in final.uses if describe(fact) and fact in facts.members)
        letters = facts.reach(claim.variables)
        about_it = (fact for fact in facts if is_about_chance(fact) and fact.mentions & letters)
        spare = tuple(fact for fact in about_it if fact not in needs)
        taught = lesson(claim, facts, prover)
        return Explanation(
            finding, claim, reading.notes, needs, spare, conditions_of(final), taught
        )
    if step.unread or not step.readings:
        return Explanation(finding)
    read = Explanation(finding, step.readings[0].claim, step.readings[0].notes)
    if finding.counterexample and step in judge.failures:
        failure = judge.failures[step]
        return replace(read, claim=failure.claim, working=working(failure.claim, failure.trial))
    if finding.verdict is Verdict.GIVEN and step.link.defines is step.link.left:
        return replace(read, lesson=_why_so_defined(step.readings[0].claim, step.facts, prover))
    return read


def _why_so_defined(claim: Claim, facts: Facts, prover: Prover) -> Lesson:
    """A statistic is often defined as it is for the sake of its mean."""
    try:
        mean = tidy(E(claim.lhs), facts, prover)
    except Undecided:
        return Lesson()
    if not facts.is_random(claim.lhs) or contains(mean, MOMENTS) or not variables_in(mean):
        return Lesson()
    return lesson(Claim(E(claim.lhs), Relation.EQUAL, mean), facts, prover)
