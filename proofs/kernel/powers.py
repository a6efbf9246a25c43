"""Exponentials, powers and logarithms as atoms, by the rules that need no knowledge of signs.

An exponent is split into its terms, and its whole part is multiplied out: aᵇ⁺ᶜ⁺¹ = a·aᵇ·aᶜ. A power
is the principal one, so this holds for any base but zero. A logarithm is that of the size of its
argument, so it splits over all factors. Splitting a base needs signs, and is not done here.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import floor

from sympy import factorint

from proofs.kernel import atoms
from proofs.kernel.atoms import ROOT, without_squared_roots
from proofs.kernel.factoring import factorised, lowest_terms
from proofs.kernel.ledger import Undecided
from proofs.kernel.ratio import NIL, UNIT, Atom, Monomial, Polynomial, Ratio, add_all, multiply_all

EXP = "exp"  # e to the power of one term
POWER = "power"  # a base to the power of one term, which if a number lies between 0 and 1
LOG = "log"  # the logarithm of the size of one factor
PRINCIPAL_LOG = "principal log"  # of a factor that may be negative; only ever in an exponent

HALF, MINUS_ONE = Ratio.number(Fraction(1, 2)), Ratio.number(-1)
LARGEST_NUMBER_BITS = 100_000


def _atom(kind: str, *arguments: Ratio) -> Ratio:
    return Ratio.of(atoms.make(kind, "", arguments=arguments))


def lone_atom(ratio: Ratio) -> Atom | None:
    """The atom that a ratio is, if it is no more than that."""
    atom = min(ratio.atoms, default=None)
    return atom if atom is not None and ratio == Ratio.of(atom) else None


def as_power(atom: Atom) -> tuple[Ratio | None, Ratio] | None:
    """The base and the exponent of an atom that is a power. The base e is None."""
    if atom.kind == ROOT:
        return atom.arguments[0], HALF
    if atom.kind == POWER:
        return atom.arguments[0], atom.arguments[1]
    return (None, atom.arguments[0]) if atom.kind == EXP else None


def is_real(ratio: Ratio) -> bool:
    """Whether each atom is real, and not just the whole that they make."""
    return all(map(_is_real, ratio.atoms))


@lru_cache(maxsize=16384)
def _is_real(atom: Atom) -> bool:
    turns = atom.kind in (POWER, ROOT) and atom.arguments[0] == MINUS_ONE
    return not turns and atom.kind != PRINCIPAL_LOG and all(map(is_real, atom.arguments))


def settled(ratio: Ratio) -> Ratio:
    """One spelling for a value that is to stand inside an atom: no root below the line."""
    ratio = reduced(ratio)
    for (monomial, _), *others in list(ratio.bottom):
        if not others and monomial[0].kind == ROOT:
            root = Ratio.of(*monomial)
            ratio = reduced((ratio * root).cancelled() * root / monomial[0].arguments[0])
    return lowest_terms(ratio)


def _terms(exponent: Ratio) -> Iterator[Ratio]:
    for part in settled(exponent).quotient_and_rest():
        for monomial, coefficient in part.top.items():
            yield Ratio({monomial: coefficient}, part.bottom).cancelled()


def exp(exponent: Ratio) -> Ratio:
    factors = []
    for term in _terms(exponent):
        (monomial,) = term.top
        log = next((atom for atom in monomial if atom.kind == PRINCIPAL_LOG), None)
        factors.append(power(log.arguments[0], term.without(log)) if log else _atom(EXP, term))
    return reduced(multiply_all(factors))


def power(base: Ratio, exponent: Ratio) -> Ratio:
    """Only the size of the number in the base is split off."""
    value = exponent.constant
    if value is not None and value.denominator == 1:
        return whole_power(base, int(value))
    if not base:
        if value is None or value < 0:
            raise Undecided("a power of zero is not decided")
        return NIL
    base = base.cancelled()
    size = abs(base.factored()[0])
    parts = [(Ratio.number(prime), count) for prime, count in _primes(size)]
    parts += [(rest, 1)] if (rest := base * Ratio.number(1 / size)) != UNIT else []
    return multiply_all(
        _to_one_term(part, term)
        for part, count in parts
        for term in _terms(exponent * Ratio.number(count))
    )


def _to_one_term(base: Ratio, term: Ratio) -> Ratio:
    if (value := term.constant) is None:
        return _atom(POWER, base, term)
    rest = Ratio.number(value - floor(value))
    radical = _atom(ROOT, base) if rest == HALF else _atom(POWER, base, rest) if rest else UNIT
    if rest == HALF and value < 0:  # a root may stand below the line, as in a t ratio
        return whole_power(base, floor(value) + 1) / radical
    return whole_power(base, floor(value)) * radical


def whole_power(base: Ratio, count: int) -> Ratio:
    if not (number := base.constant):
        return base**count
    size = abs(number.numerator * number.denominator)
    if size > 1 and size.bit_length() * abs(count) > LARGEST_NUMBER_BITS:
        raise Undecided("a number this large is past the limit")
    return Ratio.number(Fraction(number) ** count)


def _primes(size: Fraction) -> Iterator[tuple[int, int]]:
    """A factor that is too large to split is taken as it is."""
    for number, side in ((size.numerator, 1), (size.denominator, -1)):
        found = factorint(number, limit=10_000) if number.bit_length() < 400 else {number: 1}
        yield from ((int(prime), side * int(count)) for prime, count in found.items())


def log_of_size(ratio: Ratio) -> Ratio:
    if not ratio:
        raise Undecided("the logarithm of zero has no value")
    content, factors = factorised(settled(ratio))
    numbers = [(_atom(LOG, Ratio.number(prime)), count) for prime, count in _primes(abs(content))]
    logs = [(_log_of_factor(factor), count) for factor, count in factors]
    return add_all(log * Ratio.number(count) for log, count in numbers + logs)


def _log_of_factor(factor: Ratio) -> Ratio:
    atom = lone_atom(factor)
    if atom and (pair := as_power(atom)) and is_real(pair[1]):
        return pair[1] if pair[0] is None else pair[1] * log_of_size(pair[0])
    # 1 + e⁻ˣ is written as e⁻ˣ(eˣ + 1), so that each exponent is positive.
    for falling in sorted(a for a in factor.atoms if a.kind == EXP and _is_real(a)):
        if min(falling.arguments[0].top.values()) < 0 and not atom:
            exponent = falling.arguments[0]
            if len(exponent.bottom) == sum(len(below) == 1 for below in exponent.bottom):
                return exponent + log_of_size(factor * exp(-exponent))
    return _atom(LOG, factor)


def principal_log(ratio: Ratio) -> Ratio:
    if not ratio:
        raise Undecided("the logarithm of zero has no value")
    return _atom(PRINCIPAL_LOG, ratio.cancelled())


def reduced(ratio: Ratio) -> Ratio:
    """The ratio with the powers of each base joined in each term, and none below the line."""
    if not any(atom.kind in (EXP, POWER) for atom in ratio.atoms):
        return without_squared_roots(ratio)
    bottom, lifted = {}, []
    for factor, count in ratio.bottom.items():
        if len(factor) == 1 and as_power(atom := factor[0][0][0]):
            lifted += [atom] * count
        else:
            bottom[factor] = count
    groups: dict[Monomial, Polynomial] = {}
    for monomial, coefficient in ratio.top.items():
        own = tuple(filter(as_power, monomial))
        rest = tuple(atom for atom in monomial if atom not in own)
        groups.setdefault(own, {})[rest] = coefficient
    top = add_all(_joined(own, tuple(lifted)) * Ratio(rest) for own, rest in groups.items())
    return without_squared_roots(top * Ratio({(): 1}, bottom))


@lru_cache(maxsize=16384)
def _joined(above: Monomial, below: Monomial) -> Ratio:
    exponents: dict[Ratio | None, list[Ratio]] = {}
    for side, sign in ((above, UNIT), (below, MINUS_ONE)):
        for base, exponent in filter(None, map(as_power, side)):
            exponents.setdefault(base, []).append(sign * exponent)
    return multiply_all(
        _atom(EXP, term) if base is None else _to_one_term(base, term)
        for base, own in exponents.items()
        for term in _terms(add_all(own))
    )


atoms.BUILDERS |= {
    EXP: lambda _, __, arguments: exp(*arguments),
    POWER: lambda _, __, arguments: power(*arguments),
    LOG: lambda _, __, arguments: log_of_size(*arguments),
    PRINCIPAL_LOG: lambda _, __, arguments: principal_log(*arguments),
}
