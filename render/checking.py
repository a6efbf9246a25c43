"""The verifier's verdicts, with the facts and conditions of each proof kept as terms."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Definition, Fact, Facts, Is, Property, is_about_chance
from proofs.claims.printing import as_text
from proofs.claims.setting import Result
from proofs.claims.terms import MOMENTS, Probability, subscripts_in, variables_in
from proofs.claims.wording import describe
from proofs.context.note import Note
from proofs.context.statements import Statement
from proofs.context.steps import Step
from proofs.documents.document import Formula
from proofs.judge.claims import Bench, conditions_of
from proofs.judge.findings import Finding, Verdict
from proofs.judge.notes import judged
from proofs.judge.verdicts import Judge
from proofs.kernel import Theorem
from render.model import CannotRender

_MARKS = {
    Verdict.PROVED: "proved",
    Verdict.TESTED: "tested",
    Verdict.GIVEN: "given",
    Verdict.LOOSE: "doubtful",
    Verdict.OPEN: "unchecked",
    Verdict.REFUTED: "refuted",
}


@dataclass(frozen=True)
class Grounds:
    """What some proofs rest on."""

    assumptions: tuple[Fact, ...] = ()
    definitions: tuple[Fact, ...] = ()
    conditions: tuple[Claim, ...] = ()

    @staticmethod
    def of(theorem: Theorem, facts: Facts, bench: Bench) -> Grounds:
        theorem = _as_algebra(theorem, facts, bench)
        used = [fact for fact in facts if fact in theorem.uses]
        used += sorted(set(theorem.uses) - facts.members, key=describe)
        said = [f for f in used if describe(f) and not _is_about_size(f, facts)]
        by_text = {as_text(condition): condition for condition in theorem.conditions}
        return Grounds(
            tuple(fact for fact in said if is_assumption(fact, facts)),
            tuple(fact for fact in said if not is_assumption(fact, facts)),
            tuple(by_text[text] for text in conditions_of(theorem)),
        )

    @staticmethod
    def joined(parts: Iterable[Grounds]) -> Grounds:
        every = list(parts)
        return Grounds(
            tuple({describe(f): f for part in every for f in part.assumptions}.values()),
            tuple({describe(f): f for part in every for f in part.definitions}.values()),
            tuple({as_text(c): c for part in every for c in part.conditions}.values()),
        )


def is_assumption(fact: Fact, facts: Facts) -> bool:
    """A definition only names something, unless it is the model or gives a constant its value."""
    if not isinstance(fact, Definition):
        return True
    is_constant = facts.says(Is.FIXED, fact.variable) and not subscripts_in(fact.head)
    return _is_model(fact) or is_constant or not variables_in(fact.body)


def _is_about_size(fact: Fact, facts: Facts) -> bool:
    """That the sample size is a constant goes without saying."""
    is_property = isinstance(fact, Property) and fact.kind is not Is.POSITIVE
    return is_property and fact.mentions == {facts.sample_size}


def _is_model(fact: Fact) -> bool:
    return isinstance(fact, Definition) and fact.held and fact.head.is_Indexed


def _as_algebra(theorem: Theorem, facts: Facts, bench: Bench) -> Theorem:
    """The kernel puts the model in for every y, but R² ≤ 1 and its like hold for any data."""
    claim = theorem.claim
    is_about_laws = claim.relation in (Relation.FOLLOWS, Relation.INDEPENDENT)
    statistical = [fact for fact in facts if _is_model(fact) or is_about_chance(fact)]
    if is_about_laws or claim.holds_a((*MOMENTS, Probability)):
        return theorem
    bare = facts.without(*statistical)
    mentions_errors = any(map(facts.moment, bare.reach(claim.variables)))
    if mentions_errors or set(theorem.uses).isdisjoint(statistical):
        return theorem
    plainer = bench.confirmed(claim, bare)
    return plainer if isinstance(plainer, Theorem) else theorem


@dataclass(frozen=True, eq=False)
class CheckedStep:
    step: Step
    finding: Finding
    grounds: Grounds

    @property
    def formula(self) -> Formula:
        return self.step.link.statement.formula

    @property
    def mark(self) -> str:
        mark = _MARKS[self.finding.verdict]
        return "doubtful" if self.finding.warnings and mark in ("proved", "given") else mark

    @property
    def is_settled(self) -> bool:
        return self.mark in ("proved", "given")


class CheckedNote:
    def __init__(self, note: Note, only: Container[Statement] | None = None) -> None:
        self.note = note
        self.judge = Judge(note.steps)
        findings = judged(note, self.judge, only)
        self.steps = [CheckedStep(s, f, self._grounds(s)) for s, f in findings.items()]
        self._by_formula: dict[Formula, list[CheckedStep]] = {}
        for step in self.steps:
            self._by_formula.setdefault(step.formula, []).append(step)

    @property
    def formulas(self) -> list[Formula]:
        return [block for block in self.note.document.blocks if isinstance(block, Formula)]

    @property
    def errors(self) -> list[Finding]:
        return [step.finding for step in self.steps if step.finding.is_error]

    def steps_in(self, formula: Formula) -> Sequence[CheckedStep]:
        return self._by_formula.get(formula, ())

    def _grounds(self, step: Step) -> Grounds:
        if step not in self.judge.proofs:
            return Grounds()
        _, theorem, facts = self.judge.proofs[step]
        return Grounds.of(theorem, facts, self.judge.bench)


def prove_result(result: Result, bench: Bench) -> Grounds:
    """A named result is printed only if every step of its chain is proved."""
    grounds = []
    for claim in result.steps:
        theorem = bench.confirmed(claim, result.facts)
        if not isinstance(theorem, Theorem):
            raise CannotRender(f"the result {result.name} is not proved: {theorem.reason}")
        grounds.append(Grounds.of(theorem, result.facts, bench))
    return Grounds.joined(grounds)
