"""Lessons on means, variances and covariances."""

from sympy import Sum

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import is_about_chance
from proofs.claims.printing import as_text, without_minus
from proofs.claims.terms import MOMENTS, ONE, E, Term, add, contains, multiply, negate, subtract
from proofs.claims.wording import describe_all, listed
from proofs.diagnose.lessons.board import Board
from proofs.diagnose.readback import as_term
from proofs.diagnose.search import proof_of
from proofs.diagnose.tidy import tidy_terms
from proofs.kernel.ratio import Ratio, multiply_all

MOST_MOMENTS = 4  # that one lesson works out


def equality(claim: Claim, board: Board) -> None:
    found = claim.terms_of(MOMENTS)
    if len(found) == 1 and isinstance(found[0], E):
        _mean_by_terms(found[0], board)
    else:
        for moment in found[:MOST_MOMENTS]:
            _one_moment(moment, board)
    value = board.tidy(claim.lhs)
    if [claim.lhs] == found:
        board.chain(value, (claim.rhs, "rearrange"))
    else:
        board.chain(claim.lhs, (value, "put these in"), (claim.rhs, "rearrange"))


def _one_moment(moment: Term, board: Board) -> None:
    def random_part(part: Term) -> Term:
        is_known = not contains(board.tidy(E(part)), MOMENTS)
        return board.tidy(subtract(part, E(part)) if is_known else part)

    rows = []
    if not isinstance(moment, E):
        rows.append((type(moment)(*map(random_part, moment.args)), "only the random part matters"))
    value = board.tidy(moment)
    board.chain(moment, *rows, (value, _why(moment, value, board)))


def _mean_by_terms(mean: Term, board: Board) -> None:
    """Write the quantity in the plain random variables, and take the mean of each term."""
    value = board.form(mean.args[0])
    divisor = _divisor_in_n(value, board)
    quantity = (
        board.tidy(multiply(as_term(divisor), mean.args[0]), board.folded)
        if divisor.atoms
        else mean.args[0]
    )
    terms = tidy_terms((value * divisor).cancelled(), board.facts)
    opening = "write it in terms of the errors" if board.models else "multiply out"
    board.chain(quantity, (add(*terms), opening))
    signed = [without_minus(term) for term in terms]
    means = [board.tidy(E(size)) for _, size in signed]
    for (_, size), result in zip(signed, means, strict=True):
        if board.facts.is_random(size):
            board.chain(E(size), (result, _why(E(size), result, board)))
    total = add(*(negate(m) if minus else m for (minus, _), m in zip(signed, means, strict=True)))
    board.chain(
        E(quantity),
        (total, "the mean of a sum is the sum of the means"),
        (board.tidy(E(quantity)), "add up"),
    )
    if divisor.atoms:
        board.chain(mean, (board.tidy(mean), f"divide by {as_text(as_term(divisor))}"))
    _count_degrees(signed, means, board)


def _divisor_in_n(value: Ratio, board: Board) -> Ratio:
    """The factors such as n − 2 below the line. The lesson is clearer without them."""
    factors = [(Ratio(dict(factor)), count) for factor, count in value.bottom.items() if factor[1:]]
    size = {board.facts.sample_size}
    return multiply_all(f**count for f, count in factors if {a.label for a in f.atoms} == size)


def _count_degrees(signed: list[tuple[bool, Term]], means: list[Term], board: Board) -> None:
    """n squares less k squares, all with one mean, is where n − k comes from."""
    size, (whole, *lost) = board.facts.sample_size, means or [ONE]
    if len(set(lost)) != 1 or not all(minus for minus, _ in signed[1:]):
        return
    if isinstance(signed[0][1], Sum) and board.are_equal(whole, multiply(size, lost[0])):
        n, k = as_text(size), len(lost)
        board.remark = (
            f"Each of the {n} squared errors has mean {as_text(lost[0])}. The fit follows the "
            f"errors in {k} direction{'s' * (k > 1)}, one for each coefficient that is estimated, "
            f"and each takes away a square with the same mean. That leaves {n} − {k}."
        )


def _why(moment: Term, value: Term, board: Board) -> str:
    theorem = proof_of(Claim(moment, Relation.EQUAL, value), board.facts, board.prover)
    assumptions = describe_all(filter(is_about_chance, theorem.uses if theorem else ()))
    return f"since {listed(assumptions)}" if assumptions else "by the rules for moments"
