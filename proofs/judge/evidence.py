"""Whether a repair shows a slip, in a step that may rest on something which was not understood.

A right step can be one edit from an identity: it may substitute one letter for another, or use
that a function is even. Such repairs show nothing.
"""

from collections.abc import Callable, Sequence

from sympy.core.function import AppliedUndef, UndefinedFunction

from proofs.claims.calculus import has_unknown_range
from proofs.claims.calls import is_inverse
from proofs.claims.claim import Claim
from proofs.claims.terms import (
    BINDERS,
    Term,
    Variable,
    contains,
    factors_of,
    parts,
    summands_of,
    variable_of,
    variables_in,
)
from proofs.context import certainty
from proofs.context.names import Name, parse_name
from proofs.context.steps import Step
from proofs.diagnose.differences import differences
from proofs.diagnose.edits import Edit, Repair

MOST_STRANGERS = 3  # names on one side only, in rows that one edit could reconcile


def are_alike(step: Step) -> bool:
    """A quick look: one edit cannot make up for a function or many names on one side only."""
    claim, facts = step.readings[0].claim, step.facts
    is_bound = [contains(side, BINDERS) for side in (claim.lhs, claim.rhs)]
    if any(is_bound) and not all(is_bound) and has_unknown_range(claim, facts):
        return False
    left, right = (
        {v for v in facts.reach(variables_in(side)) if not facts.definition(v)}
        for side in (claim.lhs, claim.rhs)
    )
    if not any(isinstance(v, UndefinedFunction) for v in left ^ right):
        has_model = step.link.binding.model is not None or not (left and right)
        return has_model or len(left ^ right) <= MOST_STRANGERS
    first, second = (
        {v.name[:1] for v in side if isinstance(v, UndefinedFunction)} for side in (left, right)
    )
    return (first == second and len(left ^ right) <= MOST_STRANGERS) or any(
        isinstance(v, UndefinedFunction) and is_inverse(v) for v in left ^ right
    )


def _on_one_side(claim: Claim, step: Step) -> frozenset[Variable]:
    """The unknown names of one side only, but for those that may cancel against a definition."""
    facts = step.facts
    left, right = (facts.reach(variables_in(side)) for side in (claim.lhs, claim.rhs))
    hidden = facts.reach(v for d in map(facts.definition, claim.variables) if d for v in d.needs)
    return (left ^ right).intersection(certainty.unsettled(step)) - (hidden & claim.variables)


def worth_trying(step: Step) -> Callable[[Edit], bool]:
    """If an unknown letter stands on one side only, just an edit of that letter can mend it."""
    claim, facts = step.readings[0].claim, step.facts
    lone = _on_one_side(claim, step) - set(step.link.binding.estimates.values())
    letters = {parse_name(v.name).letter for v in lone if not isinstance(v, UndefinedFunction)}
    has_a_call = any(isinstance(v, UndefinedFunction) and not is_inverse(v) for v in lone)
    is_ruled = has_unknown_range(claim, facts)  # the rules of probability may bring in a marginal

    def is_worth_it(edit: Edit) -> bool:
        if edit.swap is None:
            return not letters and (is_ruled or not has_a_call)
        return letters <= {name.letter for name in edit.swap}

    return is_worth_it


def may_be_meant(edit: Edit, step: Step, later: Sequence[Step]) -> bool:
    """Whether the step may put one of the edit's two names for the other on purpose."""
    if edit.swap is None:
        return False
    page, link = step.scope.page, step.link
    if frozenset(edit.swap) in page.equated:
        return True
    old, new = edit.swap
    before = page.names(link.left.tree)
    after = page.names(link.right.tree)
    if old.stem == new.stem:  # an estimate or a mean is put in
        return not before & after >= {old, new}
    if edit.of_a_stranger or _is_made_of(old, new, step) or _is_made_of(new, old, step):
        return False
    if old not in before & after:  # it may come or go through something that the note says of it
        return True
    after = after.union(*(page.names(following.link.right.tree) for following in later))
    return not {old, new} & before <= after


def _is_made_of(name: Name, part: Name, step: Step) -> bool:
    return part.symbol in step.facts.reach([name.symbol])


def shows_a_slip(repair: Repair, step: Step) -> bool:
    """Whether the mended step does some work, and not only inside an unknown function."""
    (edit,), claim, written = repair.edits, repair.readings[0].claim, step.readings[0].claim
    if not all(isinstance(v, UndefinedFunction) for v in _on_one_side(claim, step)):
        return False  # the edit only makes a letter cancel
    if is_copy(claim.lhs, claim.rhs) or any(differences(step.link.right, step)):
        return edit.of_a_stranger
    changed = _calls(written, step) ^ _calls(claim, step)
    is_about_a_name = (
        edit.swap or "index" in edit.advice or any(is_inverse(c.func) for c in changed)
    )
    return bool(is_about_a_name) or not changed


def _calls(claim: Claim, step: Step) -> set[Term]:
    return {c for c in claim.terms_of(AppliedUndef) if not step.facts.definition(c.func)}


def is_copy(left: Term, right: Term) -> bool:
    """The same, but for the order and the bracketing of terms and of factors."""
    return _outline(left) == _outline(right)


def _outline(term: Term) -> str:
    if term.is_Add or term.is_Mul:
        inside = sorted(map(_outline, (summands_of if term.is_Add else factors_of)(term)))
    else:
        inside = list(map(_outline, parts(term)))
    variable = variable_of(term)
    name = term.func.__name__ if variable is None else variable.name
    return f"{name}({','.join(inside)})" if inside or variable is not None else str(term)
