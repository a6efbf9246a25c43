"""SymPy terms, built exactly as written.

SymPy's own evaluation turns 0/0 written as a/a into 1, and drops 0·E(x) before anyone has asked
whether E(x) makes sense. Nothing here evaluates.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, ClassVar, Self, cast

import sympy
from sympy import Add, Dummy, Expr, Indexed, IndexedBase, Integer, Mul, Pow, Sum, Symbol, Tuple
from sympy.core.function import AppliedUndef

type Term = Any  # a SymPy expression; SymPy ships no types
type Variable = Any  # a Symbol, an IndexedBase, or an undefined function

ZERO, ONE, TWO, MINUS_ONE, HALF = Integer(0), Integer(1), Integer(2), Integer(-1), sympy.S.Half


class Operator(Expr):  # type: ignore[misc]
    """A node that SymPy carries along and never rewrites."""

    is_commutative = True
    # How it prints, as a format of its parts (see `printing`). Without one it prints as a call.
    text: ClassVar[str] = ""
    latex: ClassVar[str] = ""
    keeps_shape: ClassVar[bool] = False  # it is a matrix if its first part is one
    subscripts: ClassVar[slice] = slice(0)  # the parts that pick an entry

    def __new__(cls, *arguments: Term) -> Self:
        made: Self = _unevaluated(cls, *(sympy.S(a, strict=True) for a in arguments))
        return made

    def _sympystr(self, printer: Any) -> str:
        """SymPy would print it as its own class of the same name."""
        return f"{type(self).__name__}({', '.join(map(printer.doprint, self.args))})"


class Binder(Operator):
    """Like a sum, it binds a letter: `Binder(body, Tuple(letter, low, high))`."""


BINDERS = (Sum, Binder)


class At(Binder):
    """The body where its letter has one value, given as both limits. So f′(a) is written."""

    text = "[{0}]_({1}={2})"
    latex = r"\left.{0}\right|_{{{1}={2}}}"


class E(Operator):
    """The expectation `E(x)`."""

    keeps_shape = True


class Var(Operator):
    """The variance `Var(x)`."""


class Cov(Operator):
    """The covariance `Cov(x, y)`."""


class Probability(Operator):
    """The probability that all the given inequalities hold."""


class Rounded(Operator):
    """A decimal as printed: its exact value, and half a unit of its last digit."""


class Law(Operator):
    """A distribution, as the right side of `~`."""


class Normal(Law):
    """`Normal(mean, variance)`."""


class ChiSquared(Law):
    """`ChiSquared(degrees)`."""


class StudentT(Law):
    """`StudentT(degrees)`. With no argument: a t law with any degrees of freedom."""


class FisherF(Law):
    """`FisherF(numerator degrees, denominator degrees)`."""


class Quantile(Operator):
    """`Quantile(law, p)`: the point with probability p below it."""


MOMENTS = (E, Var, Cov)


def whole(number: int) -> Term:
    return Integer(number)


def _shared[**P](build: Callable[P, Term]) -> Callable[P, Term]:
    """Equal terms are then one object, which every table finds without walking through it."""
    return cast(Callable[P, Term], lru_cache(maxsize=32768, typed=True)(build))


@_shared
def add(*terms: Term) -> Term:
    return Add(*(term for term in terms if term is not ZERO), evaluate=False)


@_shared
def multiply(*factors: Term) -> Term:
    return Mul(*(factor for factor in factors if factor is not ONE), evaluate=False)


@_shared
def power(base: Term, exponent: Term) -> Term:
    return Pow(base, exponent, evaluate=False)


def negate(term: Term) -> Term:
    return -term if term.is_Rational else multiply(MINUS_ONE, term)


def subtract(left: Term, right: Term) -> Term:
    return add(left, negate(right))


def divide(top: Term, bottom: Term) -> Term:
    return multiply(top, power(bottom, MINUS_ONE))


def summation(body: Term, index: Term, low: Term, high: Term) -> Term:
    return binding(Sum, body, index, low, high)


@_shared
def binding(kind: type, body: Term, letter: Term, low: Term, high: Term) -> Term:
    return _unevaluated(kind, body, Tuple(letter, low, high))


def derivative(body: Term, variable: Term) -> Term:
    return _unevaluated(sympy.Derivative, body, Tuple(variable, ONE))


@_shared
def _unevaluated(kind: type, *arguments: Term) -> Term:
    # These constructors merge nested limits and reorder variables, even when told not to evaluate.
    made = Expr.__new__(kind, *arguments)
    if kind is Sum:
        made.is_commutative = True
    return made


@lru_cache(maxsize=4096)
def family(name: str) -> Variable:
    return IndexedBase(Symbol(name))


@lru_cache(maxsize=4096)
def entry(base: Variable, *indices: Term) -> Term:
    return Indexed(base, *indices)


def is_family(variable: Variable) -> bool:
    return isinstance(variable, IndexedBase)


def at_index(variable: Variable, index: Term) -> Term:
    """A family's entry, or a lone variable as it is."""
    return entry(variable, index) if is_family(variable) else variable


