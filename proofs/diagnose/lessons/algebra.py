"""Lessons on identities and inequalities between sums."""

import sympy
from sympy import Dummy

from proofs.claims.calculus import Integral, Limit
from proofs.claims.claim import Claim
from proofs.claims.facts import Definition
from proofs.claims.knowledge import Facts
from proofs.claims.printing import as_text
from proofs.claims.terms import (
    ONE,
    TWO,
    ZERO,
    Term,
    Variable,
    add,
    contains,
    entry,
    is_family,
    multiply,
    parts,
    power,
    rebuild,
    sort_key,
    substitute,
    subtract,
    summands_of,
    summation,
    variable_of,
)
from proofs.claims.wording import listed
from proofs.context.names import parse_name
from proofs.diagnose.lessons.board import Board
from proofs.diagnose.readback import as_term
from proofs.diagnose.search import certificate_for
from proofs.diagnose.tidy import INDEX, mean_of
from proofs.kernel import atoms
from proofs.numeric.domain import is_steep


def equality(claim: Claim, board: Board) -> None:
    if board.holds(claim, board.folded):
        middle = as_term(board.form(claim.lhs, board.folded))
        opening = "multiply out, and take constants out of the sums"
        board.chain(claim.lhs, (middle, opening), (claim.rhs, "collect the terms"))
    elif not _by_cancelling_deviations(claim, board):
        _by_definitions(claim, board)


def _by_cancelling_deviations(claim: Claim, board: Board) -> bool:
    """If the sides differ by multiples of Σ(v − v̄), show that, and why such a sum is zero."""
    size = board.facts.sample_size
    families = sorted(filter(is_family, board.facts.reach(claim.variables)), key=sort_key)
    stand_ins = {Dummy("~"): base for base in families}
    totals = {
        min(board.form(_total(entry(base, INDEX), size), board.folded).atoms): (
            atoms.entry(stand_in) + atoms.entry(size) * atoms.entry(mean_of(base))
        )
        for stand_in, base in stand_ins.items()
    }
    gap = board.form(subtract(claim.lhs, claim.rhs), board.folded).replaced(totals.get).cancelled()
    if not all(any(atom.label in stand_ins for atom in monomial) for monomial in gap.top):
        return False
    used = {s: base for s, base in stand_ins.items() if s in {atom.label for atom in gap.atoms}}
    extra = substitute(as_term(gap), {s: _deviations(base, size) for s, base in used.items()})
    reason = "a mean is the same for every i, so it comes out of the sum"
    board.chain(claim.lhs, (add(claim.rhs, *summands_of(extra)), reason))
    for base in used.values():
        mean, times = mean_of(base), as_text(size)
        apart = subtract(_total(entry(base, INDEX), size), multiply(size, mean))
        board.chain(
            _deviations(base, size),
            (apart, f"{as_text(mean)} is subtracted {times} times"),
            (ZERO, f"the total is {times} times the mean"),
        )
    board.remark = "Deviations from a mean add up to zero, and so does any multiple of them."
    return True


def _total(body: Term, size: Term) -> Term:
    return summation(body, INDEX, ONE, size)


def _deviations(base: Variable, size: Term) -> Term:
    return _total(subtract(entry(base, INDEX), mean_of(base)), size)


def _by_definitions(claim: Claim, board: Board) -> None:
    """Bring both sides to one form. The estimates that others rest on are put in last."""
    plain = board.facts.without(*board.models)
    view = plain if board.holds(claim, plain) else board.facts
    estimates = [d for d in view.of_type(Definition) if d.held and d.head.is_Symbol]
    last = [d for d in estimates if any(d.variable in other.needs for other in estimates)]
    names = listed([as_text(d.head) for d in last] or ["nothing"])
    how = "multiply out, in means and centred sums"
    if is_steep(claim, plain) or claim.holds_a(sympy.log):
        how = "split powers, products and logarithms, and multiply out"
    if any(contains(term, (Integral, Limit)) for term in plain.terms_behind(claim)):
        how = "work out the integrals and limits"
    for side in (claim.lhs, claim.rhs):
        board.chain(
            side,
            (_unfolded(side, plain), "put in the definitions"),
            (board.tidy(side, plain.without(*last)), how),
            (board.tidy(side, plain), f"put in the formula for {names}"),
            (board.tidy(side, view), "put in the model"),
        )


def _unfolded(term: Term, facts: Facts) -> Term:
    """Each name replaced by its definition, one level deep. Means stay."""
    variable = variable_of(term)
    if variable is not None:
        definition = facts.definition(variable)
        return definition.at(term) if definition and not parse_name(variable.name).is_mean else term
    if not term.args or term.is_Derivative:
        return term
    return rebuild(term, [_unfolded(part, facts) for part in parts(term)])


def inequality(claim: Claim, board: Board) -> None:
    small, large = claim.small_and_large
    certificate = certificate_for(claim, board.facts, board.prover)
    gap = subtract(large, small)
    if not board.are_equal(gap, certificate):
        gap = subtract(power(large, TWO), power(small, TWO))
        board.remark = "The larger side is not negative, so it is enough to compare the squares."
    board.chain(gap, (certificate, "write the gap between the sides in squares"))
    if claim.is_strict:
        board.write(certificate, ">", ZERO, "it is made of squares, and is almost surely not zero")
    else:
        board.write(certificate, "≥", ZERO, "a square is never negative")
