"""Rational functions of atoms: a polynomial over a product of factors, so no gcd is needed.

A ratio is zero exactly when its numerator has no terms.
"""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from math import gcd, lcm
from typing import Any, NamedTuple

from proofs.kernel.budget import spend
from proofs.kernel.ledger import Undecided

HIGHEST_POWER, HIGHEST_DEGREE = 256, 4096


class Index(NamedTuple):
    """A subscript such as i or n − 1. A plain number has an empty name."""

    name: str
    offset: int = 0


class Atom(str):
    """Something that algebra treats as one letter. Its text is its identity, and orders it."""

    kind: str
    label: Any
    subscripts: tuple[Index, ...]
    arguments: tuple[Ratio, ...]
    indices: frozenset[str]  # the names of the free indices inside
    variables: frozenset[Any]  # those whose randomness it shares
    height: int  # how many sums are nested in it


type Number = int | Fraction
type Monomial = tuple[Atom, ...]  # sorted, with an atom repeated for each power
type Polynomial = dict[Monomial, Number]
type Factor = tuple[tuple[Monomial, Number], ...]  # one atom, or a primitive polynomial
type Denominator = dict[Factor, int]


class Ratio:
    """Never changed once made."""

    __slots__ = ("_atoms", "_cancelled", "bottom", "top")

    def __init__(self, top: Polynomial, bottom: Denominator | None = None) -> None:
        self.top = top
        self.bottom = bottom if top and bottom else {}
        self._atoms: frozenset[Atom] | None = None
        self._cancelled: Ratio | None = None

    @staticmethod
    def number(value: Number) -> Ratio:
        return Ratio({(): int(value) if value.denominator == 1 else value} if value else {})

    @staticmethod
    def of(*atoms: Atom) -> Ratio:
        return Ratio({tuple(sorted(atoms)): 1})

    def __bool__(self) -> bool:
        return bool(self.top)

    def __eq__(self, other: object) -> bool:
        """The same form, which is more than the same value."""
        return isinstance(other, Ratio) and self.top == other.top and self.bottom == other.bottom

    def __hash__(self) -> int:
        return hash(frozenset(self.top))

    def __add__(self, other: Ratio) -> Ratio:
        return add_all((self, other))

    def __neg__(self) -> Ratio:
        return Ratio({m: -c for m, c in self.top.items()}, self.bottom)

    def __sub__(self, other: Ratio) -> Ratio:
        return self + -other

    def __mul__(self, other: Ratio) -> Ratio:
        bottom = dict(self.bottom)
        for factor, count in other.bottom.items():
            bottom[factor] = bottom.get(factor, 0) + count
        return Ratio(_times(self.top, other.top), bottom)

    def __truediv__(self, other: Ratio) -> Ratio:
        return self * other.reciprocal()

    def __pow__(self, exponent: int) -> Ratio:
        if abs(exponent) > HIGHEST_POWER:
            raise Undecided(f"a power above {HIGHEST_POWER} is past the limit")
        return multiply_all([self if exponent > 0 else self.reciprocal()] * abs(exponent))

    def reciprocal(self) -> Ratio:
        if not self.top:
            raise Undecided("a denominator is always zero")
        content, bottom = self.factored()
        top: Polynomial = Ratio.number(1 / content).top
        for factor, count in self.bottom.items():
            for _ in range(count):
                top = _times(top, dict(factor))
        return Ratio(top, bottom)

    def factored(self) -> tuple[Fraction, Denominator]:
        """The numerator as a number, times atoms, times at most one primitive polynomial."""
        factors: Denominator = {}
        rest = self.top
        for atom in dict.fromkeys(next(iter(rest))):
            if count := min(m.count(atom) for m in rest):
                factors[(((atom,), 1),)] = count
                rest = {_without(m, (atom,) * count): c for m, c in rest.items()}
        values = rest.values()
        content = Fraction(
            gcd(*(c.numerator for c in values)), lcm(*(c.denominator for c in values))
        )
        if rest[max(rest, key=_order)] < 0:
            content = -content
        if len(rest) > 1:
            factors[tuple(sorted((m, int(c / content)) for m, c in rest.items()))] = 1
        return content, factors

    def cancelled(self) -> Ratio:
        """The same value, without the factors that divide the numerator."""
        if self.bottom and self._cancelled is None:
            top, bottom = self.top, {}
            for factor, count in self.bottom.items():
                while count and (quotient := _divide(top, factor)) is not None:
                    top, count = quotient, count - 1
                if count:
                    bottom[factor] = count
            self._cancelled = self if top is self.top else Ratio(top, bottom)
        return self._cancelled or self

    def quotient_and_rest(self) -> tuple[Ratio, Ratio]:
        """The ratio as a polynomial, plus what long division leaves."""
        plain: Denominator = {f: k for f, k in self.bottom.items() if len(f) == 1}
        if len(plain) == len(self.bottom):
            whole = {m: c for m, c in self.top.items() if not plain or _is_multiple(m, plain)}
            rest = {m: c for m, c in self.top.items() if m not in whole}
            return Ratio(whole, plain).cancelled(), Ratio(rest, plain)
        divisor = Ratio({(): 1}, self.bottom).reciprocal()
        lead = max(divisor.top, key=_order)
        quotient, left = NIL, Ratio(self.top)
        while fits := [m for m in left.top if all(m.count(a) >= lead.count(a) for a in lead)]:
            spend(len(left.top))
            highest = max(fits, key=_order)
            share = Ratio.number(Fraction(left.top[highest]) / divisor.top[lead])
            step = share * Ratio.of(*_without(highest, lead))
            quotient, left = quotient + step, left - step * divisor
        return quotient, Ratio(left.top, self.bottom)

    @property
    def atoms(self) -> frozenset[Atom]:
        if self._atoms is None:
            below = [m for factor in self.bottom for m, _ in factor]
            self._atoms = frozenset().union(*self.top, *below)
        return self._atoms

    @property
    def key(self) -> str:
        below = (f"/{_text(factor)}^{count}" for factor, count in sorted(self.bottom.items()))
        return _text(sorted(self.top.items())) + "".join(below)

    @property
    def indices(self) -> frozenset[str]:
        return frozenset().union(*(atom.indices for atom in self.atoms))

    @property
    def constant(self) -> Number | None:
        plain = self.cancelled()
        return None if plain.atoms else plain.top.get((), 0)

    def without(self, atom: Atom) -> Ratio:
        """A single term, with one power of an atom taken out."""
        return Ratio({_without(m, (atom,)): c for m, c in self.top.items()}, self.bottom)

    def replaced(self, value_of: Callable[[Atom], Ratio | None]) -> Ratio:
        """Put a value in place of each atom for which one is given."""
        values = {a: v for a in self.atoms if (v := value_of(a)) is not None}
        if not values:
            return self

        def evaluate(terms: Iterable[tuple[Monomial, Number]]) -> Ratio:
            groups = _grouped(terms, values.__contains__)
            return add_all(
                multiply_all([Ratio(rest), *(values[a] for a in chosen)])
                for chosen, rest in groups.items()
            )

        below = (evaluate(factor) ** -count for factor, count in self.bottom.items())
        return multiply_all([evaluate(self.top.items()), *below])

    def split(self, chosen: Callable[[Atom], bool]) -> Iterator[tuple[Ratio, Ratio]]:
        """As a sum of products: (a single term in the chosen atoms, a ratio free of them)."""
        inside = {atom for atom in self.atoms if chosen(atom)}
        inner = {f: k for f, k in self.bottom.items() if any(a in inside for m, _ in f for a in m)}
        outer = {f: k for f, k in self.bottom.items() if f not in inner}
        plain = Ratio(self.top, inner).cancelled()
        for monomial, rest in _grouped(plain.top.items(), inside.__contains__).items():
            yield Ratio({monomial: 1}, plain.bottom).cancelled(), Ratio(rest, outer)


