"""Where a lesson is written, with the tools that every kind of lesson needs."""

from dataclasses import dataclass, field

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Constraint, Definition
from proofs.claims.knowledge import Facts
from proofs.claims.printing import as_text
from proofs.claims.terms import Term
from proofs.diagnose.search import proof_of
from proofs.diagnose.tidy import tidy
from proofs.kernel import Prover
from proofs.kernel.ratio import Ratio

LONGEST_LINE = 170  # characters; a longer one teaches nothing


@dataclass(frozen=True)
class Line:
    claim: Claim
    reason: str


@dataclass
class Board:
    facts: Facts
    prover: Prover
    lines: list[Line] = field(default_factory=list)
    remark: str = ""

    def write(self, lhs: Term, relation: str, rhs: Term, reason: str) -> None:
        self.lines.append(Line(Claim(lhs, Relation(relation), rhs), reason))

    def chain(self, start: Term, *rows: tuple[Term, str]) -> None:
        """Rows that say nothing new, or are too long to follow, are left out."""
        seen = {as_text(start)}
        for term, reason in rows:
            if (text := as_text(term)) not in seen and len(text) < LONGEST_LINE:
                self.write(start, "=", term, reason)
                start = term
                seen.add(text)

    def holds(self, claim: Claim, view: Facts | None = None) -> bool:
        return proof_of(claim, view or self.facts, self.prover) is not None

    def are_equal(self, lhs: Term, rhs: Term) -> bool:
        return self.holds(Claim(lhs, Relation.EQUAL, rhs))

    def form(self, term: Term, view: Facts | None = None) -> Ratio:
        return self.prover.normal_form(term, view or self.facts).cancelled()

    def tidy(self, term: Term, view: Facts | None = None) -> Term:
        return tidy(term, view or self.facts, self.prover)

    @property
    def folded(self) -> Facts:
        """The facts with no name unfolded, and no constraint put in."""
        return self.facts.without(*self.facts.of_type(Definition), *self.facts.of_type(Constraint))

    @property
    def models(self) -> list[Definition]:
        return [d for d in self.facts.of_type(Definition) if d.held and d.head.is_Indexed]
