"""The mean over one named letter, under a law of which nothing is known.

Decides linearity: whatever does not hold the letter moves out, and the mean of 1 is 1. The mean of
any other term is an atom.
"""

from typing import TYPE_CHECKING

from sympy import Function

from proofs.claims.terms import Term, outermost_limit
from proofs.kernel import atoms
from proofs.kernel.ledger import Undecided
from proofs.kernel.ratio import UNIT, Atom, Ratio, add_all

if TYPE_CHECKING:
    from proofs.kernel.normal_form import Normaliser


_MEAN = Function("mean")


def mean_over_a_letter(term: Term, normaliser: Normaliser) -> Ratio:
    body, letter, law, _ = outermost_limit(term)
    if normaliser.ledger.definition(letter):
        raise Undecided(f"{letter.name} is both averaged over and a defined name")

    def varies(atom: Atom) -> bool:  # the entries xᵢ vary with x
        return any(variable.name == letter.name for variable in atom.variables)

    under = atoms.entry(letter), normaliser.of(law)
    return add_all(
        outer if inner == UNIT else outer * atoms.function("mean", _MEAN, (*under, inner))
        for inner, outer in normaliser.of(body).split(varies)
    )
