"""The kernel's normal form as a term again, for searches and for people. Never trusted."""

from fractions import Fraction
from itertools import groupby

import sympy
from sympy import KroneckerDelta, Symbol

from proofs.claims import terms
from proofs.claims.functions import call
from proofs.claims.terms import HALF, ONE, Cov, E, Term, Var, add, multiply, power, whole
from proofs.kernel import Undecided, atoms, powers
from proofs.kernel.ratio import Atom, Index, Monomial, Number, Ratio
from proofs.kernel.sums import rename

LETTERS = "ijklm"


def as_term(ratio: Ratio) -> Term:
    plain = ratio.cancelled()
    below = [
        power(_polynomial(dict(factor)), whole(-count))
        for factor, count in sorted(plain.bottom.items())
    ]
    return multiply(_polynomial(plain.top), *below)


def _polynomial(top: dict[Monomial, Number]) -> Term:
    ordered = sorted(top.items(), key=lambda pair: (pair[1] < 0, -len(pair[0]), pair[0]))
    return add(
        *(multiply(_number(coefficient), *_powers(monomial)) for monomial, coefficient in ordered)
    )


def _number(value: Number) -> Term:
    return sympy.Rational(*Fraction(value).as_integer_ratio())


def _powers(monomial: Monomial) -> list[Term]:
    counted = [(atom, len(list(group))) for atom, group in groupby(monomial)]
    counted.sort(key=lambda pair: _place(pair[0]))
    return [
        _atom(atom) if count == 1 else power(_atom(atom), whole(count)) for atom, count in counted
    ]


def _place(atom: Atom) -> tuple[int, bool]:
    """Sums go last, so that none seems to reach too far. Plain letters go first, as in nσ²."""
    is_plain_letter = (
        isinstance(atom.label, Symbol) and len(atom.label.name) == 1 and atom.label.name.isalpha()
    )
    return atom.height, not is_plain_letter


def _index(index: Index) -> Term:
    return add(getattr(index.name, "variable", terms.ZERO), whole(index.offset))


def _atom(atom: Atom) -> Term:
    indices = [_index(index) for index in atom.subscripts]
    if atom.kind == atoms.ENTRY:
        return terms.entry(atom.label, *indices) if indices else atom.label
    if atom.kind == atoms.SAME:
        return KroneckerDelta(*indices, evaluate=False)
    if atom.kind == atoms.SUM:
        fresh = [s for s in map(Symbol, LETTERS) if atoms.identity(s) not in atom.indices]
        bound = list(zip(atom.label, fresh, strict=False))
        body = as_term(
            rename(atom.arguments[0], {name: Index(atoms.identity(s)) for (name, _), s in bound})
        )
        for (_, size), symbol in reversed(bound):
            body = terms.summation(body, symbol, ONE, size)
        return body
    arguments = [as_term(argument) for argument in atom.arguments]
    if atom.kind == atoms.ROOT:
        return power(arguments[0], HALF)
    if atom.kind == powers.POWER:
        return power(*arguments)
    if atom.kind == powers.EXP:
        return call(sympy.exp, *arguments)
    if atom.kind == powers.LOG:
        is_plain = min(atom.arguments[0].top.values()) > 0  # 1 − p is kept as p − 1
        return call(sympy.log, arguments[0] if is_plain else call(sympy.Abs, *arguments))
    if atom.kind == atoms.CUMULANT and len(arguments) <= 2:
        return (
            E(*arguments)
            if len(arguments) == 1
            else Var(arguments[0])
            if len(set(arguments)) == 1
            else Cov(*arguments)
        )
    if atom.kind == atoms.FUNCTION:
        make = atom.label[1]
        if make is None and arguments:
            return power(*arguments)
        return (
            sympy.pi
            if not arguments
            else make(*arguments)
            if not issubclass(make, sympy.Function)
            or issubclass(make, sympy.core.function.AppliedUndef)
            else make(*arguments, evaluate=False)
        )
    raise Undecided("this normal form has no plain spelling")
