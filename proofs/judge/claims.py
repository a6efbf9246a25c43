"""One claim, before both authorities: the kernel proves, and the evaluator tests."""

from dataclasses import dataclass

from sympy.core.function import AppliedUndef

from proofs.claims.claim import ORDERS, Claim, Relation
from proofs.claims.facts import Constraint, Fact, Varying
from proofs.claims.knowledge import Facts
from proofs.claims.printing import as_text
from proofs.claims.terms import Law, Probability, StudentT, variables_in
from proofs.claims.wording import describe_all
from proofs.diagnose.readback import as_term
from proofs.diagnose.search import prove
from proofs.judge.excuses import doubt_about_laws, other_conventions
from proofs.judge.findings import Finding, Place, Verdict
from proofs.kernel import Prover, Theorem, Undecided
from proofs.numeric.compare import Outcome
from proofs.numeric.domain import is_costly, is_steep
from proofs.numeric.opinion import Contradiction, Examiner, NoOpinion, Trial, fails_as_well

INTERNAL_ERROR = "internal error: the kernel proved this step, but the numeric check disagrees"


@dataclass(frozen=True)
class Unproved:
    reason: str
    final: bool = False  # the evaluator could not judge it, so nothing more may be concluded


type Outcomes = dict[tuple[Claim, tuple[Fact, ...]], Theorem | Unproved]


class Bench:
    """The kernel and the evaluator, with what they remember of one note."""

    def __init__(self, earlier: Bench | None = None) -> None:
        """`earlier` served the same note before an edit, which leaves most claims as they were."""
        self.prover: Prover = earlier.prover if earlier else Prover()
        self.examiner = Examiner()
        self._earlier: Outcomes = earlier._outcomes if earlier else {}
        self._outcomes: Outcomes = {}

    def confirmed(self, claim: Claim, facts: Facts) -> Theorem | Unproved:
        """A proof that the evaluator has seen hold at a point where its conditions do."""
        if (key := (claim, tuple(facts))) not in self._outcomes:
            self._outcomes[key] = self._earlier.get(key) or self._confirmed(claim, facts)
        return self._outcomes[key]

    def _confirmed(self, claim: Claim, facts: Facts) -> Theorem | Unproved:
        try:
            theorem = prove(self._completed(claim, facts), facts, self.prover)
        except Undecided as error:
            return Unproved(str(error))
        try:
            conditions = sorted(theorem.conditions, key=lambda condition: condition.relation)
            trial = self._trial(theorem, facts, conditions)
        except Contradiction as error:
            return Unproved(str(error))
        except NoOpinion as error:
            return Unproved(f"its proof could not be cross-checked: {error}", final=True)
        return Unproved(INTERNAL_ERROR, final=True) if trial.outcome is Outcome.FAILS else theorem

    def _trial(self, theorem: Theorem, facts: Facts, conditions: list[Claim]) -> Trial:
        """A constraint that the proof did not use is left out if it is hard to meet."""
        idle = [fact for fact in facts.of_type(Constraint) if fact not in theorem.uses]
        hard = (fact for fact in idle if _is_hard_to_meet(fact.claim, facts))
        return self.examiner.first_trial(theorem.claim, facts.without(*hard), conditions)

    def _completed(self, claim: Claim, facts: Facts) -> Claim:
        """A bare `~ t` is about whichever degrees of freedom it has."""
        if claim.relation is not Relation.FOLLOWS or claim.rhs != StudentT():
            return claim
        (degrees,) = self.prover.law_parameters(claim.lhs, StudentT, facts)
        return Claim(claim.lhs, claim.relation, StudentT(as_term(degrees)))

    def worst_trial(self, claim: Claim, facts: Facts, positive: bool = False) -> Trial | Unproved:
        try:
            trial = self.examiner.worst_trial(claim, facts, positive)
        except NoOpinion as error:
            return Unproved(str(error), final=not isinstance(error, Contradiction))
        if trial.outcome is not Outcome.FAILS:
            return trial
        if doubt := doubt_about_laws(claim, facts):
            return Unproved(doubt, final=True)
        for words, other in other_conventions(claim, facts):
            if other and self._never_fails(*other, trial):
                return Unproved(f"it holds if {words}", final=True)
        return trial

    def _never_fails(self, claim: Claim, facts: Facts, failure: Trial) -> bool:
        if fails_as_well(claim, facts, failure):
            return False
        try:
            return self.examiner.worst_trial(claim, facts).outcome is not Outcome.FAILS
        except NoOpinion:
            return False


def _is_hard_to_meet(claim: Claim, facts: Facts) -> bool:
    is_plain = not (is_steep(claim, facts) or is_costly(claim, facts) or facts.free_indices(claim))
    return not is_plain or claim.relation in ORDERS or claim.holds_a((AppliedUndef, Probability))


def proved(
    place: Place, theorem: Theorem, message: str, verdict: Verdict = Verdict.PROVED
) -> Finding:
    return Finding(place, verdict, message, describe_all(theorem.uses), conditions_of(theorem))


def conditions_of(theorem: Theorem) -> tuple[str, ...]:
    bounds = [c for c in theorem.conditions if c.relation is Relation.GREATER and c.rhs.is_Integer]
    implied = {c for c in bounds for other in bounds if other.lhs == c.lhs and other.rhs > c.rhs}
    strict = {(c.lhs, c.rhs) for c in theorem.conditions if c.relation is Relation.GREATER}
    weaker = (Relation.UNEQUAL, Relation.AT_LEAST)
    implied |= {c for c in theorem.conditions if c.relation in weaker and (c.lhs, c.rhs) in strict}
    return tuple(sorted({as_text(condition) for condition in theorem.conditions - implied}))


def agreement(claim: Claim, trial: Trial, place: Place, reason: str) -> Finding:
    """The finding on a claim that has no proof and no counterexample."""
    if trial.outcome is Outcome.UNCLEAR and trial.comparison.simulated:
        return Finding(place, Verdict.OPEN, f"a simulation is too rough to tell, and {reason}")
    if trial.outcome is Outcome.UNCLEAR:
        return Finding(
            place,
            Verdict.OPEN,
            "the two sides are too close to call: a tie, or a last digit that is off",
        )
    if trial.outcome is Outcome.ROUNDED:
        return Finding(place, Verdict.TESTED, "it agrees to the digits shown")
    if claim.relation is Relation.UNEQUAL:
        return Finding(place, Verdict.TESTED, "the two sides differ in general")
    how = (
        "a simulation agrees with it"
        if trial.comparison.simulated
        else "it held at every point tried"
    )
    return Finding(place, Verdict.TESTED, f"{how}, but there is no proof: {reason}")


def why_it_fails(claim: Claim, facts: Facts) -> str:
    if isinstance(claim.lhs, Law):
        return "the two laws differ"
    if claim.relation is Relation.PROPORTIONAL:
        (varying,) = describe_all(facts.of_type(Varying))
        return f"the ratio of the sides is not constant, as its two values show ({varying})"
    if claim.relation is Relation.FOLLOWS:
        return "the left side does not have this law"
    if claim.relation is Relation.INDEPENDENT:
        return "the two sides are dependent"
    if claim.relation in ORDERS:
        return "the inequality fails"
    left, right = facts.is_random(claim.lhs), facts.is_random(claim.rhs)
    has_chance = facts.has_stated_mean(variables_in(claim.lhs if left else claim.rhs))
    if left != right and has_chance and variables_in(claim.lhs) and variables_in(claim.rhs):
        random, fixed = ("left", "right") if left else ("right", "left")
        return f"the {random} side is random, and the {fixed} side is a constant"
    return "the two sides are not equal"
