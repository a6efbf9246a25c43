"""Steps that are true only by luck: a wrong sign, power or coefficient on a term that is zero.

A step is lucky if changing such a term gives a step that holds from strictly fewer facts. Merely
using a fact, or keeping a zero term, is not luck.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Constraint, Definition, Fact, Is, Moment, Property
from proofs.claims.knowledge import Facts
from proofs.claims.terms import ZERO, Term, subterms
from proofs.context.names import parse_name
from proofs.context.steps import Step
from proofs.diagnose.edits import Edit, Repair, edits_of_term, terms_of
from proofs.diagnose.search import needed, proof_of
from proofs.kernel import Prover, Theorem, Undecided


@dataclass(frozen=True)
class Luck:
    repair: Repair
    fact: Fact  # without which the term would not be zero
    is_only_repair: bool


class _Vanishing(NamedTuple):
    is_right: bool  # which row holds the term
    edits: list[Edit]
    proof: Theorem  # that it is zero


def find_luck(step: Step, theorem: Theorem, facts: Facts, prover: Prover) -> Luck | None:
    claim = theorem.claim
    if claim.relation is not Relation.EQUAL or ZERO in (claim.lhs, claim.rhs):
        return None
    vanishing = list(_vanishing_terms(step, facts, prover))
    suspects = dict.fromkeys(f for term in vanishing for f in term.proof.uses if _can_make_zero(f))
    for fact in sorted(suspects, key=lambda fact: not isinstance(fact, Moment)):
        fewer = facts.without(fact)
        if fact not in theorem.uses or proof_of(claim, fewer, prover):
            continue
        revived = [
            t
            for t in vanishing
            if fact in t.proof.uses and not proof_of(t.proof.claim, fewer, prover)
        ]
        edited = (Repair.of(step, term.is_right, edit) for term in revived for edit in term.edits)
        mended = [r for r in edited if r.readings and proof_of(r.readings[0].claim, fewer, prover)]
        if mended:  # it must not need some other fact instead
            spare = (
                used for used in theorem.uses if isinstance(used, Moment) or _can_make_zero(used)
            )
            least = needed(claim, facts, spare, prover)[0].without(fact)
            if mended := [r for r in mended if proof_of(r.readings[0].claim, least, prover)]:
                return Luck(
                    mended[0], fact, sum(r.is_right == mended[0].is_right for r in mended) == 1
                )
    return None


def hidden_slip(step: Step, facts: Facts, prover: Prover) -> Repair | None:
    """A change to a term that is zero under `facts`, after which the step's own facts prove it."""
    terms = _vanishing_terms(step, facts, prover)
    edited = (Repair.of(step, term.is_right, edit) for term in terms for edit in term.edits)
    mended = (r for r in edited if r.readings and proof_of(r.readings[0].claim, step.facts, prover))
    return next(mended, None)


def _can_make_zero(fact: Fact) -> bool:
    """A mere abbreviation never does. A mean, an estimate or an assumption may."""
    if isinstance(fact, Property):
        return fact.kind in (Is.UNCORRELATED, Is.INDEPENDENT, Is.APART)
    if isinstance(fact, Definition):
        return (fact.held and not fact.head.is_Indexed) or parse_name(fact.variable.name).is_mean
    return isinstance(fact, Constraint) or (isinstance(fact, Moment) and fact.value == ZERO)


def _vanishing_terms(step: Step, facts: Facts, prover: Prover) -> Iterator[_Vanishing]:
    for is_right, row in ((True, step.link.right), (False, step.link.left)):
        if not _has_vanishing_term(row.term, facts, prover):
            continue
        for node, sign in terms_of(row):
            term = (
                row.part(node).term
                if len(node.factors) > 1 or node.kind in ("frac", "sup")
                else None
            )
            if term is not None and (
                proof := proof_of(Claim(term, Relation.EQUAL, ZERO), facts, prover)
            ):
                yield _Vanishing(is_right, edits_of_term(row, node, sign), proof)


def _has_vanishing_term(row: Term, facts: Facts, prover: Prover) -> bool:
    """A quick look at normal forms that the proof has already made."""
    summands = [row, *(part for term in subterms(row) if term.is_Add for part in term.args)]
    try:
        return any(
            not prover.normal_form(part, facts) for part in dict.fromkeys(summands) if part.args
        )
    except Undecided:
        return False
