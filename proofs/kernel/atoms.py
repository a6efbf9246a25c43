"""The kinds of atom. Equal text means equal value; different text means nothing."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from sympy import Dummy, IndexedBase, factorint

from proofs.claims.terms import Variable
from proofs.kernel.budget import spend
from proofs.kernel.ledger import Undecided
from proofs.kernel.ratio import NIL, UNIT, Atom, Index, Ratio, add_all, multiply_all

ENTRY = "entry"  # a symbol, or one entry of a family
SAME = "same"  # 1 if two indices are equal, else 0
BEFORE = "before"  # 1 if the first index is below the second, else 0
INSIDE = "inside"  # 1 if an index lies between 1 and a size, else 0
SUM = "sum"  # one term, summed from 1 to a size over each of its bound indices
CUMULANT = "cumulant"  # a joint cumulant that no fact fixes
ROOT = "root"  # the non-negative square root
FUNCTION = "function"  # anything else


class Name(str):
    """The text that stands for a variable. It differs for any two that SymPy tells apart."""

    variable: Variable


def make(
    kind: str,
    name: str,
    label: Any = None,
    subscripts: tuple[Index, ...] = (),
    arguments: tuple[Ratio, ...] = (),
    bound: Iterable[str] = (),
) -> Atom:
    places = [tuple(index) for index in subscripts]
    atom = Atom(f"{kind}({name!r},{places},{','.join(a.key for a in arguments)})")
    spend(len(atom) // 16)  # atoms within atoms can grow much faster than their number
    inner = [part for argument in arguments for part in argument.atoms]
    atom.kind, atom.label, atom.subscripts, atom.arguments = kind, label, subscripts, arguments
    named = frozenset(index.name for index in subscripts if index.name)
    if kind == ENTRY and not subscripts:
        named = frozenset({name})  # any lone letter may turn out to be a summed index
    atom.indices = named.union(*(part.indices for part in inner)).difference(bound)
    own = frozenset([label] if kind == ENTRY and label is not None else [])
    atom.variables = own if kind == CUMULANT else own.union(*(part.variables for part in inner))
    atom.height = max((part.height for part in inner), default=0) + (kind == SUM)
    return atom


@lru_cache(maxsize=4096)
def identity(variable: Variable) -> Name:
    symbol = variable.label if isinstance(variable, IndexedBase) else variable
    extra = [symbol.dummy_index] if isinstance(symbol, Dummy) else []
    extra += sorted(item for item in symbol.assumptions0.items() if item != ("commutative", True))
    name = Name(repr((symbol.name, *extra)))
    name.variable = variable
    return name


@lru_cache(maxsize=16384)
def entry(variable: Variable, subscripts: tuple[Index, ...] = ()) -> Ratio:
    return Ratio.of(make(ENTRY, identity(variable), variable, subscripts))


def position(index: Index) -> Ratio:
    """An index, used as a number."""
    letter = make(ENTRY, index.name, getattr(index.name, "variable", None))
    return (Ratio.of(letter) if index.name else NIL) + Ratio.number(index.offset)


@lru_cache(maxsize=4096)
def same(first: Index, second: Index) -> Ratio:
    if first.name == second.name:
        return UNIT if first.offset == second.offset else NIL
    low, high = sorted((first, second))
    pair = Index(low.name, low.offset - high.offset), Index(high.name)
    return Ratio.of(make(SAME, "", None, pair))


def before(first: Index, second: Index) -> Ratio:
    if first.name == second.name:
        return UNIT if first.offset < second.offset else NIL
    return Ratio.of(make(BEFORE, "", None, (first, second)))


@lru_cache(maxsize=4096)
def inside(index: Index, size: Variable) -> Ratio:
    if not index.name and index.offset <= 1:
        return UNIT if index.offset == 1 else NIL
    if index.name == identity(size) and index.offset >= 0:
        return NIL if index.offset else UNIT
    return Ratio.of(make(INSIDE, identity(size), size, (index,)))


def cumulant(leaves: Iterable[Ratio]) -> Ratio:
    return Ratio.of(make(CUMULANT, "", arguments=tuple(sorted(leaves, key=lambda r: r.key))))


def function(name: str, label: Any, arguments: Iterable[Ratio]) -> Ratio:
    return Ratio.of(
        make(FUNCTION, name, (name, label), (), tuple(a.cancelled() for a in arguments))
    )


def root(radicand: Ratio) -> Ratio:
    """The square root, with its numeric part split into roots of primes."""
    if not radicand:
        return NIL
    plain = radicand.cancelled()
    size = abs(plain.factored()[0])
    rest = plain * Ratio.number(1 / size)
    if rest.constant == -1:
        raise Undecided("the square root of a negative number is not real")
    pieces = [Ratio.number(Fraction(1, size.denominator))]
    for prime, count in factorint(size.numerator * size.denominator, limit=10_000).items():
        pieces.append(Ratio.number(int(prime) ** (int(count) // 2)))
        if count % 2:
            pieces.append(Ratio.of(make(ROOT, "", arguments=(Ratio.number(int(prime)),))))
    if rest.constant != 1:
        pieces.append(Ratio.of(make(ROOT, "", arguments=(rest,))))
    return multiply_all(pieces)


def remade(atom: Atom, at: tuple[Index, ...], arguments: list[Ratio]) -> Ratio:
    """An atom that binds nothing, with other subscripts and arguments."""
    return BUILDERS[atom.kind](atom, at, arguments)


# A module that brings a kind of atom adds its builder here.
BUILDERS: dict[str, Callable[[Atom, tuple[Index, ...], list[Ratio]], Ratio]] = {
    ENTRY: lambda atom, at, _: entry(atom.label, at),
    SAME: lambda _, at, __: same(*at),
    BEFORE: lambda _, at, __: before(*at),
    INSIDE: lambda atom, at, _: inside(at[0], atom.label),
    CUMULANT: lambda _, __, arguments: cumulant(arguments),
    ROOT: lambda _, __, arguments: root(*arguments),
    FUNCTION: lambda atom, _, arguments: function(atom.label[0], atom.label[1], arguments),
}


def without_squared_roots(ratio: Ratio) -> Ratio:
    """Use √a·√a = a, above and below the line."""
    for atom in sorted(a for a in ratio.atoms if a.kind == ROOT):
        alone = (((atom,), 1),)
        below = ratio.bottom.get(alone, 0)
        if below < 2 and all(monomial.count(atom) < 2 for monomial in ratio.top):
            continue
        bottom = {factor: count for factor, count in ratio.bottom.items() if factor != alone}
        terms = []
        rises = any(monomial.count(atom) > below for monomial in ratio.top)
        for inner, outer in Ratio(ratio.top).split(atom.__eq__):
            exponent = len(next(iter(inner.top))) - below
            pairs = exponent // 2 if rises else int(exponent / 2)
            terms.append(
                outer * atom.arguments[0] ** pairs * Ratio.of(atom) ** (exponent - 2 * pairs)
            )
        return without_squared_roots(add_all(terms) * Ratio({(): 1}, bottom))
    return ratio
