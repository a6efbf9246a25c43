"""A statistical setting: its symbols, definitions and assumptions, and chains of results."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import pairwise
from typing import cast

import sympy
from sympy import Symbol

from proofs.claims.claim import SYMPY_RELATIONS, Claim, Relation
from proofs.claims.facts import Definition, Fact, Is, Moment, Property, assuming
from proofs.claims.knowledge import Facts
from proofs.claims.matrices import (
    Array,
    MatrixEquation,
    VectorMoment,
    is_about_matrices,
    is_matrix,
    shape_of,
    zeros_like,
)
from proofs.claims.terms import (
    ONE,
    Term,
    Variable,
    average,
    entry,
    family,
    subscripts_in,
    summation,
    variable_of,
)


def as_written() -> AbstractContextManager[None]:
    """Inside this block SymPy leaves arithmetic alone, so each row of a chain stays as typed."""
    return cast(AbstractContextManager[None], sympy.evaluate(False))


@dataclass(frozen=True)
class Result:
    """A named chain of claims. Its statement joins the first row to the last."""

    name: str
    title: str
    steps: tuple[Claim, ...]
    setting: Setting
    given: tuple[Fact, ...] = ()  # facts for this result alone

    @property
    def statement(self) -> Claim:
        relations = {step.relation for step in self.steps} - {Relation.EQUAL}
        strictest = min(relations, key=lambda r: r not in "<>", default=Relation.EQUAL)
        return Claim(self.steps[0].lhs, strictest, self.steps[-1].rhs)

    @property
    def closed_form(self) -> Term:
        return self.steps[-1].rhs

    @property
    def facts(self) -> Facts:
        return self.setting.facts.plus(self.given)


@dataclass(frozen=True)
class Convention:
    """What a customary name means when a note uses it and never defines it."""

    names: tuple[str, ...]
    meanings: tuple[Term, ...]  # the ordinary readings, commonest first
    rare: tuple[Term, ...] = ()  # a step that needs one of these is loose


class Setting:
    """Build a setting by calling its methods. Names are LaTeX, as a note would write them."""

    def __init__(self, name: str, size: str = "n", index: str = "i") -> None:
        self.name = name
        self.n, self.i = Symbol(size), Symbol(index)
        self.meanings: list[Fact] = [
            Property(Is.SAMPLE_SIZE, (self.n,)),
            Property(Is.FIXED, (self.i,)),
        ]
        self.assumptions: list[Fact] = []
        self.conventions: list[Convention] = []
        self.estimates: dict[Variable, Term] = {}  # of each parameter
        self.model_equation: Definition | None = None
        self.variance_estimate: tuple[Term, Term, Term] | None = None
        self._facts = Facts()

    @property
    def facts(self) -> Facts:
        everything = (*self.meanings, *self.assumptions)
        if not self._facts.members.issuperset(everything):
            self._facts = Facts(everything)
        return self._facts

    @property
    def has_matrices(self) -> bool:
        return self.model_equation is not None and is_matrix(self.model_equation.body)

    def size(self, name: str) -> Term:
        """A whole number, at least 1, such as the number of regressors."""
        self.meanings.append(Property(Is.SIZE, (Symbol(name),)))
        return Symbol(name)

    def matrix(self, name: str, rows: Term, columns: Term = ONE) -> Term:
        """A fixed matrix, or a fixed column. Multiply matrices with `dot`."""
        return Array(self.parameter(name), rows, columns)

    def random_vector(self, name: str, mean: Term, covariance: Term) -> Term:
        vector = Array(Symbol(name), shape_of(covariance).rows, ONE)
        mean = zeros_like(vector) if mean == 0 else mean
        self.assumptions += [
            VectorMoment(vector, 1, mean),
            VectorMoment(vector, 2, covariance, True),
        ]
        return vector

    def parameter(self, name: str, positive: bool = False) -> Term:
        """An unknown constant."""
        symbol = Symbol(name)
        self.meanings.append(Property(Is.FIXED, (symbol,)))
        if positive:
            self.meanings.append(Property(Is.POSITIVE, (symbol,)))
        return symbol

    def fixed(self, name: str) -> Variable:
        """One fixed number for each observation. Write `x[i]` for an entry."""
        self.assume(Is.FIXED, family(name))
        return family(name)

    def random(self, name: str, mean: Term | None = None, variance: Term | None = None) -> Variable:
        """One random variable for each observation. Nothing is assumed beyond what is given."""
        base = family(name)
        for value, variables in ((mean, (base,)), (variance, (base, base))):
            if value is not None:
                self.assumptions.append(
                    Moment(variables, self.i, _term(value), len(variables) == 2)
                )
        return base

    def assume_moment(self, base: Variable, order: int, value: Term) -> None:
        """Assume the mean of a power of a random family."""
        self.assumptions.append(Moment((base,) * order, self.i, _term(value)))

    def assume(self, kind: Is, *subjects: Term, text: str = "") -> None:
        """Assume a property of some variables, such as `Is.UNCORRELATED`."""
        self.assumptions.append(Property(kind, tuple(map(_letter, subjects)), text))

    def define(self, name: str, body: Term, text: str = "") -> Variable:
        """Name a term. If the index is free in it, the name is a family."""
        return _named(self._definition(name, _term(body), text, held=False))

    def model(self, name: str, body: Term) -> Variable:
        """The model equation. A note is bound to the setting by its shape."""
        self.model_equation = self._definition(name, body, "", held=True)
        return _named(self.model_equation)

    def estimator(self, parameter: Term, body: Term, text: str = "") -> Term:
        """The parameter with a hat. In a derivative it is a variable, and is not unfolded."""
        parameter = _letter(parameter)
        definition = self._definition(rf"\hat{{{parameter.name}}}", body, text, held=True)
        self.estimates[parameter] = definition.head
        return _named(definition)

    def estimate_variance(self, variance: Term, estimate: Term, degrees: Term) -> None:
        """Give standard errors and bare t quantiles their meaning."""
        self.variance_estimate = variance, estimate, degrees

    def convention(self, names: str, *meanings: Term, rare: Iterable[Term] = ()) -> None:
        """Customary names, parted by spaces, with their ordinary readings."""
        self.conventions.append(Convention(tuple(names.split()), meanings, tuple(rare)))

    def mean(self, base: Variable) -> Term:
        """The sample mean of a family: its name under a bar."""
        definition = mean_definition(Symbol(rf"\bar{{{base.name}}}"), base, self.i, self.n)
        if not self.facts.definition(definition.head):
            self.meanings.append(definition)
        return definition.head

    def sum(self, body: Term, index: Term | None = None) -> Term:
        """The sum over the sample."""
        return summation(_term(body), self.i if index is None else index, ONE, self.n)

    def result(
        self,
        name: str,
        title: str,
        *rows: Term | str,
        fixed: Iterable[Variable] = (),
        given: Iterable[Term] = (),
    ) -> Result:
        """A chain of rows, each equal to the next unless a sign such as "≤" stands between them.

        `fixed` and `given` add constants and SymPy relations, for this result alone.
        """
        terms, relations = [_term(rows[0])], []
        for before, row in pairwise(rows):
            if not isinstance(row, str):
                relations.append(Relation(before if isinstance(before, str) else "="))
                terms.append(_term(row))
        if not relations or isinstance(rows[-1], str):
            raise ValueError(f"the chain of {name} needs a term on both sides of each sign")
        pairs = zip(pairwise(terms), relations, strict=True)
        steps = tuple(
            Claim(lhs, relation, zeros_like(lhs) if rhs == 0 else rhs)
            for (lhs, rhs), relation in pairs
        )
        own: list[Fact] = [Property(Is.FIXED, (_letter(variable),)) for variable in fixed]
        own += map(_assumed, given)
        return Result(name, title, steps, self, tuple(own))

    def _definition(self, name: str, body: Term, text: str, held: bool) -> Definition:
        head = entry(family(name), self.i) if self.i in subscripts_in(body) else Symbol(name)
        if self.facts.definition(variable_of(head)):
            raise ValueError(f"{name} is already defined in {self.name}")
        definition = Definition(head, body, held, text)
        self.meanings.append(definition)
        return definition


def _letter(term: Term) -> Variable:
    return term.args[0] if isinstance(term, Array) else term


def _named(definition: Definition) -> Variable:
    body = definition.body
    return Array(definition.head, *shape_of(body)) if is_matrix(body) else definition.variable


def _assumed(relation: Term | Fact) -> Fact:
    if isinstance(relation, Fact):
        return relation
    claim = Claim(relation.lhs, SYMPY_RELATIONS[relation.rel_op], relation.rhs)
    return MatrixEquation(claim) if is_about_matrices(claim) else assuming(claim)


def _term(value: Term) -> Term:
    return sympy.S(value, strict=True)  # strict: a string is refused, never parsed


def mean_definition(mean: Term, base: Variable, index: Term, size: Term) -> Definition:
    return Definition(mean, average(entry(base, index), index, size), text="the sample mean")
