"""A counterexample must also say what stood in for the functions that a note does not define."""

from contextlib import suppress
from dataclasses import replace

from sympy.core.function import AppliedUndef

from proofs.claims.claim import Claim
from proofs.claims.printing import as_text
from proofs.claims.terms import BINDERS, MOMENTS, outermost_limit, variables_in
from proofs.claims.wording import name_of
from proofs.judge.findings import Counterexample
from proofs.judge.witness import counterexample, number
from proofs.numeric.arithmetic import Undefined, Unsupported
from proofs.numeric.opinion import Trial


def witness_of(claim: Claim, trial: Trial) -> Counterexample:
    found, evaluation = counterexample(trial), trial.evaluation
    bound = {outermost_limit(sign)[1] for sign in claim.terms_of(BINDERS)}
    values = {}
    for call in claim.terms_of(AppliedUndef):
        if evaluation.world.facts.definition(call.func):
            continue
        if claim.holds_a(MOMENTS) or not bound.isdisjoint(variables_in(call)):
            values[name_of(call.func)] = "an arbitrary function"
            continue
        with suppress(Undefined, Unsupported):
            values[as_text(call)] = number(float(evaluation.of(call, trial.comparison.indices)))
    if not values:
        return found
    lhs, rhs = (number(float(side)) for side in (trial.comparison.lhs, trial.comparison.rhs))
    return replace(found, values=(*found.values, *values.items()), lhs=lhs, rhs=rhs)
