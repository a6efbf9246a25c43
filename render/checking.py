"""The verifier's verdicts, with the facts and conditions of each proof kept as terms."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Definition, Fact, Is, Property, is_about_chance
from proofs.claims.knowledge import Facts
from proofs.claims.matrices import Array, Det, VectorMoment, is_matrix
from proofs.claims.printing import as_text
from proofs.claims.setting import Result
from proofs.claims.terms import MOMENTS, Probability, subscripts_in, variables_in
from proofs.claims.wording import describe
from proofs.context.declarations import parse
from proofs.context.note import Note
from proofs.context.statements import Statement
from proofs.context.steps import Step
from proofs.documents.document import Declaration, Formula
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
        grounds = Grounds(
            tuple(fact for fact in said if is_assumption(fact, facts)),
            tuple(fact for fact in said if not is_assumption(fact, facts)),
            tuple(by_text[text] for text in conditions_of(theorem)),
        )
        return Grounds.joined([grounds])

    @staticmethod
    def joined(parts: Iterable[Grounds]) -> Grounds:
        """Each premise once. A side condition that an assumption ensures is left out."""
        every = list(parts)
        assumed = {describe(f): f for part in every for f in part.assumptions}.values()
        conditions = {as_text(c): c for part in every for c in part.conditions}.values()
        return Grounds(
            tuple(assumed),
            tuple({describe(f): f for part in every for f in part.definitions}.values()),
            tuple(c for c in conditions if not any(_ensures(fact, c) for fact in assumed)),
        )


def _ensures(fact: Fact, condition: Claim) -> bool:
    """σ > 0 ensures σ ≠ 0, and a positive definite Ω that det(Ω) ≠ 0."""
    signs = (Relation.UNEQUAL, Relation.GREATER, Relation.AT_LEAST)
    if not isinstance(fact, Property) or condition.relation not in signs or condition.rhs != 0:
        return False
    term = condition.lhs
    if isinstance(term, Det) and isinstance(term.args[0], Array):
        return fact.kind is Is.DEFINITE and fact.subjects == term.args[0].args[:1]
    return fact.kind is Is.POSITIVE and list(map(as_text, fact.subjects)) == [as_text(term)]


def is_assumption(fact: Fact, facts: Facts) -> bool:
    """A definition only names something, unless it is the model or gives a constant its value."""
    if not isinstance(fact, Definition):
        return True
    is_constant = facts.says(Is.FIXED, fact.variable) and not subscripts_in(fact.head)
    gives_a_value = is_constant and not facts.is_random(fact.body)
    return _is_model(fact) or gives_a_value or not variables_in(fact.body)


def _is_about_size(fact: Fact, facts: Facts) -> bool:
    """That a size is a constant goes without saying."""
    is_plain = isinstance(fact, Property) and fact.kind in (Is.FIXED, Is.REAL, Is.WHOLE)
    return is_plain and all(facts.says(Is.SIZE, v) for v in fact.mentions)


def _is_model(fact: Fact) -> bool:
    """Estimates are held too, but they have no index, and in matrices no error is added to them."""
    if not (isinstance(fact, Definition) and fact.held):
        return False
    return bool(fact.head.is_Indexed or (is_matrix(fact.body) and fact.body.is_Add))


def _as_algebra(theorem: Theorem, facts: Facts, bench: Bench) -> Theorem:
    """The kernel puts the model in for every y, but R² ≤ 1 and its like hold for any data."""
    claim = theorem.claim
    is_about_laws = claim.relation in (Relation.FOLLOWS, Relation.INDEPENDENT)
    vectors = facts.of_type(VectorMoment)
    statistical = [*vectors, *(f for f in facts if _is_model(f) or is_about_chance(f))]
    if is_about_laws or claim.holds_a((*MOMENTS, Probability)):
        return theorem
    bare = facts.without(*statistical)
    errors = {moment.vector.args[0] for moment in vectors}
    mentions_errors = any(v in errors or facts.moment(v) for v in bare.reach(claim.variables))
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

    @property
    def has_model(self) -> bool:
        return any(step.link.binding.model for step in self.note.steps)

    @property
    def setting(self) -> str | None:
        """The one that the note declares first, or else that of a model in matrices."""
        blocks = self.note.document.blocks
        declared = (parse(block, 0) for block in blocks if isinstance(block, Declaration))
        bindings = (step.link.binding for step in self.note.steps)
        in_matrices = (b.matrix_setting() for b in bindings if b.lexicon.matrices.roles)
        names = chain(
            (one.rest.lower() for one in declared if one.keyword == "setting"),
            (setting.name for setting in in_matrices if setting),
        )
        return next(names, None)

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
