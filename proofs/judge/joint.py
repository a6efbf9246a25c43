"""Steps about one joint law and nothing else, as in the identities of entropy.

Unknown functions chosen one by one obey no rule of probability, so their values refute nothing.
Here every density comes from one joint weight, which makes a counterexample a true one.
"""

from sympy import Function, Symbol
from sympy.core.function import AppliedUndef

from proofs.claims.calculus import domain
from proofs.claims.calls import Call, call_in
from proofs.claims.claim import Claim, Relation
from proofs.claims.terms import (
    BINDERS,
    ONE,
    Term,
    binding,
    divide,
    outermost_limit,
    parts,
    rebuild,
    sort_key,
)
from proofs.context import certainty, phrases
from proofs.context.steps import Step
from proofs.judge.claims import Bench
from proofs.judge.findings import Counterexample
from proofs.judge.witness import counterexample
from proofs.kernel.marginals import is_over_the_support
from proofs.numeric.compare import Outcome
from proofs.numeric.opinion import Trial

MOST_VARIABLES = 3
_WEIGHT = Function("w")


def joint_counterexample(step: Step, bench: Bench) -> Counterexample | None:
    """A joint law under which the step fails, unless the note may have a special one in mind."""
    page, claim = step.scope.page, step.readings[0].claim
    if claim.relation is not Relation.EQUAL or not page.is_about_laws:
        return None
    if not claim.holds_a(BINDERS) or phrases.SPECIAL_LAW.search(page.outline.prose):
        return None
    formulas = filter(None, map(step.facts.definition, step.variables))
    if certainty.obstacle(step) or not all(
        _outcome(Claim(one.head, Relation.EQUAL, one.body), step, bench) is Outcome.HOLDS
        for one in formulas
    ):
        return None
    trials = [_trial(reading.claim, step, bench) for reading in step.readings]
    if not all(trial and trial.outcome is Outcome.FAILS for trial in trials) or not trials[0]:
        return None
    found = counterexample(trials[0])
    return Counterexample(
        (("the law", "an arbitrary one, with dependent variables"),), found.lhs, found.rhs
    )


def _outcome(claim: Claim, step: Step, bench: Bench) -> Outcome | None:
    trial = _trial(claim, step, bench)
    return trial.outcome if trial else None


def _trial(claim: Claim, step: Step, bench: Bench) -> Trial | None:
    calls = [call_in(term) for term in claim.terms_of(AppliedUndef)]
    laws = [call for call in calls if call and _is_plain(call)]
    letters = {a.terms[0] for call in laws for a in call.subjects + call.conditions}
    signs = claim.terms_of(BINDERS)
    kinds = {type(sign) for sign in signs}
    free = {v for v in claim.variables if isinstance(v, Symbol)} - letters
    is_closed = len(laws) == len(calls) and len({call.name for call in laws}) == len(kinds) == 1
    if free or not is_closed or len(letters) > MOST_VARIABLES:
        return None
    if not all(map(is_over_the_support, signs)):
        return None
    law = _Joint(kinds.pop(), sorted(letters, key=sort_key))
    modelled = Claim(law.put_in(claim.lhs), claim.relation, law.put_in(claim.rhs))
    trial = bench.worst_trial(modelled, step.facts)
    return trial if isinstance(trial, Trial) else None


def _is_plain(call: Call) -> bool:
    arguments = call.subjects + call.conditions
    return call.is_probability and all(
        not a.sign and a.terms[0].is_Symbol and a.terms[0].name == a.tag for a in arguments
    )


class _Joint:
    def __init__(self, kind: type, letters: list[Term]) -> None:
        self._kind, self._letters = kind, letters

    def put_in(self, term: Term) -> Term:
        if call := call_in(term):
            given = [argument.terms[0] for argument in call.conditions]
            return divide(self._marginal([*term.args]), self._marginal(given))
        if isinstance(term, BINDERS):
            body, letter, *_ = outermost_limit(term)
            return self._over(letter, self.put_in(body))
        return rebuild(term, [self.put_in(part) for part in parts(term)]) if parts(term) else term

    def _marginal(self, kept: list[Term]) -> Term:
        total = _WEIGHT(*self._letters) if self._letters else ONE
        for letter in self._letters:
            total = total if letter in kept else self._over(letter, total)
        return total

    def _over(self, letter: Term, body: Term) -> Term:
        return binding(self._kind, body, letter, *(domain(f"all {letter.name}"),) * 2)
