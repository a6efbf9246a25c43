"""An assumed equation with a free index holds for every value of it, also under a sum sign.

So Σᵢ wᵢⱼαᵢ = 0 for all j gives Σⱼ Σᵢ wᵢⱼαᵢ cⱼ = 0. Only one free index is matched.
"""

from proofs.kernel import sums
from proofs.kernel.atoms import SUM
from proofs.kernel.ratio import Atom, Index, Ratio


def solved_inside(ratio: Ratio, known: Atom, value: Ratio, free: str) -> Ratio:
    """The ratio, with the value in the place of the known sum at any value of its free index."""

    def rewritten(atom: Atom) -> Ratio | None:
        if atom.kind != SUM or len(atom.label) <= len(known.label):
            return None
        body, bound = sums.opened(atom, known.indices | value.indices)
        for outer in bound:
            inner = sums.closed(body, [pair for pair in bound if pair != outer])
            there = {free: Index(outer[0])}
            moved = sums.rename(Ratio.of(known), there)
            for own in inner.atoms & moved.atoms if moved == Ratio.of(*moved.atoms) else ():
                return sums.closed(inner.replaced({own: sums.rename(value, there)}.get), [outer])
        return None

    return ratio.replaced(rewritten)
