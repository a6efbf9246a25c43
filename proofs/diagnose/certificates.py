"""The search for a term that is visibly not negative, and equals the gap in an inequality.

The gap is put in normal form, and squares are completed: first in the sums Σv², by projecting v
on the other vectors (Gram–Schmidt), then in plain letters. The kernel checks what comes out.
"""

from collections.abc import Callable, Iterator
from itertools import permutations
from typing import TypeAlias

from sympy import Symbol

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Definition, Facts, Is
from proofs.claims.printing import without_minus
from proofs.claims.terms import (
    HALF,
    MINUS_ONE,
    ONE,
    TWO,
    ZERO,
    Term,
    add,
    divide,
    multiply,
    power,
    substitute,
    subtract,
    summation,
    whole,
)
from proofs.diagnose.readback import as_term
from proofs.kernel import Prover, Undecided, atoms
from proofs.kernel.ratio import NIL, Atom, Ratio

Dot: TypeAlias = Callable[[Term, Term], Term]

MOST_TERMS = 400  # of a gap that is worth searching
MOST_STEPS = 300


def certificates(claim: Claim, facts: Facts, prover: Prover) -> Iterator[Term]:
    small, large = claim.small_and_large
    yield from [large] if small == ZERO else []
    yield from _written_surplus(large, small)
    for view in _views(facts):
        for gap in (subtract(large, small), subtract(power(large, TWO), power(small, TWO))):
            try:
                value = prover.normal_form(gap, view)
                found = _Search(view, facts, prover).nonnegative(value)
            except Undecided:
                continue
            yield from [] if found is None else [found]
            if not any(atom.kind == atoms.ROOT for atom in value.atoms):
                break


def _written_surplus(large: Term, small: Term) -> Iterator[Term]:
    """An author who writes a + b ≥ a, or a − b ≤ a, has already given the certificate."""
    for term in large.args if large.is_Add else ():
        yield term
    for negative, size in map(without_minus, small.args if small.is_Add else ()):
        yield from [size] * negative


def named_view(facts: Facts) -> Facts:
    """The facts with estimates and random squares such as σ̂² left as the names they are."""
    definitions = facts.of_type(Definition)
    squares = [d for d in definitions if d.variable.name.endswith("^{2}")]
    return facts.without(
        *squares,
        *(d for d in definitions if d.held and d.head.is_Symbol and facts.is_random(d.head)),
    )


def _views(facts: Facts) -> list[Facts]:
    """A gap is simplest in the highest terms that show its sign, so unfold names by stages."""
    models = [d for d in facts.of_type(Definition) if d.held and d.head.is_Indexed]
    return list(dict.fromkeys([named_view(facts).without(*models), facts.without(*models), facts]))


