"""A step whose shapes do not fit has no value, and so no counterexample."""

from proofs.context.matrices.typing import MISFIT
from proofs.context.steps import Step
from proofs.diagnose.repairs import Mender, Sieve
from proofs.judge.findings import Finding, Place, Verdict
from proofs.judge.fixes import fix_from


def misfit(step: Step, place: Place, mender: Mender, follows_one: bool) -> Finding | None:
    """It is refuted if the note itself fixes the shapes, or if undoing a typo proves the step."""
    link = step.link
    if not step.unread.startswith(MISFIT) or link.statement.is_disowned:
        return None
    refuted = Finding(place, Verdict.REFUTED, step.unread)
    if follows_one and link.left.error:
        return Finding(place, Verdict.REFUTED, step.unread, follows_on=True)
    repair = next(
        mender.repairs(
            step, Sieve(step.facts), only_right=not link.left.error and bool(link.right.error)
        ),
        None,
    )
    if repair is not None and repair.is_typo:
        return Finding(
            place, Verdict.REFUTED, step.unread, fix=fix_from([repair], step, is_only=False)
        )
    return (
        refuted
        if (link.at, link.sign.start) in link.binding.lexicon.matrices.sure_misfits
        else None
    )
