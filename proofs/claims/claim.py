"""One relation between two terms."""

from dataclasses import dataclass
from enum import StrEnum

from proofs.claims.terms import Term, Variable, contains, subterms, variables_in


class Relation(StrEnum):
    EQUAL = "="
    UNEQUAL = "≠"
    LESS = "<"
    AT_MOST = "≤"
    GREATER = ">"
    AT_LEAST = "≥"
    FOLLOWS = "~"
    INDEPENDENT = "⊥"
    ABOUT = "≈"
    PROPORTIONAL = "∝"


SYMPY_RELATIONS = dict(
    zip(("==", "!=", "<", "<=", ">", ">="), map(Relation, "=≠<≤>≥"), strict=True)
)
ORDERS = (Relation.LESS, Relation.AT_MOST, Relation.GREATER, Relation.AT_LEAST)


@dataclass(frozen=True)
class Claim:
    lhs: Term
    relation: Relation
    rhs: Term

    @property
    def variables(self) -> frozenset[Variable]:
        return variables_in(self.lhs) | variables_in(self.rhs)

    def holds_a(self, kinds: type | tuple[type, ...]) -> bool:
        """Whether either side has a term of this kind in it."""
        return contains(self.lhs, kinds) or contains(self.rhs, kinds)

    def terms_of(self, kinds: type | tuple[type, ...]) -> list[Term]:
        """The terms of this kind in both sides, each once."""
        sides = (side for side in (self.lhs, self.rhs) if contains(side, kinds))
        return list(
            dict.fromkeys(t for side in sides for t in subterms(side) if isinstance(t, kinds))
        )

    @property
    def is_strict(self) -> bool:
        return self.relation in (Relation.LESS, Relation.GREATER)

    @property
    def small_and_large(self) -> tuple[Term, Term]:
        """The sides of an inequality, the one said to be smaller first."""
        ascending = self.relation in (Relation.LESS, Relation.AT_MOST)
        return (self.lhs, self.rhs) if ascending else (self.rhs, self.lhs)
