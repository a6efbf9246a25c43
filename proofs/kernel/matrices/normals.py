"""How far a term that holds matrices is a polynomial in its random variables."""

from typing import TYPE_CHECKING

from proofs.kernel.atoms import ENTRY, SUM
from proofs.kernel.ledger import Undecided
from proofs.kernel.matrices.letters import GRID, NAMED, TRACE, WORD
from proofs.kernel.ratio import Atom, Ratio

if TYPE_CHECKING:
    from proofs.kernel.moments import Moments

_MULTILINEAR = (SUM, GRID, NAMED, TRACE, WORD)  # in their arguments


def degree(ratio: Ratio, moments: Moments) -> int:
    degrees = [0]
    for term, _ in moments.split(ratio):
        if term.bottom:
            raise Undecided("it is not a polynomial in the normal variables")
        degrees += [sum(_of_atom(atom, moments) for atom in monomial) for monomial in term.top]
    return max(degrees)


def _of_atom(atom: Atom, moments: Moments) -> int:
    if atom.kind == ENTRY:
        return 1
    if atom.kind not in _MULTILINEAR or (atom.kind == NAMED and atom.label.halves != 2):
        raise Undecided("it is not a polynomial in the normal variables")
    return sum(degree(argument, moments) for argument in atom.arguments)
