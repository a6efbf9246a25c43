"""The likely fix: the smallest edit after which the kernel proves the step."""

from collections.abc import Iterator
from dataclasses import replace

from proofs.claims.claim import Relation
from proofs.claims.facts import Facts
from proofs.context.steps import Step
from proofs.diagnose.edits import Repair
from proofs.diagnose.search import proof_of
from proofs.diagnose.typos import REWRITES, TYPOS
from proofs.kernel import Prover
from proofs.numeric.opinion import Examiner

MOST_CANDIDATES = 600


def repairs(
    step: Step, facts: Facts, prover: Prover, examiner: Examiner, only_right: bool
) -> Iterator[Repair]:
    """The edits of the likeliest kind that make the step provable, without making it trivial."""
    rows = [(True, step.link.right)] + ([] if only_right else [(False, step.link.left)])
    tried = 0
    for kind in (*TYPOS, *REWRITES):
        seen = set()
        for is_right, edit in (
            (is_right, edit) for is_right, row in rows for edit in kind(row, step)
        ):
            if (tried := tried + 1) > MOST_CANDIDATES:
                return
            repair = Repair.of(step, is_right, edit)
            claim = repair.readings[0].claim if repair.readings else None
            if claim is None or claim.lhs == claim.rhs or claim in seen:
                continue
            is_promising = claim.relation is Relation.FOLLOWS or examiner.seems_true(claim, facts)
            if is_promising and proof_of(claim, facts, prover):
                seen.add(claim)
                yield replace(repair, is_typo=kind in TYPOS)
        if seen:
            return