class _Search:
    def __init__(self, view: Facts, facts: Facts, prover: Prover) -> None:
        self._view, self._facts, self._prover = view, facts, prover
        self._steps = 0
        self._known: dict[Ratio, Term | None] = {}
        self._i, self._j = Symbol("i"), Symbol("j")

    def _form(self, term: Term) -> Ratio:
        return self._prover.normal_form(term, self._view).cancelled()

    def nonnegative(self, value: Ratio) -> Term | None:
        value = value.cancelled()
        if value not in self._known:
            self._steps += 1
            if self._steps > MOST_STEPS or len(value.top) > MOST_TERMS:
                raise Undecided("the search for a certificate is past its limit")
            self._known[value] = None  # a search that comes back to it has found nothing
            self._known[value] = self._quotient(value) if value else ZERO
        return self._known[value]

    def _quotient(self, value: Ratio) -> Term | None:
        """Settle each factor's sign apart. Factors are stored up to sign, so try both."""
        content, factors = value.factored()
        powers = {f: factors.get(f, 0) - value.bottom.get(f, 0) for f in (*factors, *value.bottom)}
        pieces, sign = [], 1
        for factor, count in powers.items():
            base = Ratio(dict(factor))
            piece = self._polynomial(base) if count % 2 else as_term(base)
            if piece is None:
                piece, sign = self._polynomial(-base), -sign
            if piece is None:
                return None
            pieces.append(piece if count == 1 else power(piece, whole(count)))
        return (
            multiply(as_term(Ratio.number(abs(content))), *pieces) if sign * content > 0 else None
        )

    def _polynomial(self, value: Ratio) -> Term | None:
        if all(
            c > 0 and all(m.count(a) % 2 == 0 or self._is_nonnegative(a) for a in m)
            for m, c in value.top.items()
        ):
            return as_term(value)
        if (
            len(value.atoms) == 1
            and self._is_size(min(value.atoms))
            and len(value.top) == 2
            and value.top.get((min(value.atoms),), 0) > 0
        ):
            return as_term(value)  # n − k: the kernel knows when that is positive
        for atom in sorted(value.atoms, reverse=True):
            pieces = {
                len(next(iter(inner.top))): outer for inner, outer in value.split(atom.__eq__)
            }
            if max(pieces) == 1 and (vector := self._squared_vector(atom)) is not None:
                found = self._by_projection(value, atom, vector, pieces[1])
            elif max(pieces) == 2 and not self._squared_vector(atom):
                found = self._by_square(atom, pieces[2], pieces.get(1, NIL), pieces.get(0, NIL))
            else:
                continue
            if found is not None:
                return found
        return None

    def _is_size(self, atom: Atom) -> bool:
        return atom.kind == atoms.ENTRY and self._facts.says(Is.SIZE, atom.label)

    def _is_nonnegative(self, atom: Atom) -> bool:
        try:
            term = as_term(Ratio.of(atom))
            self._prover.prove(Claim(term, Relation.AT_LEAST, ZERO), self._facts, term)
        except Undecided:
            return False
        return True

    def _squared_vector(self, atom: Atom) -> Term | None:
        """vᵢ, if the atom is Σvᵢ²."""
        if atom.kind != atoms.SUM or len(atom.label) > 1 or any(map(self._is_index, atom.indices)):
            return None
        body = as_term(Ratio.of(atom)).args[0]
        return body.base if body.is_Pow and body.exp == 2 else None

    def _is_index(self, name: str) -> bool:
        return name in (atoms.identity(self._i), atoms.identity(self._j))

    def _by_square(self, atom: Atom, a: Ratio, b: Ratio, c: Ratio) -> Term | None:
        """a·t² + b·t + c = a·(t + b/2a)² + (c − b²/4a)."""
        if (lead := self.nonnegative(a)) is None:
            return None
        shift = b / (a * Ratio.number(2))
        rest = self.nonnegative(c - a * shift * shift)
        return (
            None
            if rest is None
            else add(multiply(lead, power(as_term(Ratio.of(atom) + shift), TWO)), rest)
        )

    def _by_projection(self, value: Ratio, atom: Atom, vector: Term, weight: Ratio) -> Term | None:
        """Take out weight·Σ(v − its projection on the others)², and go on with what is left."""
        size = atom.label[0][1]

        def dot(a: Term, b: Term) -> Term:
            return summation(multiply(a, b), self._i, ONE, size)

        others = [
            v
            for a in sorted(value.atoms)
            if a != atom and (v := self._squared_vector(a)) is not None
        ]
        basis = [v for v in [ONE, *others] if self._form(dot(v, vector)).atoms & value.atoms]
        if (lead := self.nonnegative(weight)) is None:
            return None
        for count in range(len(basis), -1, -1):
            for chosen in permutations(basis, count) if count < 2 else [basis[:count]]:
                *earlier, residual = self._orthogonal([*chosen, vector], dot)
                rest = value - weight * self._form(dot(residual, residual))
                square = multiply(lead, dot(residual, residual))
                if len(chosen) - (ONE in chosen) == 1:
                    square = self._lagrange(weight, earlier, vector, dot, size) or square
                if (found := self.nonnegative(rest)) is not None:
                    return add(square, found)
        return None

    def _orthogonal(self, vectors: list[Term], dot: Dot) -> list[Term]:
        done: list[Term] = []
        for vector in vectors:
            shares = [
                multiply(MINUS_ONE, as_term(self._form(divide(dot(vector, b), dot(b, b)))), b)
                for b in done
            ]
            done.append(add(vector, *shares))
        return done

    def _lagrange(
        self, weight: Ratio, basis: list[Term], vector: Term, dot: Dot, size: Term
    ) -> Term | None:
        """Σa²·Σ(b − projection)² = ½ΣΣ(aᵢbⱼ − aⱼbᵢ)², which needs no division by Σa²."""
        a, b = basis[-1], self._orthogonal([*basis[:-1], vector], dot)[-1]
        lead = self.nonnegative(weight / self._form(dot(a, a)))
        if lead is None:
            return None
        a_j, b_j = (substitute(v, {self._i: self._j}) for v in (a, b))
        cross = power(subtract(multiply(a, b_j), multiply(a_j, b)), TWO)
        return multiply(
            HALF, lead, summation(summation(cross, self._j, ONE, size), self._i, ONE, size)
        )
