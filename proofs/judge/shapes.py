"""A step whose shapes do not fit has no value, and so no counterexample."""

from proofs.claims.matrices import Array
from proofs.claims.terms import subterms
from proofs.context.matrices.typing import MISFIT
from proofs.context.steps import Step
from proofs.diagnose import matrix_typos
from proofs.diagnose.repairs import LONG_READ, SHORT_READ, Mender, Sieve
from proofs.judge.findings import Finding, Place, Verdict
from proofs.judge.fixes import fix_from

FEWEST_MATRICES = 4  # in a step whose repair is to mean something


def misfit(step: Step, place: Place, mender: Mender, follows_one: bool) -> Finding | None:
    """It is refuted if the note itself fixes the shapes, or if undoing a typo proves the step."""
    link = step.link
    if not step.unread.startswith(MISFIT) or link.statement.is_disowned:
        return None
    if follows_one and link.left.error:
        return Finding(place, Verdict.REFUTED, step.unread, follows_on=True)
    only_right = bool(link.right.error) and not link.left.error
    is_sure = (link.at, link.sign.start) in link.binding.lexicon.matrices.sure_misfits
    reading = LONG_READ if is_sure else SHORT_READ
    found = mender.repairs(step, Sieve(step.facts), only_right, [matrix_typos.KINDS], reading)
    repair = next(found, None)
    claims = [reading.claim for reading in repair.readings[:1]] if repair else []
    count = sum(isinstance(t, Array) for c in claims for s in (c.lhs, c.rhs) for t in subterms(s))
    if not is_sure and count < FEWEST_MATRICES:
        return None
    fix = fix_from([repair], step, is_only=False) if repair else None
    return Finding(place, Verdict.REFUTED, step.unread, fix=fix)
