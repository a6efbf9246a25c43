"""How to turn a written name into a term, in one stretch of a note."""

from dataclasses import dataclass, field

from proofs.claims.terms import Term, entry
from proofs.context.names import Name, Written, written
from proofs.context.survey import Survey
from proofs.syntax.tree import Node


@dataclass(eq=False)
class Lexicon:
    survey: Survey
    data: set[Name] = field(default_factory=set)  # families that may be written with no index
    scalars: set[Name] = field(default_factory=set)  # the β₁ of a model is no entry of a family
    regressors: set[str] = field(default_factory=set)  # their letters, in lower case
    squares: set[Name] = field(default_factory=set)  # s, where s² is what has a definition
    functions: dict[Name, tuple[Term, ...]] = field(default_factory=dict)  # with their parameters
    conventions: dict[Name, tuple[Term, ...]] = field(default_factory=dict)
    variance_estimate: tuple[Term, Term, Term] | None = None  # σ², its estimate, their degrees

    @property
    def index(self) -> Term:
        return Name(self.survey.index).symbol

    @property
    def size(self) -> Term:
        return self.survey.size.symbol

    def length(self, family: Name) -> Term:
        """How many entries a family has."""
        seen = self.survey.lengths.get(family, set()) & self.survey.sizes
        return min(seen).symbol if len(seen) == 1 else self.size

    def listed(self, tree: Node | None) -> Term | None:
        """Xᵢ, if the tree is `X_1, …, X_n`."""
        items = [item for item in tree.items if item.kind != "dots"] if tree else []
        names = {
            found.name if (found := written(item)) and found.subscript else None for item in items
        }
        name = names.pop() if len(names) == 1 and tree and len(items) < len(tree.items) else None
        return None if name is None else entry(name.family, self.index)

    def split(self, found: Written) -> tuple[Name, list[Node]]:
        name, indices = self.survey.split(found)
        if len(indices) == 1 and indices[0].kind == "number":
            labelled = name._replace(label=indices[0].text)
            if labelled.stem in self.scalars or labelled in self.conventions:
                return labelled, []
        elif found.subscript and found.subscript.kind == "number" and name.stem not in self.data:
            if found.name.stem in self.data:  # x₀, in a note that writes x with no index
                return found.name, [found.subscript]
        return name, indices
