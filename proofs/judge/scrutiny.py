"""Why a step that failed in a trial may be right all the same."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from proofs.claims.claim import ORDERS, Claim, Relation
from proofs.claims.facts import Fact, Is, Moment, Property
from proofs.claims.knowledge import Facts
from proofs.claims.matrices import is_about_matrices
from proofs.claims.terms import (
    Probability,
    is_family,
    sort_key,
    subtract,
    variables_in,
)
from proofs.claims.wording import name_of
from proofs.context import certainty
from proofs.context.matrices.certainty import intercepts
from proofs.context.steps import Step
from proofs.judge.claims import Bench
from proofs.kernel import Undecided
from proofs.numeric.compare import Outcome
from proofs.numeric.opinion import Trial, is_simulated


@dataclass(frozen=True)
class Scrutiny:
    step: Step
    claim: Claim
    trial: Trial
    bench: Bench

    @property
    def _facts(self) -> Facts:
        return self.trial.evaluation.world.facts

    def obstacle(self) -> str:
        """Why no repair or other evidence can make it a refutation."""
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
            if self._holds_with([fact]):
                return f"it held when {name_of(design)} had a column of ones"
        known = step.scope.real | step.link.binding.variables | {self._facts.sample_size}
        if any(not self._facts.definition(variable) for variable in step.variables - known):
            signed = (Property(Is.REAL, (v,)) for v in sorted(step.variables & known, key=sort_key))
            if self._holds_with(signed, positive=True):
                return "it held whenever its letters were positive"
        return ""

    def _holds_with(self, extra: Iterable[Fact], positive: bool = False) -> bool:
        trial = self.bench.worst_trial(self.claim, self._facts.plus(extra), positive)
        return isinstance(trial, Trial) and trial.outcome is not Outcome.FAILS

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

    def doubt(self) -> str:
        """Why it needs more evidence than itself."""
        return self._doubt_about_its_reading() or self._doubt_about_the_trial()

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
