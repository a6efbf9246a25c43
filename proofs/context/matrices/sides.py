"""The lengths of the sides of matrices, and which of them must be equal."""

from dataclasses import dataclass, field

from sympy import Dummy

from proofs.claims.matrices import Partition, Shape, blocks_of, partition
from proofs.claims.terms import ONE, Term


@dataclass
class Sides:
    """A `Dummy` is a length that is still unknown. A letter of the note is no other letter."""

    equal: dict[Term, Term] = field(default_factory=dict)
    apart: list[tuple[Term, Term]] = field(default_factory=list)

    def copy(self) -> Sides:
        return Sides(dict(self.equal), self.apart)

    def find(self, length: Term) -> Term:
        while length in self.equal:
            length = self.equal[length]
        if isinstance(length, Partition):
            return partition(list(map(self.find, length.args)))
        return length

    def of(self, shape: Shape) -> Shape:
        return Shape(*map(self.find, shape))

    def join(self, first: Term, second: Term) -> bool:
        """Make two lengths equal, if they can be."""
        loose, firm = sorted((self.find(first), self.find(second)), key=_firmness)
        if loose == firm:
            return True
        if parts := blocks_of(loose):
            others = blocks_of(firm)
            return len(parts) == len(others) and all(map(self.join, parts, others))
        is_free = isinstance(loose, Dummy) or (not loose.is_Integer and blocks_of(firm))
        if not is_free or firm.has(loose):
            return False
        self.equal[loose] = firm
        if any(self.find(a) == self.find(b) for a, b in self.apart):
            del self.equal[loose]
            return False
        return True

    def join_shapes(self, first: Shape, second: Shape) -> bool:
        return all(map(self.join, first, second))


def _firmness(length: Term) -> int:
    return (
        0
        if isinstance(length, Dummy)
        else 2 + (length == ONE)
        if length == ONE or blocks_of(length)
        else 1
    )
