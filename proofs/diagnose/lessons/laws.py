"""Lessons on laws, independence and the coverage of intervals."""

from proofs.claims.claim import Claim
from proofs.claims.printing import as_text, without_minus
from proofs.claims.terms import (
    TWO,
    ChiSquared,
    E,
    FisherF,
    Normal,
    StudentT,
    Term,
    Var,
    add,
    divide,
    multiply,
    power,
)
from proofs.diagnose.certificates import named_view
from proofs.diagnose.lessons.board import Board
from proofs.diagnose.readback import as_term
from proofs.diagnose.tidy import tidy_terms
from proofs.kernel.ratio import Ratio, multiply_all

_IN_THE_NORMALS = "write it in terms of the normal variables"


def law(claim: Claim, board: Board) -> None:
    subject, stated = claim.lhs, claim.rhs
    if isinstance(stated, StudentT | FisherF):
        _ratio(subject, stated, board)
        return
    board.chain(subject, (board.tidy(subject), _IN_THE_NORMALS))
    board.chain(E(subject), (stated.args[0], "its mean"))
    if isinstance(stated, Normal):
        board.chain(Var(subject), (stated.args[1], "its variance"))
        board.remark = "What is linear in jointly normal variables is itself normal."
    else:
        board.remark = (
            "This is the squared length of a projection of independent standard normal variables. "
            "Its mean counts the directions that the projection keeps: the degrees of freedom."
        )


def _ratio(subject: Term, stated: Term, board: Board) -> None:
    view = named_view(board.facts)
    value = board.form(subject, view)
    factors = [(Ratio(dict(factor)), count) for factor, count in value.bottom.items()]
    below = multiply_all(f**k for f, k in factors if board.facts.is_random(as_term(f)))
    top = add(*tidy_terms((value * below).cancelled(), view))
    is_t = isinstance(stated, StudentT)
    bottom = board.tidy(power(as_term(below), TWO) if is_t else as_term(below), view)
    scale = board.tidy(E(bottom))

    def chi_squared(part: Term, degrees: Term, reason: str) -> None:
        scaled = board.tidy(divide(multiply(degrees, part), scale), view)
        board.write(scaled, "~", ChiSquared(degrees), reason)

    if is_t:
        board.write(top, "~", Normal(0, scale), "the numerator is linear in normal variables")
    else:
        chi_squared(top, stated.args[0], "the numerator is a χ² over its degrees of freedom")
    chi_squared(bottom, stated.args[-1], "the denominator comes from a χ², on the same scale")
    board.write(top, "⊥", bottom, "they depend on orthogonal directions of the normal variables")
    board.remark = f"These three facts define {as_text(stated)}: the unknown scale cancels."


def independence(claim: Claim, board: Board) -> None:
    for side in (claim.lhs, claim.rhs):
        board.chain(side, (board.tidy(side), _IN_THE_NORMALS))
    board.remark = (
        "The two depend on orthogonal directions of jointly normal variables, "
        "and such directions are independent."
    )


def coverage(claim: Claim, board: Board) -> None:
    pivot, own_law = board.prover.pivot(claim.lhs, board.facts)
    reason = "solve each bound for its quantile: this is what they bound"
    board.write(without_minus(pivot)[1], "~", own_law, reason)
    board.remark = (
        "The event says that this quantity lies between quantiles of its own law, "
        "so its probability is the area between them."
    )
