"""How to turn a written name into a term, in one stretch of a note."""

from dataclasses import dataclass, field

from proofs.claims.setting import Convention
from proofs.claims.terms import Term, entry
from proofs.context.matrices.cast import Cast
from proofs.context.names import Name, Written, written
from proofs.context.survey import Survey
from proofs.syntax.tree import Node


@dataclass(eq=False)
class Lexicon:
    survey: Survey
    data: set[Name] = field(default_factory=set)  # families that may be written with no index
    scalars: set[Name] = field(default_factory=set)  # the β₁ of a model is no entry of a family
    real: set[Name] = field(default_factory=set)  # declared so: never guessed to be vectors
    regressors: set[str] = field(default_factory=set)  # their letters, in lower case
    other_case: dict[str, str] = field(default_factory=dict)  # y for Y, where the author mixes them
    squares: set[Name] = field(default_factory=set)  # s, where s² is what has a definition
    parameters: set[Name] = field(default_factory=set)  # those that name a stated moment
    functions: dict[Name, tuple[Term, ...]] = field(default_factory=dict)  # with their arguments
    conventions: dict[Name, Convention] = field(default_factory=dict)
    matrices: Cast = field(default_factory=Cast)
    variance_estimate: tuple[Term, Term, Term] | None = None  # σ², its estimate, their degrees

    @property
    def index(self) -> Term:
        return Name(self.survey.index).symbol

    @property
    def size(self) -> Term:
        return self.survey.size.symbol

    def reserve(self, name: Name, as_square: bool) -> None:
        """The note defines this name, so no custom applies to it."""
        self.drop_custom(name)
        self.parameters.add(name)
        if as_square:
            self.squares.add(name)

    def drop_custom(self, name: Name) -> None:
        self.conventions.pop(name, None)
        self.conventions.pop(name.squared, None)

    def is_square(self, name: Name) -> bool:
        return not name.mark and (name in self.squares or name.squared in self.conventions)

    def length(self, family: Name) -> Term:
        """How many entries a family has."""
        seen = self.survey.lengths.get(family, set()) & self.survey.sizes
        return min(seen).symbol if len(seen) == 1 else self.size

    def listed(self, tree: Node | None) -> Term | None:
        """Xᵢ, if the tree is `X_1, …, X_n`."""
        if tree is None or not any(item.kind == "dots" for item in tree.items):
            return None
        items = [written(item) for item in tree.items if item.kind != "dots"]
        names = {found.name if found and found.subscript else None for found in items}
        name = names.pop() if len(names) == 1 else None
        return None if name is None else entry(name.family, self.index)

    def split(self, found: Written) -> tuple[Name, list[Node]]:
        """A written name, as the name proper and its indices."""
        name, indices = self.survey.split(found)
        if name.letter in self.other_case and not name.label:
            found = found._replace(name=found.name._replace(letter=self.other_case[name.letter]))
            name = name._replace(letter=found.name.letter)
        if found.subscript is None or found.subscript.kind != "number":
            return name, indices
        labelled = found.name._replace(label=found.subscript.text)
        if labelled.stem in self.scalars | self.data or labelled in self.conventions:
            return labelled, []
        return (found.name, [found.subscript]) if found.name.stem in self.data else (name, indices)
