"""The shapes of a note's letters: those that it states, and those that its formulas need."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import sympy
from sympy import Dummy, Symbol

from proofs.claims.claim import Claim, Relation
from proofs.claims.matrices import NUMBER, Array, Det, Inverse, Shape, Transpose
from proofs.claims.terms import (
    ONE,
    E,
    Term,
    Variable,
    add,
    factors_of,
    is_family,
    multiply,
    sort_key,
    subterms,
    summands_of,
    variable_of,
    variables_in,
)
from proofs.context.lexicon import Lexicon
from proofs.context.links import Link
from proofs.context.matrices.cast import Roles, unbold
from proofs.context.matrices.kinds import Kind, Kinds, is_capital, name_of
from proofs.context.matrices.marks import is_marked, sign_of, transposed
from proofs.context.matrices.prose import Description, variables_of
from proofs.context.matrices.raw import Raised
from proofs.context.matrices.sides import Sides
from proofs.context.matrices.typing import Misfit, Typist
from proofs.context.names import Name, written
from proofs.context.translation import Mode, meanings
from proofs.syntax.tree import Node, Unread

ERRORS = "εϵueUE"


def term_of(node: Node, lexicon: Lexicon) -> Term | None:
    try:
        return meanings(node, lexicon, Mode.GENERAL)[0].term
    except Unread:
        return None


def roles_in(claim: Claim) -> Roles | None:
    """The letters of y = Xβ + … + u, or of yᵢ = xᵢ′β + uᵢ."""
    *terms, error = summands_of(claim.rhs)
    factors = factors_of(terms[0]) if terms and claim.relation is Relation.EQUAL else []
    if len(factors) != 2:
        return None
    design = factors[0].args[0] if isinstance(factors[0], Transpose) else factors[0]
    letters = [variable_of(term) for term in (claim.lhs, design, factors[1], error)]
    if None in letters or any(unbold(name_of(letter)).accents for letter in letters):
        return None
    is_a_fit = name_of(letters[-1]).letter == "e" and name_of(letters[2]).letter == "b"
    return Roles(*letters) if name_of(letters[-1]).letter in ERRORS and not is_a_fit else None


class Inference:
    def __init__(
        self, links: list[Link], said: list[Description], lexicon: Lexicon, guess: Roles | None
    ) -> None:
        """`guess` stands in for the model of a declared setting, if the note writes none."""
        self._lexicon, self._cast, self._said = lexicon, lexicon.matrices, said
        self._sides = Sides()
        self._rows = list(dict.fromkeys(row for link in links for row in (link.left, link.right)))
        self._cast.is_active, self._cast.names = True, set(self._suspects())
        self._cast.rows = {
            tree for link in links if self._is_marked(link) for tree in link.statement.trees
        }
        self._raw = {
            row: replace(row).term for row in self._rows
        }  # a copy, which caches nothing here
        self._terms = [term for term in self._raw.values() if term is not None]
        self._claims = {
            link: Claim(left, link.relation, right)
            for link in links
            if link.relation
            and None not in (left := self._raw[link.left], right := self._raw[link.right])
        }
        self._models = {link: found for link, c in self._claims.items() if (found := roles_in(c))}
        self._guess = guess if all(is_family(m.design) for m in self._models.values()) else None
        self._covariances: list[Term] = []

    @property
    def _roles(self) -> list[Roles]:
        return [*self._models.values(), *filter(None, [self._guess])]

    def _is_marked(self, link: Link) -> bool:
        """Whether a chain is about matrices, apart from the letters of a model for single entries."""
        lexicon = self._lexicon
        own = (
            name
            for name in link.names
            if name.stem not in lexicon.data and name not in lexicon.conventions
        )
        is_named = any(name in self._cast.names and name.letter not in "RFN" for name in own)
        return is_named or any(map(is_marked, link.statement.trees))

    def _suspects(self) -> Iterator[Name]:
        """Enough to tell P(y − μ) from a call, and x′ from a derivative."""
        lexicon, survey = self._lexicon, self._lexicon.survey
        yield from (name_of(v) for one in self._said for v in variables_of(one, lexicon))
        for name in survey.first_seen:
            is_letter = len(name.letter) == 1 and name.letter not in "EDN"
            if "bold" in name.accents or (
                is_letter and name.letter.isupper() and name in survey.standalone
            ):
                yield name
        for node in (node for row in self._rows if row.tree for node in row.tree.walk()):
            base = transposed(node)
            if base and sign_of(node) in survey.transposes:
                names = [lexicon.split(found)[0] for found in filter(None, [written(base)])]
                is_derivative = sign_of(node) == "′" and any(
                    name not in survey.standalone or name.letter in "fghF" for name in names
                )
                yield from () if is_derivative else names
        yield from (
            name for name in survey.first_seen if name.stem in lexicon.data and not name.is_mean
        )
        yield from (
            Name(letter) for letter in "ED" if any(row.text.strip() == letter for row in self._rows)
        )

    def run(self) -> None:
        kinds = self._kinds()
        shapes = self._cast.shapes = {
            v: self._unknown_shape(v, kinds) for v in sorted(kinds.of, key=sort_key)
        }
        self._models = {link: m for link, m in self._models.items() if m.design in shapes}
        self._sides.apart += [tuple(shapes[v]) for v in self._designs() if v in shapes]
        self._take_stated_shapes()
        for roles in self._roles:
            mean = multiply(roles.design, roles.coefficients)
            if not is_family(roles.design) and roles.estimate in shapes:
                self._attempt(Claim(roles.outcome, Relation.EQUAL, add(mean, roles.error)))
                self._attempt(Claim(roles.estimate, Relation.EQUAL, roles.coefficients))
        firm = [*self._models, *self._definitions()]
        for link in firm:
            self._attempt(self._claims[link])
        base = self._sides.copy()
        for link in (link for link in self._claims if link not in firm):
            if not self._attempt(self._claims[link]) and _surely_misfits(
                self._claims[link], shapes, base
            ):
                self._cast.sure_misfits.add((link.at, link.sign.start))
        for term in self._terms:
            self._attempt(Claim(term, Relation.INDEPENDENT, ONE))
        self._tie_to_entries()
        self._guess_from_densities()
        self._name_the_rest()
        self._note_the_roles()

    def _kinds(self) -> Kinds:
        lexicon, survey = self._lexicon, self._lexicon.survey
        stated: dict[Variable, Kind] = {}
        for one in self._said:
            is_vector = "vector" in one.qualities or [side.text for side in one.sides[1:]] == ["1"]
            is_row = [side.text for side in one.sides[:1]] == ["1"]
            for variable in variables_of(one, lexicon):
                kind = Kind.ROW if is_row else Kind.COLUMN if is_vector else Kind.MATRIX
                stated.setdefault(variable, kind)
        counters = {*survey.sizes, *map(Name, survey.indices), *lexicon.scalars}
        numbers = {name.symbol for name in counters} | {name.family for name in lexicon.data}
        rows = self._terms
        for roles in self._roles:
            is_design = is_capital(roles.design) and not is_family(roles.design)
            is_alone = roles.design in stated or not is_capital(roles.outcome) or survey.transposes
            if (
                is_design and is_alone and name_of(roles.design) not in lexicon.data
            ) or roles is self._guess:
                stated.setdefault(roles.design, Kind.MATRIX)
                for vector in (
                    (*roles, roles.estimate) if not is_capital(roles.coefficients) else ()
                ):
                    stated.setdefault(vector, Kind.COLUMN)
        for left, right in (
            pair for row in rows for t in subterms(row) if t.is_Mul for pair in pairwise(t.args)
        ):
            is_indexed_row = left.is_Indexed and "bold" in name_of(left.base).accents
            if is_indexed_row and right.is_Symbol and name_of(right).letter == "β":
                stated.setdefault(left.base, Kind.ROW)  # xᵢβ
        kinds = Kinds(stated, numbers, rows)
        kinds.spread(
            (c.lhs, c.rhs) for c in self._claims.values() if c.relation is not Relation.INDEPENDENT
        )
        return kinds

    def _unknown_shape(self, variable: Variable, kinds: Kinds) -> Shape:
        shape = Shape(*(Dummy() if is_long else ONE for is_long in kinds.of[variable].value))
        if variable in kinds.certain:
            self._sides.apart.append((shape.columns if shape.rows == ONE else shape.rows, ONE))
        return shape

    def _designs(self) -> Iterator[Variable]:
        """Matrices that are not square: that of a model, and the X of (X′X)⁻¹."""
        yield from (roles.design for roles in self._roles if not is_family(roles.design))
        for term in (part for row in self._terms for part in subterms(row)):
            first, *rest = factors_of(term.args[0]) if isinstance(term, Raised) else [term]
            if rest and first == Transpose(rest[-1]) and rest[-1].is_Symbol:
                yield rest[-1]

    def _take_stated_shapes(self) -> None:
        designs = [roles.design for roles in self._roles]
        for one in self._said:
            lengths = [term_of(side, self._lexicon) for side in one.sides]
            for variable in variables_of(one, self._lexicon) if one.names else designs[:1]:
                shape = self._cast.shapes[variable]
                if lengths and None not in lengths:
                    self._sides.join_shapes(shape, Shape(*[*lengths, ONE][:2]))
                if one.qualities - {"vector", "random"}:
                    self._sides.join(*shape)

    def _definitions(self) -> Iterator[Link]:
        """The first formula for each name."""
        seen: set[Variable] = set()
        for link, claim in self._claims.items():
            variable = variable_of(claim.lhs)
            if variable in self._cast.shapes and variable not in seen and link not in self._models:
                seen.add(variable)
                yield link

    def _attempt(self, claim: Claim) -> bool:
        """Keep all that the claim says of the shapes, or nothing."""
        sides = self._sides.copy()
        try:
            self._covariances += _fit(claim, self._cast.shapes, sides).covariances
        except Unread:
            return False
        self._sides = sides
        return True

    def _tie_to_entries(self) -> None:
        """A vector is as long as its entries run, and a design has a row for each observation."""
        survey, shapes = self._lexicon.survey, self._cast.shapes
        for variable, shape in shapes.items():
            name = unbold(name_of(variable))
            is_column = self._sides.find(shape.columns) == ONE and not is_family(variable)
            if (
                is_column
                and name.family not in shapes
                and (survey.lengths.get(name) or name in self._lexicon.data)
            ):
                self._sides.join(shape.rows, self._lexicon.length(name))
        for design in (v for v in self._designs() if v in shapes and not is_family(v)):
            rows = self._sides.find(shapes[design].rows)
            if isinstance(rows, Dummy):
                self._sides.join(rows, self._lexicon.size)
            elif rows.is_Symbol and not any(survey.ranges.values()):
                survey.size = name_of(rows)  # the longest side in the evaluator's worlds

    def _guess_from_densities(self) -> None:
        """The n of (2π)ⁿ|Σ| is the size of Σ, if the note has no other use for n."""
        shapes, survey = self._cast.shapes, self._lexicon.survey
        taken = {self._sides.find(side) for shape in shapes.values() for side in shape}
        taken |= {Name(limit.text).symbol for limits in survey.ranges.values() for limit in limits}
        for term in self._terms:
            parts = list(subterms(term))
            powers = (part.exp for part in parts if part.is_Pow and part.base.has(sympy.pi))
            letters = frozenset().union(*map(variables_in, powers))
            inside = (variables_in(part) for part in parts if isinstance(part, sympy.Abs | Det))
            sizes = {
                self._sides.find(shapes[v].rows) for found in inside for v in found if v in shapes
            }
            if (
                len(letters) == len(sizes) == 1
                and letters.isdisjoint(taken)
                and self._sides.join(*letters, *sizes)
            ):
                taken |= letters
                self._cast.guessed |= letters

    def _name_the_rest(self) -> None:
        shapes = self._cast.shapes
        for variable in sorted(shapes, key=lambda v: (not is_capital(v), len(v.name))):
            for word, side in zip(("rows", "cols"), shapes[variable], strict=True):
                if isinstance(length := self._sides.find(side), Dummy):
                    self._sides.equal[length] = Symbol(rf"\mathrm{{{word}}}({variable.name})")
                    self._cast.guessed.add(self._sides.equal[length])
        found = {variable: self._sides.of(shape) for variable, shape in shapes.items()}
        self._cast.shapes = {
            variable: shape for variable, shape in found.items() if shape != NUMBER
        }
        self._cast.lengths = {
            old: self._sides.find(old) for old in self._sides.equal if not isinstance(old, Dummy)
        }
        self._cast.names = set(map(name_of, self._cast.shapes))
        self._cast.is_typed = True

    def _note_the_roles(self) -> None:
        cast = self._cast
        cast.models = {(link.at, link.sign.start) for link in self._models}
        cast.errors = {roles.error for roles in self._roles}
        is_whole = (
            r for r in self._roles if cast.shapes.keys() >= set(r) and not is_family(r.design)
        )
        cast.roles = next((r for r in is_whole if cast.shapes[r.outcome].columns == ONE), None)
        for term in (f for covariance in self._covariances for f in _matrices_in(covariance)):
            cast.covariances.add(variable_of(term.args[0]))
        designs = dict.fromkeys([*self._designs(), *(roles.design for roles in self._roles)])
        means = (part for term in self._terms for part in subterms(term) if isinstance(part, E))
        averaged = [{v.name.lower() for v in variables_in(m) if v.name not in "ij"} for m in means]
        cast.fixed_designs = [
            v for v in designs if v in cast.shapes and {v.name.lower()} not in averaged
        ]


def _matrices_in(covariance: Term) -> list[Term]:
    """V, in σ²V or in (τV)⁻¹."""
    if isinstance(covariance, Inverse):
        return _matrices_in(*covariance.args)
    if covariance.is_Mul:
        return [found for factor in covariance.args for found in _matrices_in(factor)]
    return [covariance] if isinstance(covariance, Array) else []


def _fit(claim: Claim, shapes: dict[Variable, Shape], sides: Sides) -> Typist:
    typist = Typist(shapes, sides)
    typist.fitted(Claim(typist.typed(claim.lhs), claim.relation, typist.typed(claim.rhs)))
    return typist


def _surely_misfits(claim: Claim, shapes: dict[Variable, Shape], base: Sides) -> bool:
    """Whether it fails even by the stated shapes and the definitions alone."""
    try:
        with suppress(RecursionError):
            _fit(claim, shapes, base.copy())
    except Unread as error:
        return isinstance(error, Misfit) and not error.may_be_a_custom
    return False
