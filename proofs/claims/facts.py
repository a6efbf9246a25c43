"""What may be used without proof. A variable is random unless a fact says that it is fixed."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import combinations
from typing import ClassVar, Self

from sympy.core.function import UndefinedFunction

from proofs.claims.claim import ORDERS, Claim
from proofs.claims.families import Family
from proofs.claims.sharing import Shared
from proofs.claims.terms import (
    ONE,
    ZERO,
    Term,
    Variable,
    is_family,
    parts,
    sort_key,
    substitute,
    subtract,
    variable_of,
    variables_in,
)

type Slot = tuple[Hashable, ...]  # the question that a fact answers
TAKEN_AS_INDEPENDENT = "{} are mutually independent"  # the words of an assumption left unsaid


class Misused(Exception):
    """A defined name stands with arguments that its definition does not cover."""


class Is(StrEnum):
    FIXED = "fixed"
    POSITIVE = "positive"  # of a variable, or of any term
    REAL = "of either sign"
    SIZE = "a whole number, at least 1"
    WHOLE = "a whole number, at least 0"
    BINARY = "0 or 1"
    SAMPLE_SIZE = "the sample size"  # free indices run from 1 to it
    DISTINCT = "different indices"
    UNCORRELATED = "uncorrelated"  # one family across its index, or several variables pairwise
    INDEPENDENT = "independent across observations"
    APART = "mutually independent"
    IDENTICAL = "identically distributed"
    NORMAL = "normal"  # each entry on its own
    JOINTLY_NORMAL = "jointly normal"
    SYMMETRIC = "symmetric"
    DEFINITE = "positive definite"  # and so symmetric
    EXTENDED = "also true of a new observation"  # the facts about a family cover index 0


@dataclass(frozen=True, eq=False)
class Fact(metaclass=Shared):
    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        raise NotImplementedError

    @property
    def mentions(self) -> frozenset[Variable]:
        raise NotImplementedError

    def renamed(self, names: Mapping[Variable, Variable]) -> Self:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Definition(Fact):
    head: Term  # a symbol, an entry x[i], or a call f(a, b)
    body: Term
    held: bool = False  # data and estimates stay put when something is differentiated
    text: str = ""  # what the name stands for, if words say it better than the body
    rigid: bool = False  # a function that may be used only with its own arguments

    @property
    def variable(self) -> Variable:
        return variable_of(self.head)

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        return (("definition", self.variable),)

    @property
    def mentions(self) -> frozenset[Variable]:
        return variables_in(self.head) | variables_in(self.body)

    @cached_property
    def needs(self) -> frozenset[Variable]:
        return variables_in(self.body) - set(_parameters(self.head))

    @cached_property
    def as_fixed(self) -> Property:
        return Property(Is.FIXED, (self.variable,))

    def fits(self, use: Term) -> bool:
        """Whether a use has the head's shape. f(xᵢ) may be used as f(x₀), but not as f(2)."""
        own, others = parts(self.head), parts(use)
        if self.rigid or len(own) != len(others):
            return own == others
        return all(map(_can_stand_for, others, own))

    def at(self, use: Term) -> Term:
        """The body, with the arguments or indices of one use."""
        if not self.fits(use):
            raise Misused(
                f"{self.variable.name} is used with other arguments than it is defined for"
            )
        pairs = [
            pair
            for mine, other in zip(parts(self.head), parts(use), strict=True)
            for pair in (
                zip(parts(mine), parts(other), strict=True) if mine.is_Indexed else [(mine, other)]
            )
        ]
        return substitute(self.body, {old: new for old, new in pairs if old != new})

    def renamed(self, names: Mapping[Variable, Variable]) -> Self:
        return replace(self, head=substitute(self.head, names), body=substitute(self.body, names))


@dataclass(frozen=True, eq=False)
class Moment(Fact):
    """The mean of a product of variables at one index, or (if central) the covariance of two."""

    variables: tuple[Variable, ...]
    index: Term | None
    value: Term
    central: bool = False

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        return (moment_slot(self.variables),)

    @property
    def mentions(self) -> frozenset[Variable]:
        return variables_in(self.value).union(self.variables)

    def renamed(self, names: Mapping[Variable, Variable]) -> Self:
        return replace(
            self,
            variables=tuple(names.get(v, v) for v in self.variables),
            index=names.get(self.index, self.index),
            value=substitute(self.value, names),
        )


