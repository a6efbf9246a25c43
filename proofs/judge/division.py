"""A step that divides by what is always zero has no value, and so no counterexample."""

from sympy import Pow

from proofs.claims.claim import Claim, Relation
from proofs.claims.printing import as_text
from proofs.claims.terms import MOMENTS, ZERO, contains, variables_in
from proofs.context import certainty
from proofs.context.steps import Step
from proofs.diagnose.repairs import Mender, Sieve
from proofs.diagnose.search import proof_of
from proofs.judge.findings import Finding, Place, Verdict
from proofs.judge.fixes import fix_from
from proofs.kernel import Prover


def division_by_zero(step: Step, place: Place, prover: Prover, mender: Mender) -> Finding | None:
    """It is refuted if a divisor is proved to be zero, and undoing a typo proves the step."""
    facts = step.facts.plus(step.usual)
    divisors = (
        term.base
        for term in step.readings[0].claim.terms_of(Pow)
        if term.exp.is_negative and not contains(term.base, MOMENTS)
    )
    zeros = (d for d in divisors if proof_of(Claim(d, Relation.EQUAL, ZERO), facts, prover))
    if (zero := next(zeros, None)) is None or certainty.obstacle(step):
        return None
    if certainty.unknowns(step) or certainty.unsettled(step):
        return None
    if any((value := facts.definition(v)) and not value.needs for v in variables_in(zero)):
        return None  # a value that one case gave a letter
    repair = next(mender.repairs(step, Sieve(facts), only_right=False), None)
    if repair is None or not repair.is_typo:
        return None
    message = f"it divides by {as_text(zero)}, which is always zero"
    return Finding(place, Verdict.REFUTED, message, fix=fix_from([repair], step, is_only=False))
