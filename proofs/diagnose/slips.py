"""Plausible slips, planted on purpose: for exercises, and for testing the verifier."""

from collections.abc import Iterator

from proofs.context.steps import Step
from proofs.diagnose.edits import Repair
from proofs.diagnose.typos import TYPOS
from proofs.numeric.compare import Outcome
from proofs.numeric.opinion import Examiner, NoOpinion


def slips(step: Step, examiner: Examiner) -> Iterator[Repair]:
    """Edits of the right row after which every reading of the step has a counterexample."""
    facts = step.facts.plus(step.usual)
    known = step.variables.union(*(fact.mentions for fact in step.facts))
    for kind in TYPOS:
        for edit in kind(step.link.right, step):
            slip = Repair.of(step, True, edit)
            if any(not reading.claim.variables <= known for reading in slip.readings):
                continue  # a letter that means nothing makes a step unclear, and not false
            try:
                outcomes = {examiner.first_trial(r.claim, facts).outcome for r in slip.readings}
            except NoOpinion:
                continue
            if outcomes == {Outcome.FAILS}:
                yield slip