def average(body: Term, index: Term, size: Term) -> Term:
    return multiply(power(size, MINUS_ONE), summation(body, index, ONE, size))


def outermost_limit(term: Term) -> tuple[Term, Term, Term, Term]:
    """A binder as (body, index, low, high), with any inner limits left in the body."""
    body, *inner, outer = term.args
    index, low, high = outer.args
    return (_unevaluated(Sum, body, *inner) if inner else body), index, low, high


def variable_of(term: Term) -> Variable:
    """What a symbol, an entry or a function call names. None for any other term."""
    if term.is_Indexed:
        return term.args[0]
    if isinstance(term, AppliedUndef):
        return term.func
    return term if term.is_Symbol else None


def parts(term: Term) -> tuple[Term, ...]:
    """The terms directly inside a term."""
    inside: tuple[Term, ...] = term.args[1:] if term.is_Indexed else term.args
    return inside


def summands_of(term: Term) -> list[Term]:
    """The terms of a sum, however it is bracketed."""
    return [inner for part in term.args for inner in summands_of(part)] if term.is_Add else [term]


def factors_of(term: Term) -> list[Term]:
    """The factors of a product, however it is bracketed."""
    return (
        [inner for factor in term.args for inner in factors_of(factor)] if term.is_Mul else [term]
    )


def subterms(term: Term) -> Iterator[Term]:
    yield term
    for part in parts(term):
        yield from subterms(part)


def contains(term: Term, kinds: type | tuple[type, ...]) -> bool:
    return _any_is_of(_kinds_in(term), kinds)


@lru_cache(maxsize=16384)
def _any_is_of(found: frozenset[type], kinds: type | tuple[type, ...]) -> bool:
    return any(issubclass(kind, kinds) for kind in found)


@lru_cache(maxsize=16384)
def _kinds_in(term: Term) -> frozenset[type]:
    return frozenset({type(term)}).union(*map(_kinds_in, parts(term)))


@lru_cache(maxsize=16384)
def variables_in(term: Term) -> frozenset[Variable]:
    """Every variable of the term, free indices included and summed ones left out."""
    if isinstance(term, BINDERS):
        body, index, low, high = outermost_limit(term)
        return (variables_in(body) - {index}) | variables_in(low) | variables_in(high)
    own = variable_of(term)
    return frozenset(() if own is None else (own,)).union(*map(variables_in, parts(term)))


@lru_cache(maxsize=16384)
def subscripts_in(term: Term) -> frozenset[Term]:
    """The symbols that stand free in a subscript."""
    if term.is_Indexed:
        return frozenset().union(*map(variables_in, parts(term)))
    inside: frozenset[Term] = frozenset().union(*map(subscripts_in, parts(term)))
    if isinstance(term, Operator):
        inside = inside.union(*map(variables_in, term.args[term.subscripts]))
    bound = {limit.args[0] for limit in term.args[1:]} if isinstance(term, BINDERS) else set()
    return inside - bound


def rebuild(term: Term, new_parts: list[Term]) -> Term:
    if term.is_Indexed:
        return entry(term.args[0], *new_parts)
    if isinstance(term, Sum | sympy.Derivative):
        return _unevaluated(type(term), *new_parts)
    if isinstance(term, Operator | Tuple | AppliedUndef):
        return term.func(*new_parts)
    return term.func(*new_parts, evaluate=False)


def substitute(term: Term, changes: Mapping[Variable, Term]) -> Term:
    """Replace variables all at once, renaming any summed index that would capture one."""
    if changes.keys().isdisjoint(variables_in(term)):
        return term
    if isinstance(term, BINDERS):
        body, index, low, high = outermost_limit(term)
        inner = {old: new for old, new in changes.items() if old != index}
        if any(index in variables_in(new) for new in inner.values()):
            inner[index] = Dummy(index.name)
        limits = substitute(low, changes), substitute(high, changes)
        return binding(type(term), substitute(body, inner), inner.get(index, index), *limits)
    if isinstance(term, sympy.Derivative) and (by := _entangled(term, changes)) is not None:
        return substitute(binding(At, term, by, by, by), changes)
    new_parts = [substitute(part, changes) for part in parts(term)]
    if term.is_Indexed:
        return entry(changes.get(term.args[0], term.args[0]), *new_parts)
    return rebuild(term, new_parts) if new_parts else changes[term]


def _entangled(term: Term, changes: Mapping[Variable, Term]) -> Term | None:
    """The letter of a derivative, if the changes do more to it than give it another name."""
    by = term.args[-1][0]
    new = changes.get(by, by)
    others = (changes.get(v, v) for v in variables_in(term) - {by} if isinstance(v, Symbol))
    is_renamed = new.is_Symbol and not any(new in variables_in(other) for other in others)
    return by if by.is_Symbol and not is_renamed else None


def sort_key(variable: Variable) -> tuple[str, bool]:
    """μ and the family μᵢ share a name, and must not be left to the order of a set."""
    return str(variable.name), is_family(variable)
