"""Sums over any range: between letters, up to a group's size, to infinity, or over a set.

Decides linearity, split and shifted ranges, and a polynomial times a geometric, exponential or
binomial term. Any other sum is an atom. An infinite sum is taken to converge absolutely.
"""

from math import factorial
from typing import TYPE_CHECKING

import sympy
from sympy import oo
from sympy.core.function import AppliedUndef
from sympy.functions.combinatorial.numbers import stirling

from proofs.claims.calculus import CONVERGENCE, Domain, is_unknown_in
from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Is
from proofs.claims.functions import Product
from proofs.claims.terms import (
    ONE,
    TWO,
    ZERO,
    Term,
    divide,
    multiply,
    parts,
    power,
    subterms,
    subtract,
    variable_of,
    variables_in,
)
from proofs.kernel import atoms, shapes, sums
from proofs.kernel.atoms import SUM
from proofs.kernel.binders import Bound, by_power, entering, unfolded
from proofs.kernel.budget import spend
from proofs.kernel.ledger import Undecided
from proofs.kernel.limits import require_above_zero
from proofs.kernel.powers import reduced
from proofs.kernel.ratio import NIL, UNIT, Ratio, add_all
from proofs.kernel.shapes import minus, plus, raised, times

if TYPE_CHECKING:
    from proofs.kernel.normal_form import Normaliser

LONGEST_WRITTEN_OUT = 200  # terms of a sum with numeric limits
WORK_PER_TERM = 1000


def general_sum(term: Term, normaliser: Normaliser) -> Ratio:
    with entering(term, normaliser) as bound:
        body, letter, low, high = bound
        if low is -oo:
            raise Undecided("a sum from minus infinity is not decided")
        if isinstance(low, Domain):
            whole = normaliser.of(body)
            value = sums.over_set(whole, bound.name, sums.COUNT, low, normaliser.of)
        elif low.is_Integer and high.is_Integer and -1 <= high - low < LONGEST_WRITTEN_OUT:
            return _written_out(bound, ZERO, range(low, high + 1), normaliser)
        else:
            whole = normaliser.of(body)
            _require_ordered(low, high, normaliser)
            pieces = shapes.pieces(unfolded(body, letter, normaliser), letter)
            may_shift = high is not oo or len(pieces) == 1  # a part of a series may diverge
            value = add_all(
                _of_piece(bound._replace(body=p), may_shift, normaliser) for p in pieces
            )
    is_open = any(atom.kind == SUM for atom in value.atoms - whole.atoms)
    if is_open and (high is oo or isinstance(high, Domain)):
        normaliser.ledger.conditions.add(CONVERGENCE)
    return reduced(value)


def _require_ordered(low: Term, high: Term, normaliser: Normaliser) -> None:
    if high is oo or (low in (ZERO, ONE) and normaliser.ledger.says(Is.SIZE, variable_of(high))):
        return
    length = normaliser.of(subtract(high, low)).constant
    if length is None:
        normaliser.ledger.conditions.add(Claim(high, Relation.AT_LEAST, plus(low, -ONE)))
    elif length < -1:
        raise Undecided("a sum runs backwards")


def _written_out(piece: Bound, start: Term, offsets: range, normaliser: Normaliser) -> Ratio:
    spend(WORK_PER_TERM * len(offsets))
    return add_all(normaliser.of(piece.at(plus(start, sympy.S(k)))) for k in offsets)


def _of_piece(piece: Bound, may_shift: bool, normaliser: Normaliser) -> Ratio:
    body, letter, low, high = piece
    is_cut_short = high is oo and is_unknown_in(body, letter, normaliser.ledger.facts)
    if not is_cut_short and (shift := _shift(body, letter)) is not ZERO:
        ends = plus(low, shift), high if high is oo else plus(high, shift)
        moved = Bound(piece.at(plus(letter, minus(shift))), letter, *ends)
        if _may_start_at(ends[0], piece, normaliser):
            value = _between_its_ends(moved, normaliser)
            if may_shift or all(atom.kind != SUM for atom in value.atoms):
                return value
    return _between_its_ends(piece, normaliser)


def _may_start_at(start: Term, piece: Bound, normaliser: Normaliser) -> bool:
    """The letter may be known not to be negative. Then |k| is k, which is wrong further down."""
    holders = (
        t for t in subterms(piece.body) if t.args and piece.letter in variables_in(t.args[0])
    )
    reads_signs = any(
        isinstance(t, sympy.Abs | Product) or (t.is_Pow and not t.exp.is_Integer) for t in holders
    )
    return not reads_signs or normaliser.signs.is_nonnegative(start)


def _between_its_ends(piece: Bound, normaliser: Normaliser) -> Ratio:
    return _up_to(piece, piece.high, normaliser) - _up_to(piece, plus(piece.low, -ONE), normaliser)


def _shift(body: Term, letter: Term) -> Term:
    """c, if the letter first stands as letter + c in a call, a subscript or a divisor."""
    for term in subterms(body):
        is_call = term.is_Indexed or isinstance(
            term, AppliedUndef | sympy.factorial | sympy.binomial
        )
        if is_call or (term.is_Pow and term.exp.is_negative):
            for part in parts(term):
                if (line := shapes.linear(part, letter)) and line[1] == ONE:
                    return line[0]
    return ZERO