NIL, UNIT = Ratio.number(0), Ratio.number(1)


def add_all(ratios: Iterable[Ratio]) -> Ratio:
    terms = [ratio for ratio in ratios if ratio.top]
    if len(terms) == 1:
        return terms[0]
    bottom: Denominator = {}
    for ratio in terms:
        for factor, count in ratio.bottom.items():
            bottom[factor] = max(count, bottom.get(factor, 0))
    total: Polynomial = {}
    for ratio in terms:
        top = ratio.top
        for factor, count in bottom.items():
            for _ in range(count - ratio.bottom.get(factor, 0)):
                top = _times(top, dict(factor))
        for monomial, coefficient in top.items():
            total[monomial] = total.get(monomial, 0) + coefficient
    return Ratio({m: c for m, c in total.items() if c}, bottom)


def multiply_all(ratios: Iterable[Ratio]) -> Ratio:
    product = UNIT
    for ratio in ratios:
        product = ratio if product is UNIT else product * ratio
    return product


def _text(terms: Iterable[tuple[Monomial, Number]]) -> str:
    return "<" + "+".join(f"{c}*{'*'.join(m)}" for m, c in terms) + ">"


def _times(left: Polynomial, right: Polynomial) -> Polynomial:
    pairs = len(left) * len(right)
    degree = max(map(len, left), default=0) + max(map(len, right), default=0) if pairs > 8 else 0
    spend(pairs * (1 + degree // 16) + 8)
    if len(right) == 1:  # the common case, in which no two terms can meet
        ((b, d),) = right.items()
        if len(b) > HIGHEST_DEGREE:
            raise Undecided(f"a degree above {HIGHEST_DEGREE} is past the limit")
        return {tuple(sorted(a + b)): c * d for a, c in left.items()}
    product: Polynomial = {}
    for a, c in left.items():
        for b, d in right.items():
            monomial = tuple(sorted(a + b))
            product[monomial] = product.get(monomial, 0) + c * d
    return {m: c for m, c in product.items() if c}


def _grouped(
    terms: Iterable[tuple[Monomial, Number]], chosen: Callable[[Atom], bool]
) -> dict[Monomial, Polynomial]:
    groups: dict[Monomial, Polynomial] = {}
    for monomial, coefficient in terms:
        inside = tuple(filter(chosen, monomial))
        groups.setdefault(inside, {})[_without(monomial, inside)] = coefficient
    return groups


def _without(monomial: Monomial, atoms: Monomial) -> Monomial:
    rest = list(monomial)
    for atom in atoms:
        rest.remove(atom)
    return tuple(rest)


def _is_multiple(monomial: Monomial, atoms: Denominator) -> bool:
    return all(monomial.count(factor[0][0][0]) >= count for factor, count in atoms.items())


def _order(monomial: Monomial) -> tuple[int, Monomial]:
    """A graded order that multiplication respects, as long division needs."""
    return len(monomial), monomial


def _divide(top: Polynomial, factor: Factor) -> Polynomial | None:
    """The exact quotient, or None if there is a remainder."""
    lead, scale = max(factor, key=lambda term: _order(term[0]))
    try:
        if len(factor) == 1:
            return {_without(m, lead): c for m, c in top.items()}
        rest, quotient = dict(top), {}
        while rest:
            spend(len(rest))
            highest = max(rest, key=_order)
            monomial = _without(highest, lead)
            share = rest[highest] * scale if abs(scale) == 1 else Fraction(rest[highest], scale)
            quotient[monomial] = int(share) if share.denominator == 1 else share
            for other, coefficient in factor:
                key = tuple(sorted(monomial + other))
                rest[key] = rest.get(key, 0) - share * coefficient
                if not rest[key]:
                    del rest[key]
    except ValueError:  # a leading term that the factor's does not divide
        return None
    return quotient
