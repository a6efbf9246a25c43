"""What a counterexample is worth.

It refutes only on closed evidence: every symbol is settled, or a small edit repairs the step, or
the rows on either side of a wrong row agree with each other.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from proofs.claims.claim import ORDERS, Claim, Relation
from proofs.claims.facts import Definition, Facts, Is, Moment, Property
from proofs.claims.matrices import is_about_matrices
from proofs.claims.terms import (
    ZERO,
    Probability,
    is_family,
    sort_key,
    subterms,
    subtract,
    variable_of,
    variables_in,
)
from proofs.claims.wording import name_of
from proofs.claims.work import advice
from proofs.context import certainty
from proofs.context.matrices.certainty import intercepts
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
from proofs.judge.stand_ins import witness_of
from proofs.kernel import Undecided
from proofs.numeric.compare import Outcome
from proofs.numeric.opinion import Trial, is_simulated, shrunk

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

    def finding(self, place: Place) -> Finding:
        if obstacle := certainty.obstacle(self.step):
            return Finding(place, Verdict.OPEN, f"it is not an identity, but {obstacle}")
        unknowns = certainty.unknowns(self.step) or self.premise
        is_undoing = self.earlier is not None and self._agrees(self.earlier.step, self.step)
        if unknowns and not (is_undoing or self._is_isolated or self.slip):
            return Finding(place, Verdict.OPEN, f"it is not an identity, but {unknowns}")
        if obstacle := self.obstacle():
            return Finding(place, Verdict.OPEN, f"it is not an identity, but {obstacle}")
        if is_undoing:
            message = "this undoes the slip above: the row after this sign is right again"
            return replace(self._refuted(place), message=message, follows_on=True)
        doubt = unknowns or self._doubt_about_its_reading() or self._doubt_about_the_trial()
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

    def obstacle(self) -> str:
        claim, step = self.claim, self.step
        if claim.relation is Relation.ABOUT:
            return "≈ does not say how close the sides should be"
        if self.trial.comparison.simulated and not is_simulated(claim):
            return "a simulated mean is too rough to refute it"
        if claim.holds_a(Probability) and not self._has_its_laws():
            return "the note does not give the law that its probability depends on"
        if claim.relation in ORDERS and self._may_be_an_event():
            return "it may name an event, or a case"
        for design, fact in intercepts(step):
            trial = self.bench.worst_trial(claim, self._facts.plus([fact]))
            if isinstance(trial, Trial) and trial.outcome is not Outcome.FAILS:
                return f"it held when {name_of(design)} had a column of ones"
        known = step.scope.real | step.link.binding.variables | {self._facts.sample_size}
        if any(not self._facts.definition(variable) for variable in step.variables - known):
            signed = (Property(Is.REAL, (v,)) for v in sorted(step.variables & known, key=sort_key))
            positive = self.bench.worst_trial(claim, self._facts.plus(signed), positive=True)
            if isinstance(positive, Trial) and positive.outcome is not Outcome.FAILS:
                return "it held whenever its letters were positive"
        return ""

    def _has_its_laws(self) -> bool:
        """A stand-in for an unknown law has the right moments, and not the right probabilities."""
        evaluation = self.trial.evaluation
        is_free = any(cell.role != "value" for cell in evaluation.cells)
        return not is_free and all(
            evaluation.world.is_normal(c.variable) for c in evaluation.averaged
        )

    def _may_be_an_event(self) -> bool:
        claim, step, facts = self.claim, self.step, self._facts
        has_threshold = not (variables_in(claim.lhs) and variables_in(claim.rhs))
        is_random = facts.has_stated_mean(claim.variables)
        if step.link.stands_alone and is_random and not step.is_about_chance:
            # What one observation may do, such as being an outlier, can need a large sample.
            return bool(facts.free_indices(claim)) or self._holds_somewhere()
        return has_threshold and self._holds_somewhere()

    def _holds_somewhere(self) -> bool:
        small, large = self.claim.small_and_large
        opposite = self.bench.worst_trial(Claim(small, Relation.GREATER, large), self._facts)
        return not isinstance(opposite, Trial) or opposite.outcome is Outcome.FAILS

    def _doubt_about_its_reading(self) -> str:
        """If the sides differ by a plain number, nothing that is said of a letter can mend it."""
        claim, doubt = self.claim, certainty.doubt(self.step)
        rests_on_guesses = self.step.is_about_chance or is_about_matrices(claim)
        if not doubt or claim.relation is not Relation.EQUAL or rests_on_guesses:
            return doubt
        with suppress(Undecided):
            if self.bench.prover.normal_form(subtract(claim.lhs, claim.rhs), self._facts).constant:
                return certainty.doubt(self.step, fails_at_all_values=True)
        return doubt

    def _doubt_about_the_trial(self) -> str:
        """A parameter in the step may be the author's name for a moment that was left free."""
        is_free = any(cell.role != "value" for cell in self.trial.evaluation.cells)
        moments = (
            m for m in self._facts.of_type(Moment) if self.step.variables.issuperset(m.variables)
        )
        strays = (self.claim.variables & self.step.scope.parameters).difference(
            *(m.mentions for m in moments)
        )
        facts = self._facts
        undescribed = any(
            is_family(v) and not (facts.definition(v) or facts.says(Is.FIXED, v))
            for v in self.step.variables
            if not self.step.scope.has_moments(v)
        )
        is_guesswork = strays or (undescribed and self.claim.variables & self.step.scope.parameters)
        return "the note does not fix every moment in it" if is_free and is_guesswork else ""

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
    return None if certainty.obstacle(step, is_implied=True) or failure.obstacle() else failure


def refuted_by(failure: Failure, repair: Repair, step: Step, place: Place, message: str) -> Finding:
    """The finding on the written step, whose row the repair mends."""
    witness = witness_of(failure.claim, shrunk(failure.claim, failure.trial))
    fix = fix_from([repair], step, is_only=False)
    return Finding(place, Verdict.REFUTED, message, counterexample=witness, fix=fix)
