"""What is known of a note's matrices when a row is translated."""

from dataclasses import dataclass, field
from typing import NamedTuple

from proofs.claims.matrices import Shape
from proofs.claims.terms import Term, Variable
from proofs.context.names import Name, parse_name
from proofs.syntax.tree import Node

Where = tuple[int, int]  # a relation sign: its statement, and its place in the formula


class Roles(NamedTuple):
    """The letters of y = Xβ + u."""

    outcome: Variable
    design: Variable
    coefficients: Variable
    error: Variable

    @property
    def estimate(self) -> Variable:
        name = parse_name(self.coefficients.name)
        return name._replace(accents=(*name.accents, "hat")).symbol


@dataclass(eq=False)
class Cast:
    is_active: bool = False  # the note uses matrices at all
    is_typed: bool = False  # the shapes are final, and rows are to carry them
    names: set[Name] = field(default_factory=set)  # that may stand for a matrix
    rows: set[Node] = field(default_factory=set)  # of the chains that are about matrices
    shapes: dict[Variable, Shape] = field(default_factory=dict)
    lengths: dict[Term, Term] = field(default_factory=dict)  # sizes that are also written out
    guessed: set[Variable] = field(default_factory=set)  # sizes that the note never states
    others: list[Cast] = field(default_factory=list)  # of chains that stand apart
    roles: Roles | None = None  # in the first model
    models: set[Where] = field(default_factory=set)
    errors: set[Variable] = field(default_factory=set)
    designs: list[Variable] = field(default_factory=list)
    fixed_designs: list[Variable] = field(default_factory=list)
    covariances: set[Variable] = field(default_factory=set)
    diagonal: set[Variable] = field(default_factory=set)
    special: set[Variable] = field(default_factory=set)  # triangular, say: no fact records that
    sure_misfits: set[Where] = field(default_factory=set)


def unbold(name: Name) -> Name:
    return name._replace(accents=tuple(accent for accent in name.accents if accent != "bold"))
