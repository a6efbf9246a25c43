"""Sums from 1 to a symbolic size, and the renaming of indices.

Decides linearity, the naming and order of bound indices, shifts by a constant, Kronecker deltas,
sums over i < j, and sums of powers of the index. A sum of any other term is an atom.

Any other range, and that of an integral, is a factor of the summand which is 1 inside the range
and 0 outside. So a range may depend on an outer index, and the order of signs does not matter.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import count, permutations
from math import comb

from sympy import Symbol

from proofs.claims.terms import Term, Variable
from proofs.kernel import atoms
from proofs.kernel.atoms import BEFORE, ENTRY, SAME, SUM
from proofs.kernel.ledger import Undecided
from proofs.kernel.ratio import UNIT, Atom, Index, Ratio, add_all

MOST_NESTED = 5  # naming the indices of a multiple sum tries every order
HIGHEST_POWER_SUMMED = 24

type Bound = list[tuple[str, Variable]]  # each summed index, with its size

RANGE = "range"  # 1 if an index lies in a set, or is at most a limit; else 0
COUNT, INTEGRAL = "count", "integral"
OWN_RANGE = Symbol("own range")  # the size of an index whose range is a factor of the summand


def _range(label: tuple[str, str], at: tuple[Index, ...], arguments: list[Ratio]) -> Ratio:
    limits = tuple(argument.cancelled() for argument in arguments)
    return Ratio.of(atoms.make(RANGE, repr(label), label, at, limits))


atoms.BUILDERS[RANGE] = lambda atom, at, arguments: _range(atom.label, at, arguments)


def up_to(body: Ratio, name: str, measure: str, end: Ratio | Term) -> Ratio:
    """The sum from 1, or the integral from a fixed point, to a finite or an infinite end."""
    place, limits = ("", [end]) if isinstance(end, Ratio) else (str(end), [])
    return total(body * _range((measure, place), (Index(name),), limits), name, OWN_RANGE)


def over_set(
    body: Ratio, name: str, measure: str, domain: Term, of: Callable[[Term], Ratio]
) -> Ratio:
    called, *letters = domain.args
    inside = _range((measure, f"in {called.name}"), (Index(name),), list(map(of, letters)))
    return total(body * inside, name, OWN_RANGE)


# By kind of atom: the sum of a term that holds such atoms, if it has a closed form.
CONTRACTIONS: dict[str, Callable[[Ratio, str, Variable], Ratio | None]] = {}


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


def gathered(ratio: Ratio, tidied: Callable[[Ratio], Ratio]) -> Ratio:
    """Its sums over one range as a single sum, if they hold fractions, which may then cancel."""
    plain = {atom for atom in ratio.atoms if atom.kind == SUM and len(atom.label) == 1}
    if sum(bool(atom.arguments[0].bottom) for atom in plain) < 2:
        return ratio
    summands: dict[tuple[str, Variable], list[Ratio]] = defaultdict(list)
    rest = []
    for inner, outer in ratio.split(plain.__contains__):
        (monomial,) = inner.top
        if len(monomial) == 1 and not inner.bottom and monomial[0].label[0][1] != OWN_RANGE:
            body, (bound,) = opened(monomial[0], ratio.indices)
            summands[bound].append(outer * body)
        else:
            rest.append(inner * outer)
    joined = (total(tidied(add_all(terms)), *bound) for bound, terms in summands.items())
    return add_all([*rest, *joined])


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
    if size == OWN_RANGE:
        return _as_atom(term, [(name, size)])
    if (always := atoms.inside(Index(name), size).atoms) & set(monomial):
        return total(term.replaced(lambda a: UNIT if a in always else None), name, size)
    for atom in monomial:
        if atom.kind == SAME:
            own, other = sorted(atom.subscripts, key=lambda index: index.name != name)
            target = Index(other.name, other.offset - own.offset)
            return rename(term, {name: target}) * atoms.inside(target, size)
    for kind in sorted(CONTRACTIONS.keys() & {atom.kind for atom in monomial}):
        if (product := CONTRACTIONS[kind](term, name, size)) is not None:
            return product
    if not term.bottom and all(atom.kind == ENTRY and not atom.subscripts for atom in monomial):
        return _sum_of_powers(len(monomial), atoms.entry(size))
    entries = [atom for atom in monomial if atom.kind == ENTRY]
    offsets = [i.offset for atom in entries for i in atom.subscripts if i.name == name]
    if shift := min(offsets, default=0):
        return total_between(
            rename(term, {name: Index(name, -shift)}), name, 1 + shift, size, shift
        )
    return _as_atom(term, [(name, size)])


def _over_own_range(term: Ratio, name: str) -> Ratio | None:
    """The sum, if the index is tied to another, or stands only as a power beside its range."""
    (monomial,) = term.top
    own = [atom for atom in monomial if name in atom.indices]
    ranges = [atom for atom in own if atom.kind == RANGE and atom.subscripts == (Index(name),)]
    if len(ranges) != 1 or ranges[0].label[0] != COUNT:
        return None
    for atom in own:
        if atom.kind == SAME:
            mine, other = sorted(atom.subscripts, key=lambda index: index.name != name)
            return rename(term, {name: Index(other.name, other.offset - mine.offset)})
    letter = atoms.position(Index(name))
    rest = (term.without(ranges[0]) / letter ** (len(own) - 1)).cancelled()
    if ranges[0].label[1] or name in rest.indices:
        return None
    return rest * _sum_of_powers(len(own) - 1, ranges[0].arguments[0])


def _sum_of_powers(exponent: int, size: Ratio) -> Ratio:
    """Σ iᵏ, from the telescoping sum of (i + 1)ᵏ⁺¹ − iᵏ⁺¹."""
    if exponent > HIGHEST_POWER_SUMMED:
        raise Undecided(f"a sum of powers above {HIGHEST_POWER_SUMMED} is past the limit")
    sums: list[Ratio] = []
    for k in range(exponent + 1):
        lower = add_all(Ratio.number(comb(k + 1, j)) * known for j, known in enumerate(sums))
        ends = (size + UNIT) ** (k + 1) - UNIT
        sums.append((ends - lower) * Ratio.number(Fraction(1, k + 1)))
    return sums[-1]


def _as_atom(term: Ratio, bound: Bound) -> Ratio:
    (monomial,) = term.top
    for atom in monomial:
        if atom.kind == SUM:  # it depends on a bound index, so the two are one multiple sum
            body, inner = opened(atom, term.indices)
            return _as_atom(term.without(atom) * body, bound + inner)
    for name, size in bound:
        if size == OWN_RANGE and (value := _over_own_range(term, name)) is not None:
            return closed(value, [pair for pair in bound if pair[0] != name])
    below = Ratio({(): 1}, term.bottom).indices
    for name, size in bound if below and bound[1:] else ():
        # Σᵢ nᵢⱼ may cancel the n•ⱼ below the line of a group mean.
        if (
            name not in below
            and (part := total(term, name, size).cancelled()).bottom != term.bottom
        ):
            return closed(part, [pair for pair in bound if pair[0] != name])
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
