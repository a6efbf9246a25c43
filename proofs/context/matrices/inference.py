"""The shapes of some letters: those that are stated, and those that their formulas need."""

from collections.abc import Iterable, Iterator

import sympy
from sympy import Dummy, Symbol

from proofs.claims.claim import Claim, Relation
from proofs.claims.matrices import NUMBER, Array, Det, Inverse, Shape, Transpose
from proofs.claims.terms import (
    ONE,
    Term,
    Variable,
    factors_of,
    sort_key,
    subterms,
    variable_of,
    variables_in,
)
from proofs.context.matrices.cast import Cast
from proofs.context.matrices.kinds import Kinds, is_capital, name_of
from proofs.context.matrices.raw import Raised
from proofs.context.matrices.sides import Sides
from proofs.context.matrices.typing import Typist
from proofs.syntax.tree import Unread


def designs_in(terms: Iterable[Term]) -> Iterator[Variable]:
    """The X of (X′X)⁻¹, which no author means to be square."""
    for term in (part for row in terms for part in subterms(row) if isinstance(part, Raised)):
        first, *rest = factors_of(term.args[0])
        if rest and first == Transpose(rest[-1]) and rest[-1].is_Symbol:
            yield rest[-1]


class Inference:
    """Every length starts unknown, and each formula that fits makes some of them equal."""

    def __init__(self, kinds: Kinds, oblong: Iterable[Variable]) -> None:
        self.shapes = {
            variable: Shape(*(Dummy() if is_long else ONE for is_long in kinds.of[variable].value))
            for variable in sorted(kinds.of, key=sort_key)
        }
        longest = (self.shapes[variable] for variable in kinds.certain)
        apart = [(shape.columns if shape.rows == ONE else shape.rows, ONE) for shape in longest]
        apart += [(shape.rows, shape.columns) for v, shape in self.shapes.items() if v in oblong]
        self.sides = Sides(apart=apart)
        self._covariances: list[Term] = []
        self._guessed: set[Variable] = set()

    def attempt(self, claim: Claim) -> bool:
        """Keep all that the claim says of the shapes, or nothing."""
        sides = self.sides.copy()
        try:
            self._covariances += self.fit(claim, sides).covariances
        except Unread:
            return False
        self.sides = sides
        return True

    def attempt_alone(self, term: Term) -> bool:
        return self.attempt(Claim(term, Relation.INDEPENDENT, ONE))

    def fit(self, claim: Claim, sides: Sides) -> Typist:
        typist = Typist(self.shapes, sides)
        typist.fitted(Claim(typist.typed(claim.lhs), claim.relation, typist.typed(claim.rhs)))
        return typist

    def guess_from_densities(self, terms: Iterable[Term], counts: set[Variable]) -> None:
        """The n of (2π)ⁿ|Σ| is the size of Σ, if n is no other size and none of these counts."""
        shapes, sides = self.shapes, self.sides
        taken = counts | {sides.find(side) for shape in shapes.values() for side in shape}
        for parts in (list(subterms(term)) for term in terms):
            powers = (part.exp for part in parts if part.is_Pow and part.base.has(sympy.pi))
            letters = frozenset().union(*map(variables_in, powers))
            inside = (variables_in(part) for part in parts if isinstance(part, sympy.Abs | Det))
            sizes = {sides.find(shapes[v].rows) for found in inside for v in found if v in shapes}
            if (
                len(letters) == len(sizes) == 1
                and not letters & taken
                and sides.join(*letters, *sizes)
            ):
                taken |= letters
                self._guessed |= letters

    def finish(self, cast: Cast) -> None:
        """Give each length that is still unknown a name, and put the shapes in the cast."""
        sides = self.sides
        for variable in sorted(self.shapes, key=lambda v: (not is_capital(v), len(v.name))):
            for word, side in zip(("rows", "cols"), self.shapes[variable], strict=True):
                if isinstance(length := sides.find(side), Dummy):
                    sides.equal[length] = Symbol(rf"\mathrm{{{word}}}({variable.name})")
                    self._guessed.add(sides.equal[length])
        found = {variable: sides.of(shape) for variable, shape in self.shapes.items()}
        cast.shapes = {variable: shape for variable, shape in found.items() if shape != NUMBER}
        cast.lengths = {old: sides.find(old) for old in sides.equal if not isinstance(old, Dummy)}
        cast.names, cast.guessed = set(map(name_of, cast.shapes)), self._guessed
        cast.covariances = {v for term in self._covariances for v in _matrices_in(term)}
        cast.is_active = cast.is_typed = True


def _matrices_in(covariance: Term) -> list[Variable]:
    """V, in σ²V or in (τV)⁻¹."""
    if isinstance(covariance, Inverse) or covariance.is_Mul:
        return [found for part in covariance.args for found in _matrices_in(part)]
    return [variable_of(covariance.args[0])] if isinstance(covariance, Array) else []
