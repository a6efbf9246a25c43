"""Proportionality: the ratio of the sides is free of the letters that vary.

Between logarithms, authors also write ∝ for sides that differ by an added constant.
"""

from proofs.claims.facts import Varying
from proofs.claims.terms import Variable
from proofs.kernel.ledger import Undecided
from proofs.kernel.normal_form import Normaliser
from proofs.kernel.powers import LOG, reduced, settled
from proofs.kernel.ratio import Ratio


def check_proportional(left: Ratio, right: Ratio, normaliser: Normaliser) -> None:
    fact = normaliser.ledger.ask(Varying.SLOT)
    if not isinstance(fact, Varying):
        raise Undecided("the note does not say in which letters the sides are proportional")
    if not (left and right):
        raise Undecided("a side is always zero")
    constants = [settled(reduced(left / right))]
    if any(atom.kind == LOG for atom in left.atoms | right.atoms):
        constants.append(settled(left - right))
    for letters in fact.options:
        varies = not _is_free(left, letters) or not _is_free(right, letters)
        if varies and any(_is_free(constant, letters) for constant in constants):
            return
    raise Undecided("the ratio of the sides is not shown to be constant")


def _is_free(value: Ratio, letters: tuple[Variable, ...]) -> bool:
    """A moment hides the letters of its law, so it is never known to be free of one."""
    return all(
        atom.variables.isdisjoint(letters) and all(_is_free(a, letters) for a in atom.arguments)
        for atom in value.atoms
    )
