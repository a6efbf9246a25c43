"""Sums from 1 to a symbolic size, and the renaming of indices.

Decides linearity, the naming and order of bound indices, shifts by a constant, Kronecker deltas,
sums over i < j, and sums of powers of the index. A sum of any other term is an atom.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import count, permutations
from math import comb
from typing import TypeAlias

from proofs.claims.terms import Variable
from proofs.kernel import atoms
from proofs.kernel.atoms import BEFORE, ENTRY, SAME, SUM
from proofs.kernel.ledger import Undecided
from proofs.kernel.ratio import UNIT, Atom, Index, Ratio, add_all

MOST_NESTED = 5  # naming the indices of a multiple sum tries every order

Bound: TypeAlias = list[tuple[str, Variable]]  # each summed index, with its size


def rename(ratio: Ratio, changes: Mapping[str, Index]) -> Ratio:
    pairs = tuple(changes.items())
    return ratio.replaced(lambda a: None if a.indices.isdisjoint(changes) else _renamed(a, pairs))


@lru_cache(maxsize=65536)
def _renamed(atom: Atom, pairs: tuple[tuple[str, Index], ...]) -> Ratio:
    changes = dict(pairs)
    if atom.kind == SUM:
        body, bound = opened(atom, {*changes, *(index.name for index in changes.values())})
        return closed(rename(body, changes), bound)
    at = tuple(
        Index(changes[i.name].name, changes[i.name].offset + i.offset) if i.name in changes else i
        for i in atom.subscripts
    )
    if atom.kind == ENTRY and not at:
        return atoms.position(changes[min(atom.indices)])
    return atoms.remade(atom, at, [rename(argument, changes) for argument in atom.arguments])


def opened(atom: Atom, taken: set[str] | frozenset[str]) -> tuple[Ratio, Bound]:
    """The summand of a sum atom, over index names that are not in use."""
    fresh = (name for k in count() if (name := f"~{k}") not in taken and name not in atom.indices)
    names = {old: next(fresh) for old, _ in atom.label}
    body = rename(atom.arguments[0], {old: Index(new) for old, new in names.items()})
    return body, [(names[old], size) for old, size in atom.label]


def closed(body: Ratio, bound: Bound) -> Ratio:
    for name, size in bound:
        body = total(body, name, size)
    return body


def total(body: Ratio, name: str, size: Variable) -> Ratio:
    """The sum of the body as the named index runs from 1 to the size."""
    pieces = body.split(lambda atom: name in atom.indices)
    return add_all(outer * _total_of_term(inner, name, size) for inner, outer in pieces)


def total_between(body: Ratio, name: str, low: int, size: Variable, beyond: int) -> Ratio:
    """The sum from `low` to `size + beyond`: the sum from 1 to the size, and its two ends."""

    def stretch(anchor: str, last: int) -> Ratio:
        offsets = range(1, last + 1) if last > 0 else range(last + 1, 1)
        terms = add_all(rename(body, {name: Index(anchor, offset)}) for offset in offsets)
        return terms if last > 0 else -terms

    return total(body, name, size) + stretch(atoms.identity(size), beyond) - stretch("", low - 1)


@lru_cache(maxsize=65536)
def _total_of_term(term: Ratio, name: str, size: Variable) -> Ratio:
    (monomial,) = term.top
    if (always := atoms.inside(Index(name), size).atoms) & set(monomial):
        return total(term.replaced(lambda a: UNIT if a in always else None), name, size)
    for atom in monomial:
        if atom.kind == SAME:
            own, other = sorted(atom.subscripts, key=lambda index: index.name != name)
            target = Index(other.name, other.offset - own.offset)
            return rename(term, {name: target}) * atoms.inside(target, size)
    if not term.bottom and all(atom.kind == ENTRY and not atom.subscripts for atom in monomial):
        return _sum_of_powers(len(monomial), size)
    entries = [atom for atom in monomial if atom.kind == ENTRY]
    offsets = [i.offset for atom in entries for i in atom.subscripts if i.name == name]
    if shift := min(offsets, default=0):
        return total_between(
            rename(term, {name: Index(name, -shift)}), name, 1 + shift, size, shift
        )
    return _as_atom(term, [(name, size)])


def _sum_of_powers(exponent: int, size: Variable) -> Ratio:
    """Σ iᵏ, from the telescoping sum of (i + 1)ᵏ⁺¹ − iᵏ⁺¹."""
    sums: list[Ratio] = []
    for k in range(exponent + 1):
        lower = add_all(Ratio.number(comb(k + 1, j)) * known for j, known in enumerate(sums))
        ends = (atoms.entry(size) + UNIT) ** (k + 1) - UNIT
        sums.append((ends - lower) * Ratio.number(Fraction(1, k + 1)))
    return sums[-1]


def _as_atom(term: Ratio, bound: Bound) -> Ratio:
    (monomial,) = term.top
    for atom in monomial:
        if atom.kind == SUM:  # it depends on a bound index, so the two are one multiple sum
            body, inner = opened(atom, term.indices)
            return _as_atom(term.without(atom) * body, bound + inner)
    orders = [atom for atom in monomial if atom.kind == BEFORE]
    own = {Index(name) for name, _ in bound}
    if len(orders) == 1 and own.issuperset(orders[0].subscripts):
        low, high = orders[0].subscripts
        return _over_triangle(term.without(orders[0]), low, high, bound)
    return _named(term, bound)


def _over_triangle(term: Ratio, low: Index, high: Index, bound: Bound) -> Ratio:
    """Count the pairs if one index is otherwise absent. Else use: below + above = off-diagonal."""
    size = dict(bound)[high.name]
    counts = {low: atoms.position(high) - UNIT, high: atoms.entry(size) - atoms.position(low)}
    for index, pairs in counts.items():
        if index.name not in term.indices:
            return closed(term * pairs, [pair for pair in bound if pair[0] != index.name])
    below, above = (
        _named(term * atoms.before(*pair), bound) for pair in ((low, high), (high, low))
    )
    off_diagonal = closed(term * (UNIT - atoms.same(low, high)), bound)
    if below == above:
        return off_diagonal * Ratio.number(Fraction(1, 2))
    return below if min(below.atoms) <= min(above.atoms) else off_diagonal - above


def _named(term: Ratio, bound: Bound) -> Ratio:
    """The sum as one atom, with its indices named in the way that sorts first."""
    if len(bound) > MOST_NESTED:
        raise Undecided(f"more than {MOST_NESTED} linked sums are past the limit")
    # Names carry the depth of nesting, so an outer index is never captured by an inner sum.
    depth = max(atom.height for atom in term.atoms)
    candidates = []
    for order in permutations(bound):
        label = tuple((f"#{depth}.{k}", size) for k, (_, size) in enumerate(order))
        names = {old: Index(new) for (old, _), (new, _) in zip(order, label, strict=True)}
        body = rename(term, names).cancelled()
        scale = Ratio.number(body.factored()[0])
        sizes = repr([(name, atoms.identity(size)) for name, size in label])
        atom = atoms.make(SUM, sizes, label, (), (body / scale,), (name for name, _ in label))
        candidates.append((atom, scale))
    atom, scale = min(candidates, key=lambda candidate: candidate[0])
    return scale * Ratio.of(atom)
