"""The lines between the two sides of a proved step. Each is proved before it is shown."""

from contextlib import suppress
from dataclasses import dataclass

from proofs.claims.claim import ORDERS, Claim, Relation
from proofs.claims.knowledge import Facts
from proofs.claims.printing import as_text
from proofs.claims.terms import MOMENTS, Probability, sort_key
from proofs.diagnose.lessons import algebra, laws, moments
from proofs.diagnose.lessons.board import LONGEST_LINE, Board, Line
from proofs.diagnose.tidy import with_means
from proofs.kernel import Prover, Undecided

__all__ = ["Lesson", "Line", "lesson"]


@dataclass(frozen=True)
class Lesson:
    lines: tuple[Line, ...] = ()
    remark: str = ""


def lesson(claim: Claim, facts: Facts, prover: Prover) -> Lesson:
    board = Board(with_means(facts, sorted(facts.reach(claim.variables), key=sort_key)), prover)
    with suppress(Undecided):  # what was written so far still stands
        _teach(claim, board)
    shown = {as_text(line.claim): line for line in board.lines}
    short = (line for text, line in shown.items() if len(text) < 2 * LONGEST_LINE)
    return Lesson(tuple(line for line in short if board.holds(line.claim)), board.remark)


def _teach(claim: Claim, board: Board) -> None:
    if claim.relation in ORDERS:
        algebra.inequality(claim, board)
    elif claim.relation is Relation.FOLLOWS:
        laws.law(claim, board)
    elif claim.relation is Relation.INDEPENDENT:
        laws.independence(claim, board)
    elif isinstance(claim.lhs, Probability):
        laws.coverage(claim, board)
    elif claim.holds_a(MOMENTS):
        moments.equality(claim, board)
    else:
        algebra.equality(claim, board)
