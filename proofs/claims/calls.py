"""Functions that a note names and may never define: p(y | θ), H(X), g⁻¹(y), ⟨f(x)⟩.

Statisticians overload their letters. p(x) and p(y) are different functions, so what the arguments
are called is part of the function's name. The arguments still vary: p(x) depends on x.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from sympy import Function, Symbol
from sympy.core.function import AppliedUndef

from proofs.claims.facts import Definition, Misused
from proofs.claims.terms import (
    HALF,
    TWO,
    Binder,
    Term,
    Variable,
    family,
    parts,
    power,
    rebuild,
    substitute,
    variables_in,
)

INVERSE = "^{-1}"


class Mean(Binder):
    """`Mean(body, Tuple(letter, law, 0))`: the mean over one letter, with all else held fixed."""

    text, latex = "⟨{0}⟩_{2}", r"\langle {0} \rangle_{{{2}}}"


class Argument(NamedTuple):
    tag: str  # what it is called, whatever its value
    terms: tuple[Term, ...]  # one, or the two sides of an event
    sign: str = ""


class Call(NamedTuple):
    """A call of an overloaded name."""

    name: str
    subjects: tuple[Argument, ...]
    conditions: tuple[Argument, ...] = ()
    bar: str = "|"
    is_probability: bool = False  # the rules of probability hold, and order does not matter

    @property
    def term(self) -> Term:
        sides = [self.subjects, self.conditions]
        if self.is_probability:
            sides = [tuple(sorted(side, key=lambda argument: argument.tag)) for side in sides]
        first, second = (tuple(a._replace(terms=()) for a in side) for side in sides)
        function = _function(self._replace(subjects=first, conditions=second))
        return function(*(term for side in sides for argument in side for term in argument.terms))


@lru_cache(maxsize=4096)
def _function(shape: Call) -> Variable:
    sides = [side for side in (shape.subjects, shape.conditions) if side]
    tags = shape.bar.join(",".join(a.tag + a.sign for a in side) for side in sides)
    places = (", ".join(f"{{}} {a.sign} {{}}" if a.sign else "{}" for a in side) for side in sides)
    layout = f" {shape.bar} ".join(places)
    tags += "" if shape.is_probability else ";"
    return Function(f"{shape.name}[{tags}]", shape=shape, shown=shape.name, layout=layout)


def call_in(term: Term) -> Call | None:
    shape: Call | None = getattr(term.func, "shape", None)
    if shape is None or not isinstance(term, AppliedUndef):
        return None
    values = iter(term.args)

    def filled(side: Sequence[Argument]) -> tuple[Argument, ...]:
        return tuple(a._replace(terms=tuple(islice(values, 1 + bool(a.sign)))) for a in side)

    return shape._replace(subjects=filled(shape.subjects), conditions=filled(shape.conditions))


def inverse_of(function: Variable) -> Variable:
    name = function.name
    return Function(name.removesuffix(INVERSE) if is_inverse(function) else name + INVERSE)


def is_inverse(function: Variable) -> bool:
    return bool(function.name.endswith(INVERSE))


def replaced(term: Term, old: Term, new: Term) -> Term:
    """The term with another in the place of each copy of one. It looks at no binding."""
    if term == old:
        return new
    inside = [replaced(part, old, new) for part in parts(term)]
    return term if tuple(inside) == parts(term) else rebuild(term, inside)


def is_square(term: Term) -> bool:
    return bool(term.is_Pow and term.exp == TWO and term.base.is_Symbol)


@dataclass(frozen=True, eq=False)
class FunctionDefinition(Definition):
    """A parameter may be a square, as in L(μ, σ²), or a whole sample, which nothing may replace."""

    @cached_property
    def needs(self) -> frozenset[Variable]:
        return variables_in(self.body) - self._letters

    @cached_property
    def _letters(self) -> frozenset[Variable]:
        own = (p for part in parts(self.head) for p in (part, *parts(part)))
        return frozenset(p for p in own if p.is_Symbol)

    def fits(self, use: Term) -> bool:
        own, others = parts(self.head), parts(use)
        if self.rigid or len(own) != len(others):
            return own == others
        return all(map(self._can_stand_for, others, own))

    def _can_stand_for(self, argument: Term, parameter: Term) -> bool:
        if argument == parameter or is_square(parameter):
            return True
        if parameter.is_Indexed and argument.is_Indexed:
            is_general = all(index.is_Symbol for index in parts(parameter))
            is_alike = argument.base == parameter.base and len(argument.args) == len(parameter.args)
            return is_general and is_alike
        return bool(parameter.is_Symbol) and family(parameter.name) not in variables_in(self.body)

    def at(self, use: Term) -> Term:
        if not self.fits(use):
            raise Misused("a function is used with other arguments than it is defined for")
        body = self.body
        changes: dict[Variable, Term] = {}
        for mine, other in zip(parts(self.head), parts(use), strict=True):
            if mine == other:
                continue
            if mine.is_Indexed:
                changes |= dict(zip(parts(mine), parts(other), strict=True))
            elif is_square(mine):
                stand_in = Symbol(f"{mine.base.name} squared")
                body = replaced(body, mine, stand_in)
                changes |= {stand_in: other, mine.base: power(other, HALF)}
            else:
                changes[mine] = other
        return substitute(body, changes)