def _up_to(piece: Bound, end: Term, normaliser: Normaliser) -> Ratio:
    """The sum from 1 to the end. Below 0 it is minus the sum from end + 1 to 0."""
    if end is oo:
        return _from_one(piece, end, normaliser)
    value = normaliser.of(end).cancelled()
    tops = (term.args[0] for term in subterms(piece.body) if isinstance(term, sympy.binomial))
    if value.constant is None and value in map(normaliser.of, tops):
        return _from_one(piece, end, normaliser)
    offset = 0 if value.bottom else value.top.get((), 0)
    if offset.denominator == 1 and 0 < abs(int(offset)) <= LONGEST_WRITTEN_OUT:
        base = ZERO if value.constant is not None else plus(end, sympy.S(-offset))
        offsets = range(1, int(offset) + 1) if offset > 0 else range(int(offset) + 1, 1)
        if not _may_start_at(base, piece, normaliser):
            return _from_one(piece, end, normaliser)
        try:
            extra = _written_out(piece, base, offsets, normaliser)
        except Undecided:  # a term that has no value, outside the range or not
            return _from_one(piece, end, normaliser)
        return _from_one(piece, base, normaliser) + (extra if offset > 0 else -extra)
    return _from_one(piece, end, normaliser)


def _from_one(piece: Bound, end: Term, normaliser: Normaliser) -> Ratio:
    if end is not oo and not normaliser.of(end):
        return NIL
    weight, found = _Weight(piece, normaliser), []
    for degree, inner, outer in by_power(normaliser.of(multiply(*weight.rest)), piece.letter):
        is_plain = degree is not None and 0 <= degree <= shapes.HIGHEST_DEGREE
        value = weight.moment(degree or 0, end) if is_plain else None
        if value is None:
            summand = reduced(inner * normaliser.of(multiply(*weight.own)))
            value = _as_atom(summand, piece.name, end, normaliser)
        found.append(outer * value)
    return add_all(found)


def _as_atom(summand: Ratio, name: str, end: Term, normaliser: Normaliser) -> Ratio:
    if end is oo:
        return sums.up_to(summand, name, sums.COUNT, oo)
    last = normaliser.of(end).cancelled()
    for atom in last.atoms:
        is_letter = atom.kind == atoms.ENTRY and not atom.subscripts and last == Ratio.of(atom)
        if is_letter and normaliser.ledger.says(Is.SIZE, atom.label):
            return sums.total(summand, name, atom.label)
    return sums.up_to(summand, name, sums.COUNT, last)


class _Weight:
    """A summand as (a/b)ᵏ, perhaps over k! or times C(n, k), and the rest of its factors."""

    def __init__(self, piece: Bound, normaliser: Normaliser) -> None:
        self._normaliser = normaliser
        self.rest: list[Term] = []
        self.own: list[Term] = []
        self._rising, self._falling = ONE, ONE
        self._counts: list[Term] = []
        letter, of = piece.letter, normaliser.of
        for factor in shapes.factors(piece.body, letter):
            base, exponent = factor.args if factor.is_Pow else (factor, ONE)
            if isinstance(base, sympy.exp):
                base, exponent = sympy.exp(ONE, evaluate=False), times(base.args[0], exponent)
            line = None if letter in variables_in(base) else shapes.linear(exponent, letter)
            is_count = (type(base), exponent) in ((sympy.factorial, -ONE), (sympy.binomial, ONE))
            if line:
                is_falling = line[1] == -ONE
                self._falling = times(self._falling, base if is_falling else ONE)
                self._rising = times(self._rising, ONE if is_falling else raised(base, line[1]))
                self.own.append(power(base, times(line[1], letter)))
                self.rest.append(raised(base, line[0]))
            elif is_count and of(base.args[-1]) == of(letter):
                self._counts.append(base)
                self.own.append(factor)
            else:
                self.rest.append(factor)

    def moment(self, degree: int, end: Term) -> Ratio | None:
        """The sum from 1 of the weight times kᵈ, which is a sum of falling powers of k."""
        found = []
        for order in range(bool(degree), degree + 1):
            if (value := self._falling_moment(order, end)) is None:
                return None
            found.append(Ratio.number(int(stirling(degree, order))) * self._normaliser.of(value))
        return add_all(found) - (NIL if degree else UNIT)

    def _falling_moment(self, order: int, end: Term) -> Term | None:
        """The sum from 0 of the weight times k(k − 1)…(k − order + 1)."""
        of, ratio = self._normaliser.of, divide(self._rising, self._falling)
        front, kinds = raised(ratio, order), [type(count) for count in self._counts]
        if kinds == [sympy.factorial] and end is oo:
            return multiply(front, shapes.exp(ratio))
        if kinds == [sympy.binomial] and end is not oo and of(end) == of(self._counts[0].args[0]):
            ways = multiply(*(plus(end, sympy.S(-k)) for k in range(order)))
            total = power(plus(self._rising, self._falling), plus(end, sympy.S(-order)))
            return divide(
                multiply(ways, raised(self._rising, order), total), power(self._falling, end)
            )
        if kinds or not of(subtract(ONE, ratio)):
            return None
        ratio = self._rising if self._falling is ONE else ratio
        if end is oo:
            require_above_zero(subtract(ONE, power(ratio, TWO)), self._normaliser)
            return divide(
                times(sympy.S(factorial(order)), front), raised(subtract(ONE, ratio), order + 1)
            )
        last = power(ratio, plus(end, ONE))
        return None if order else divide(subtract(ONE, last), subtract(ONE, ratio))
