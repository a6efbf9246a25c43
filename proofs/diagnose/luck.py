"""Steps that are true only by luck: a wrong sign, power or coefficient on a term that is zero.

A step is lucky if changing such a term gives a step that survives the loss of a fact which the
step as written needs. Merely using a fact, or keeping a zero term, is not luck.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Constraint, Definition, Fact, Facts, Is, Moment, Property
from proofs.claims.terms import ZERO, Term, subterms
from proofs.context.steps import Step
from proofs.diagnose.edits import Edit, Repair, edits_of_term
from proofs.diagnose.search import needed, proof_of
from proofs.kernel import Prover, Theorem, Undecided

_DEPENDENCE = (Is.UNCORRELATED, Is.INDEPENDENT, Is.APART)


@dataclass(frozen=True)
class Luck:
    repair: Repair
    vanishing: str  # the term as written
    fact: Fact  # without which it would not be zero


def find_luck(step: Step, theorem: Theorem, facts: Facts, prover: Prover) -> Luck | None:
    if theorem.claim.relation is not Relation.EQUAL:
        return None
    vanishing = list(_vanishing_terms(step, facts, prover))
    candidates = dict.fromkeys(
        fact for *_, zero in vanishing for fact in zero.uses if _can_make_zero(fact)
    )
    for fact in sorted(candidates, key=lambda fact: not isinstance(fact, Moment)):
        fewer = facts.without(fact)
        if proof_of(theorem.claim, fewer, prover):
            continue
        for is_right, edits, text, zero in vanishing:
            if fact not in zero.uses or proof_of(zero.claim, fewer, prover):
                continue
            for edit in edits:
                repair = Repair.of(step, is_right, edit)
                if repair.readings and proof_of(repair.readings[0].claim, fewer, prover):
                    spare = (
                        used
                        for used in theorem.uses
                        if isinstance(used, Moment) or _can_make_zero(used)
                    )
                    least, _ = needed(theorem.claim, facts, spare, prover)
                    if proof_of(repair.readings[0].claim, least.without(fact), prover):
                        return Luck(repair, text, fact)
    return None


def _can_make_zero(fact: Fact) -> bool:
    if isinstance(fact, Property):
        return fact.kind in _DEPENDENCE
    if isinstance(fact, Definition):  # a mere abbreviation never makes anything zero
        return fact.held and not fact.head.is_Indexed or fact.variable.name.startswith(r"\bar")
    return isinstance(fact, Constraint) or (isinstance(fact, Moment) and fact.value == ZERO)


def _vanishing_terms(
    step: Step, facts: Facts, prover: Prover
) -> Iterator[tuple[bool, list[Edit], str, Theorem]]:
    for is_right, row in ((True, step.link.right), (False, step.link.left)):
        if row.tree is None or not _has_vanishing_term(row.term, facts, prover):
            continue
        for term, edits in edits_of_term(row):
            text = row.formula.text[term.start : term.end]
            value = row.part(term).term
            if (
                value is not None
                and value != ZERO
                and (zero := proof_of(Claim(value, Relation.EQUAL, ZERO), facts, prover))
            ):
                yield is_right, edits, text, zero


def _has_vanishing_term(row: Term, facts: Facts, prover: Prover) -> bool:
    """A quick look at normal forms that the proof has already made."""
    summands = [row, *(part for term in subterms(row) if term.is_Add for part in term.args)]
    try:
        return any(part.args and not prover.normal_form(part, facts) for part in summands)
    except Undecided:
        return False
