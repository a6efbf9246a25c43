"""What a counterexample is worth. A fact that was not understood makes a right step look false."""

from dataclasses import replace

from proofs.claims.claim import ORDERS, Claim, Relation
from proofs.claims.facts import Facts
from proofs.claims.terms import variables_in
from proofs.context.steps import Reading, Step
from proofs.diagnose.edits import Repair
from proofs.diagnose.repairs import repairs
from proofs.diagnose.search import proof_of
from proofs.judge.claims import Bench, why_it_fails
from proofs.judge.findings import Finding, Place, Verdict
from proofs.judge.fixes import declaration_settling, fix_from
from proofs.judge.witness import counterexample
from proofs.numeric.compare import Outcome
from proofs.numeric.opinion import Trial, is_simulated, shrunk


def weigh_failure(
    step: Step,
    reading: Reading,
    trial: Trial,
    place: Place,
    bench: Bench,
    neighbours: tuple[Step | None, Step | None],
    before: Finding | None,
    repair: Repair | None,
) -> tuple[Finding, Trial]:
    claim, facts = reading.claim, trial.evaluation.world.facts
    obstacle = step.obstacle or _obstacle(step, claim, trial, bench)
    if obstacle:
        return Finding(place, Verdict.OPEN, f"it is not an identity, but {obstacle}"), trial
    previous, following = neighbours
    follows_on = (
        previous is not None
        and before is not None
        and before.verdict is Verdict.REFUTED
        and _agree(previous, step, facts, bench)
    )
    is_isolated = follows_on or (following is not None and _agree(step, following, facts, bench))
    if repair is None and not follows_on:
        repair = _best_repair(step, following if is_isolated else None, facts, bench)
    trial = shrunk(claim, trial)
    finding = Finding(
        place,
        Verdict.REFUTED,
        why_it_fails(claim, facts),
        counterexample=counterexample(trial),
        follows_on=follows_on,
    )
    if step.doubt and not (is_isolated or (repair and _is_telling(repair, step))):
        message = f"it fails at the values below, but {step.doubt}"
        return replace(
            finding,
            verdict=Verdict.OPEN,
            message=message,
            hint=declaration_settling(step.unsettled),
        ), trial
    if follows_on and before:
        return replace(
            finding,
            fix=None,
            message="the row before this sign is wrong, and the next is right again",
        ), trial
    return replace(finding, fix=fix_from(repair, step) if repair else None), trial


def _obstacle(step: Step, claim: Claim, trial: Trial, bench: Bench) -> str:
    facts = trial.evaluation.world.facts
    if claim.relation is Relation.ABOUT:
        return "≈ does not say how close the sides should be"
    if trial.comparison.simulated and not is_simulated(claim):
        return "a simulated mean is too rough to refute it"
    is_threshold = claim.relation in ORDERS and not (
        variables_in(claim.lhs) and variables_in(claim.rhs)
    )
    if (
        is_threshold
        and not step.link.statement.formula.display
        and (facts.is_random(claim.lhs) or facts.is_random(claim.rhs))
    ):
        return "it may name an event"
    if (
        not trial.evaluation.world.positive
        and step.variables - step.scope.settled - step.link.binding.variables
        or claim.relation in ORDERS
    ):
        positive = bench.worst_trial(claim, facts, positive=True)
        if isinstance(positive, Trial) and positive.outcome is not Outcome.FAILS:
            return "it held whenever every letter was positive"
    return ""


def _agree(first: Step, second: Step, facts: Facts, bench: Bench) -> bool:
    """Whether the rows on either side of the row that two steps share are equal."""
    if first.link.given or second.link.given or not (first.readings and second.readings):
        return False
    outer, inner = first.readings[0].claim, second.readings[0].claim
    if (
        outer.relation is not Relation.EQUAL
        or inner.relation is not Relation.EQUAL
        or outer.lhs == inner.rhs
    ):
        return False
    return proof_of(Claim(outer.lhs, Relation.EQUAL, inner.rhs), facts, bench.prover) is not None


def _best_repair(step: Step, following: Step | None, facts: Facts, bench: Bench) -> Repair | None:
    """If the next row is right again, the row between is the one to mend."""
    found = repairs(step, facts, bench.prover, bench.examiner)
    return next((repair for repair in found if repair.is_right or following is None), None)


def _is_telling(repair: Repair, step: Step) -> bool:
    """An edit that removes the unknown letter shows nothing about the step that has it."""
    return (
        set(step.unsettled) <= step.facts.reach(repair.readings[0].claim.variables)
        and not step.readings[0].left.guessed
    )