@dataclass(frozen=True, eq=False)
class Property(Fact):
    kind: Is
    subjects: tuple[Term, ...]
    text: str = ""  # other words for it, with {} for the subjects

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        if self.kind is Is.SAMPLE_SIZE:
            return ((self.kind,), property_slot(Is.SIZE, *self.subjects))
        groups = combinations(self.subjects, min(2, len(self.subjects)))
        return tuple(property_slot(self.kind, *group) for group in groups)

    @property
    def mentions(self) -> frozenset[Variable]:
        return frozenset().union(
            *({s} if _is_a_name(s) else variables_in(s) for s in self.subjects)
        )

    def renamed(self, names: Mapping[Variable, Variable]) -> Self:
        subjects = (
            names.get(s, s) if _is_a_name(s) else substitute(s, names) for s in self.subjects
        )
        return replace(self, subjects=tuple(subjects))


@dataclass(frozen=True, eq=False)
class Assumed(Fact):
    """A relation that is taken as it stands."""

    claim: Claim

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        return ((type(self), self.claim),)

    @property
    def mentions(self) -> frozenset[Variable]:
        return self.claim.variables

    def renamed(self, names: Mapping[Variable, Variable]) -> Self:
        lhs, rhs = substitute(self.claim.lhs, names), substitute(self.claim.rhs, names)
        return replace(self, claim=Claim(lhs, self.claim.relation, rhs))


class Constraint(Assumed):
    """An equation or inequality between numbers, such as Σcᵢ = 1."""


@dataclass(frozen=True, eq=False)
class Follows(Fact):
    """A variable, or each entry of a family, has a law of one of the usual families."""

    variable: Variable
    index: Term | None
    family: Family
    parameters: tuple[Term, ...]
    support: tuple[Fact, ...] = ()  # stated beside it, and lapsing with it

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        moments = (moment_slot([self.variable] * order) for order in (1, 2))
        return (("law", self.variable), *moments)

    @property
    def mentions(self) -> frozenset[Variable]:
        return frozenset({self.variable}).union(*map(variables_in, self.parameters))


@dataclass(frozen=True, eq=False)
class Varying(Fact):
    """The letters in which ∝ is meant: any one of these sets of them."""

    SLOT: ClassVar[Slot] = ("varying",)
    options: tuple[tuple[Variable, ...], ...]

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        return (self.SLOT,)

    @property
    def mentions(self) -> frozenset[Variable]:
        return frozenset()


def _is_a_name(subject: Term) -> bool:
    """A family or a function is a variable, and no term."""
    return is_family(subject) or isinstance(subject, UndefinedFunction)


def _can_stand_for(argument: Term, parameter: Term) -> bool:
    if parameter.is_Indexed and argument.is_Indexed:
        return bool(argument.base == parameter.base and len(argument.args) == len(parameter.args))
    return bool(parameter.is_Symbol or argument == parameter)


def _parameters(head: Term) -> list[Term]:
    return [p for part in parts(head) for p in (parts(part) if part.is_Indexed else [part])]


def assuming(claim: Claim) -> Fact:
    """The fact that an equation or an inequality states."""
    if claim.relation in ORDERS and claim.is_strict:
        small, large = claim.small_and_large
        if small == ZERO:
            return Property(Is.POSITIVE, (variable_of(large) or large,))
        if large == ONE and small.is_Symbol:
            return Property(Is.POSITIVE, (subtract(ONE, small),))
    return Constraint(claim)


def is_about_chance(fact: Fact) -> bool:
    """Whether a fact describes how something random behaves."""
    plain = (
        Is.FIXED,
        Is.REAL,
        Is.POSITIVE,
        Is.SIZE,
        Is.WHOLE,
        Is.SAMPLE_SIZE,
        Is.DISTINCT,
        Is.BINARY,
        Is.SYMMETRIC,
        Is.DEFINITE,
    )
    return isinstance(fact, Moment | Follows) or (
        isinstance(fact, Property) and fact.kind not in plain
    )


def moment_slot(variables: Iterable[Variable]) -> Slot:
    return ("moment", *sorted(variables, key=sort_key))


@lru_cache(maxsize=8192)
def property_slot(kind: Is, *subjects: Term) -> Slot:
    return (kind, frozenset(subjects))
