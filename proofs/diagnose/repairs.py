"""The likely fix: the smallest edit after which the kernel proves the step."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from proofs.claims.claim import Relation
from proofs.claims.facts import Facts
from proofs.context.rows import Row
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


def carried(
    repair: Repair, later: Sequence[Step], facts: Facts, prover: Prover
) -> list[Repair] | None:
    """The repair, and the same one in each later row that repeats the slip.

    None if the chain cannot be made to hold that way.
    """

    def holds(step: Step, left: Row, right: Row) -> bool:
        return any(proof_of(r.claim, facts, prover) for r in step.readings_of(left, right))

    made = [repair]
    for step in later if repair.is_right else ():
        left, right = made[-1].new, step.link.right
        if step.unread or step.link.given or holds(step, left, right):
            break
        edits = [edit for kind in (*TYPOS, *REWRITES) for edit in kind(right, step)]
        alike = (
            Repair.of(step, True, edit)
            for edit in edits
            if edit.text.strip() == repair.edits[0].text.strip()
        )
        if (again := next((r for r in alike if holds(step, left, r.new)), None)) is None:
            return None
        made.append(again)
    return made
