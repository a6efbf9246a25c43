"""What a counterexample is worth.

It refutes only on closed evidence: every symbol is settled, or a small edit repairs the step, or
the rows on either side of a wrong row agree with each other.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from proofs.claims.claim import ORDERS, Claim, Relation
from proofs.claims.facts import Definition
from proofs.claims.knowledge import Facts
from proofs.claims.terms import (
    ZERO,
    subterms,
    variable_of,
    variables_in,
)
from proofs.claims.work import advice
from proofs.context import certainty
from proofs.context.steps import Step
from proofs.diagnose.edits import Repair
from proofs.diagnose.miscopies import MISCOPIES
from proofs.diagnose.repairs import SHORT_READ, Mender, Sieve
from proofs.diagnose.search import proof_of
from proofs.diagnose.typos import TYPOS
from proofs.judge.claims import Bench, why_it_fails
from proofs.judge.evidence import are_alike, may_be_meant, shows_a_slip, worth_trying
from proofs.judge.findings import Finding, Fix, Place, Verdict
from proofs.judge.fixes import declaration_settling, fix_from
from proofs.judge.scrutiny import Scrutiny
from proofs.judge.stand_ins import witness_of
from proofs.numeric.compare import Outcome
from proofs.numeric.opinion import Trial, shrunk

FEW_CHANGES = 3  # to a counterexample that is only a hint
MOST_RIVALS = 3
FEWEST_SYMBOLS = 4  # in a step whose repair is to mean something: a shorter one is near many truths


@dataclass
class Failure:
    """A step that failed in a trial, and what stands round it."""

    step: Step
    claim: Claim
    trial: Trial
    bench: Bench
    mender: Mender
    earlier: Failure | None = None  # the last step of its chain that was refuted
    later: Sequence[Step] = ()  # the rest of its chain
    known_repair: Repair | None = None
    follows_a_proof: bool = False  # the step before it was proved, or is given
    premise: str = ""  # why an undecided formula of its sentence may make it right

    def __post_init__(self) -> None:
        self._sieve = Sieve(self._facts, self.trial)
        self.scrutiny = Scrutiny(self.step, self.claim, self.trial, self.bench)

    def finding(self, place: Place) -> Finding:
        if obstacle := certainty.obstacle(self.step):
            return Finding(place, Verdict.OPEN, f"it is not an identity, but {obstacle}")
        unknowns = certainty.unknowns(self.step) or self.premise
        is_undoing = self.earlier is not None and self._agrees(self.earlier.step, self.step)
        if unknowns and not (is_undoing or self._is_isolated or self.slip):
            return Finding(place, Verdict.OPEN, f"it is not an identity, but {unknowns}")
        if obstacle := self.scrutiny.obstacle():
            return Finding(place, Verdict.OPEN, f"it is not an identity, but {obstacle}")
        if is_undoing:
            message = "this undoes the slip above: the row after this sign is right again"
            return replace(self._refuted(place), message=message, follows_on=True)
        doubt = unknowns or self.scrutiny.doubt()
        if doubt and not self._is_isolated and (unknowns or not self._has_a_typo):
            if self.slip is None:
                hint = declaration_settling(certainty.unsettled(self.step), self.step)
                message = f"it fails at the values below, but {doubt}"
                witness = witness_of(self.claim, shrunk(self.claim, self.trial, FEW_CHANGES))
                return Finding(place, Verdict.OPEN, message, counterexample=witness, hint=hint)
            return replace(self._refuted(place), fix=fix_from([self.slip], self.step, False))
        return replace(self._refuted(place), fix=advice(self._fix))

    def _refuted(self, place: Place) -> Finding:
        self.trial = shrunk(self.claim, self.trial)
        why, witness = why_it_fails(self.claim, self._facts), witness_of(self.claim, self.trial)
        return Finding(place, Verdict.REFUTED, why, counterexample=witness)

    def _fix(self) -> Fix | None:
        """A repair that keeps the rest of the chain true comes before one that does not."""
        whole = (self.mender.carried(r, self.later, self._facts) for r in self._repairs)
        if sound := list(filter(None, whole)):
            return fix_from(sound[0], self.step, is_only=len(sound) == 1 == len(self._repairs))
        return fix_from(self._repairs[:1], self.step, is_only=False) if self._repairs else None

    @property
    def _facts(self) -> Facts:
        return self.trial.evaluation.world.facts

    def _agrees(self, first: Step, last: Step) -> bool:
        """Whether the row before one step equals the row after a later one."""
        if first.link.given or last.link.given or not (first.readings and last.readings):
            return False
        start, end = first.readings[0].claim, last.readings[0].claim
        if {start.relation, end.relation} != {Relation.EQUAL} or start.lhs == end.rhs:
            return False
        return bool(
            proof_of(Claim(start.lhs, Relation.EQUAL, end.rhs), self._facts, self.bench.prover)
        )

    @cached_property
    def _is_isolated(self) -> bool:
        """Whether the chain comes back to its value, so that this row is the odd one."""
        back = next((step for step in self.later if self._agrees(self.step, step)), None)
        if back is None:
            return False
        detour = self.later[: self.later.index(back) + 1]
        if any(
            step.link.cites or step.link.excuse for step in detour
        ):  # the odd row is accounted for
            return False
        outer = variables_in(self.claim.lhs) | variables_in(back.readings[0].claim.rhs)
        strangers = self._facts.reach(variables_in(self.claim.rhs)) - self._facts.reach(outer)
        is_doubted = self.step.scope.doubt_about(strangers, self.step.link.at)
        missing = self._facts.reach(outer) - self._facts.reach(variables_in(self.claim.rhs))
        unknown = (v for v in certainty.unsettled(self.step) if not self._facts.definition(v))
        return (
            not is_doubted
            and strangers.isdisjoint(certainty.unsettled(self.step))
            and missing.isdisjoint(unknown)  # the odd row may only spell that letter out
        )

    @cached_property
    def _repairs(self) -> list[Repair]:
        """The likeliest repair, and any rivals of the same kind."""
        if self.known_repair:
            return [self.known_repair]
        found = self.mender.repairs(self.step, self._sieve, self._only_right)
        return sorted(islice(found, MOST_RIVALS), key=self._needs_an_unstated_fact)

    def _needs_an_unstated_fact(self, repair: Repair) -> bool:
        return not proof_of(repair.readings[0].claim, self.step.facts, self.bench.prover)

    @property
    def _only_right(self) -> bool:
        """If the next row is right again, the row between is the one to mend.

        If the step before holds, its row is to be trusted.
        """
        return self._is_isolated or (self.follows_a_proof and not self.earlier)

    @cached_property
    def _likely_repairs(self) -> list[Repair]:
        """Those among the likeliest few edits, if the two rows are alike enough to have any."""
        if self.claim.relation is not Relation.EQUAL or not are_alike(self.step):
            return []
        is_worth_it = worth_trying(self.step)
        found = self.mender.repairs(
            self.step,
            self._sieve,
            self._only_right,
            [(*TYPOS, *MISCOPIES)],
            SHORT_READ,
            lambda edit: is_worth_it(edit) and not may_be_meant(edit, self.step, self.later),
        )
        return list(islice(found, MOST_RIVALS))

    @cached_property
    def slip(self) -> Repair | None:
        """A repair that no deliberate step would explain."""
        sound = (r for r in self._likely_repairs if shows_a_slip(r, self.step))
        return next(filter(self._is_substantial, sound), None)

    @property
    def _has_a_typo(self) -> bool:
        if self.known_repair:
            return self._is_telling(self.known_repair)
        if not are_alike(self.step):
            return False
        found = self.mender.repairs(
            self.step, self._sieve, self._only_right, [TYPOS], SHORT_READ, worth_trying(self.step)
        )
        return any(map(self._is_telling, islice(found, MOST_RIVALS)))

    def _is_telling(self, repair: Repair) -> bool:
        """Whether a repair is too good to be chance."""
        claim, facts, reading = repair.readings[0].claim, self._facts, self.step.readings[0]
        if not repair.is_typo or claim.relation in ORDERS:
            return False
        # An edit that removes an unknown letter, or a name that the author made, shows nothing.
        lost = self.step.variables - facts.reach(claim.variables)
        deliberate = {
            *certainty.unsettled(self.step),
            *self.step.scope.defined_at,
        } - self.step.link.binding.variables
        # Nor does one that makes it cancel, as it must if it stands on one side only.
        left, right = (facts.reach(variables_in(side)) for side in (claim.lhs, claim.rhs))
        lost |= {v for v in left ^ right if v.is_Symbol} & {*certainty.unsettled(self.step)}
        if lost & deliberate or reading.left.guessed or reading.right.guessed:
            return False
        return self._is_substantial(repair)

    def _is_substantial(self, repair: Repair) -> bool:
        """Whether the mended step says enough that an edit would not reach it by chance."""
        claim, facts = repair.readings[0].claim, self._facts
        inside = (term for side in (claim.lhs, claim.rhs) for term in subterms(side))
        if sum(variable_of(term) is not None for term in inside) < FEWEST_SYMBOLS:
            return False
        if claim.relation is not Relation.EQUAL:
            return True
        # An edit that makes both sides vanish shows nothing, unless the step holds without that.
        if not proof_of(Claim(claim.lhs, Relation.EQUAL, ZERO), facts, self.bench.prover):
            return True
        estimates = (
            d for d in facts.of_type(Definition) if d.head.is_Symbol and facts.is_random(d.head)
        )
        folded = facts.without(*(d for d in estimates if not d.variable.name.startswith(r"\bar")))
        vanishes = proof_of(Claim(claim.lhs, Relation.EQUAL, ZERO), folded, self.bench.prover)
        return claim.rhs == ZERO or (
            not vanishes and bool(proof_of(claim, folded, self.bench.prover))
        )


def failure_of(
    step: Step, later: Sequence[Step], bench: Bench, mender: Mender, either_row: bool = False
) -> Failure | None:
    """The failure of a step that the note only implies, if every reading of it fails."""
    if not are_alike(step) and not either_row:
        return None
    trials = []
    for reading in step.readings:
        trial = bench.worst_trial(reading.claim, step.facts.plus(step.usual))
        if not isinstance(trial, Trial) or trial.outcome is not Outcome.FAILS:
            return None
        trials.append(trial)
    claim = step.readings[0].claim
    failure = Failure(step, claim, trials[0], bench, mender, None, later, None, not either_row)
    return (
        None
        if certainty.obstacle(step, is_implied=True) or failure.scrutiny.obstacle()
        else failure
    )


def refuted_by(failure: Failure, repair: Repair, step: Step, place: Place, message: str) -> Finding:
    """The finding on the written step, whose row the repair mends."""
    witness = witness_of(failure.claim, shrunk(failure.claim, failure.trial))
    fix = fix_from([repair], step, is_only=False)
    return Finding(place, Verdict.REFUTED, message, counterexample=witness, fix=fix)
