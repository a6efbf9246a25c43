"""Lists of equations, each of which follows from the one before, as in solving for an estimate.

The earlier equation is solved for one of its letters, and the later one is judged with that put in.
"""

from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace

from sympy import Symbol

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Definition, Is
from proofs.claims.knowledge import Facts
from proofs.claims.printing import as_text
from proofs.claims.terms import Term, divide, sort_key, subtract, variables_in
from proofs.context.links import Link
from proofs.context.steps import Step
from proofs.diagnose.readback import as_term
from proofs.diagnose.repairs import Mender
from proofs.judge.claims import Bench, conditions_of
from proofs.judge.evidence import is_copy
from proofs.judge.findings import Finding, Place, Verdict
from proofs.judge.refutation import failure_of, refuted_by
from proofs.kernel import Theorem, Undecided, atoms
from proofs.kernel.budget import BRIEF, allowing
from proofs.kernel.ratio import NIL, UNIT, Ratio


class Equations:
    def __init__(self, steps: tuple[Step, ...], bench: Bench, mender: Mender) -> None:
        self._bench, self._mender = bench, mender
        self._ends = {step.link.at: step for step in steps}  # the last step of each statement

    def finding(self, step: Step, place: Place, sound: Container[Link]) -> Finding | None:
        link, before = step.link, self._ends.get(step.link.at - 1)
        if before is None or not _are_in_one_list(before, step):
            return None
        known, claim = before.readings[0].claim, step.readings[0].claim
        if not claim.variables <= known.variables or len(known.variables - claim.variables) > 1:
            return None
        free = step.facts.without(*filter(None, map(step.facts.definition, known.variables)))
        line = before.link.span.line
        for solution in self._solutions(known, free):
            supposed = replace(step, supposing=free.plus([solution]))
            theorem = self._bench.confirmed(claim, supposed.facts)
            if isinstance(theorem, Theorem):
                if before.link not in sound and not before.link.excuse:
                    why = f"it follows from line {line}, which is not itself proved"
                    return Finding(place, Verdict.OPEN, why)
                verdict = Verdict.PROVED if before.link in sound else Verdict.GIVEN
                uses, conditions = (as_text(known),), conditions_of(theorem)
                return Finding(place, verdict, f"it follows from line {line}", uses, conditions)
            failure = failure_of(supposed, (), self._bench, self._mender, either_row=True)
            if failure is None or failure.slip is None or link.excuse:
                return None
            if _is_the_same(failure.slip.readings[0].claim, known):  # x = a + b, then x = a − b
                return None
            message = f"this does not follow from the equation on line {line}"
            return refuted_by(failure, failure.slip, step, place, message)
        return None

    def _solutions(self, equation: Claim, facts: Facts) -> Iterator[Definition]:
        """For each letter in which the equation is linear. Its divisor becomes a side condition."""
        with suppress(Undecided):
            with allowing(BRIEF):
                gap = self._bench.prover.normal_form(subtract(equation.lhs, equation.rhs), facts)
                top = Ratio(gap.cancelled().top)
            for letter in _letters(equation, facts):
                (atom,) = atoms.entry(letter).atoms
                pieces = dict(top.split(atom.__eq__))
                slope, rest = pieces.pop(Ratio.of(atom), NIL), pieces.pop(UNIT, NIL)
                if slope and rest and not pieces:
                    body = divide(as_term(-rest), as_term(slope))
                    if letter not in variables_in(body):
                        yield Definition(letter, body)


def _letters(equation: Claim, facts: Facts) -> list[Term]:
    """One that stands alone on a side comes first, since it needs no divisor."""
    letters = (
        v for v in equation.variables if isinstance(v, Symbol) and not facts.says(Is.SIZE, v)
    )
    unindexed = (v for v in letters if v not in facts.free_indices(equation))
    return sorted(unindexed, key=lambda v: (v not in (equation.lhs, equation.rhs), sort_key(v)))


def _are_in_one_list(before: Step, step: Step) -> bool:
    first, second = before.link, step.link
    is_next = (
        first.statement.formula is second.statement.formula and not second.statement.chain.lead
    )
    is_listed = second.statement.formula.display or second.statement.chain.implied
    are_equations = all(
        one.link.relation is Relation.EQUAL
        and one.link.claim is not None
        and not (one.unread or one.link.previous or one.link.statement.chain.aside)
        and not (one.is_about_chance or one.facts.free_indices(one.readings[0].claim))
        for one in (before, step)
    )
    return is_next and is_listed and are_equations


def _is_the_same(first: Claim, second: Claim) -> bool:
    return is_copy(first.lhs, second.lhs) and is_copy(first.rhs, second.rhs)
