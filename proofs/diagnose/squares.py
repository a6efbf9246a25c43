"""Writing a normal form as a sum of squares.

Squares are completed first in the sums Σv², by projecting v on the other vectors (Gram–Schmidt),
and then in plain letters. The kernel checks whatever comes out.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from sympy import Symbol

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Is
from proofs.claims.knowledge import Facts
from proofs.claims.terms import (
    HALF,
    ONE,
    TWO,
    ZERO,
    Term,
    Variable,
    add,
    divide,
    factors_of,
    multiply,
    negate,
    power,
    substitute,
    subtract,
    summation,
    whole,
)
from proofs.diagnose.readback import as_term
from proofs.diagnose.tidy import mean_of
from proofs.kernel import Prover, Undecided, atoms
from proofs.kernel.ratio import NIL, Atom, Ratio

MOST_TERMS = 400  # of a gap that is worth searching
MOST_STEPS = 300
I, J = Symbol("i"), Symbol("j")  # noqa: E741


class Squares:
    def __init__(
        self,
        view: Facts,
        facts: Facts,
        prover: Prover,
        names: Mapping[Variable, Term],
        may_divide: bool,
    ) -> None:
        """Normal forms are taken under `view`. `names` says what each stand-in abbreviates.

        A projection reads best, but it divides by a sum that may be zero.
        """
        self._view, self._facts, self._prover, self._names = view, facts, prover, names
        self._may_divide = may_divide
        self._known: dict[Ratio, Term | None] = {}

    def candidates(self, value: Ratio, named_squares: Iterable[Term]) -> Iterator[Term]:
        for total in named_squares if self._may_divide else ():
            known = self._form(total)
            share = (value / known).cancelled() if known else NIL
            is_factor = share and len(share.top) < len(value.cancelled().top) / 2
            if is_factor and (rest := self.nonnegative(share)) is not None:
                yield _product(rest, total)
        if (found := self.nonnegative(value)) is not None:
            yield found

    def nonnegative(self, value: Ratio) -> Term | None:
        value = value.cancelled()
        if value not in self._known:
            if len(self._known) > MOST_STEPS or len(value.top) > MOST_TERMS:
                raise Undecided("the search for a certificate is past its limit")
            self._known[value] = None  # a search that comes back to it has found nothing
            self._known[value] = self._quotient(value) if value else ZERO
        return self._known[value]

    def _form(self, term: Term) -> Ratio:
        return self._prover.normal_form(term, self._view).cancelled()

    def _term(self, value: Ratio) -> Term:
        return substitute(as_term(value), self._names)

    def _quotient(self, value: Ratio) -> Term | None:
        """Settle each factor's sign apart. Factors are stored up to sign, so try both."""
        content, above = value.factored()
        powers = Counter(above)
        powers.subtract(value.bottom)
        pieces = []
        for factor, count in powers.items():
            base = Ratio(dict(factor))
            piece = self._polynomial(base) if count % 2 else self._term(base)
            if piece is None:
                piece, content = self._polynomial(-base), -content
            if piece is None:
                return None
            pieces.append(piece if count == 1 else power(piece, whole(count)))
        return _product(as_term(Ratio.number(content)), *pieces) if content > 0 else None

    def _polynomial(self, value: Ratio) -> Term | None:
        if self._is_plainly_nonnegative(value):
            return self._term(value)
        powers = {atom: _by_degree(value, atom) for atom in sorted(value.atoms, reverse=True)}
        # An atom whose leading coefficient holds no sum goes first: dividing by that is safe.
        for atom in sorted(powers, key=lambda a: _holds_a_sum(powers[a][max(powers[a])])):
            by_degree = powers[atom]
            vector, found = self._squared_vector(atom), None
            if vector is not None and max(by_degree) == 1:
                found = self._by_projection(value, atom, vector, by_degree[1])
            elif vector is None and max(by_degree) == 2:
                found = self._by_square(atom, *(by_degree.get(k, NIL) for k in (2, 1, 0)))
            if found is not None:
                return found
        return None

    def _is_plainly_nonnegative(self, value: Ratio) -> bool:
        if len(value.atoms) == 1 and self._facts.says(Is.SIZE, min(value.atoms).label):
            linear = value.top.get((min(value.atoms),), 0) > 0 and max(map(len, value.top)) == 1
            if linear:  # n − k: the kernel knows when that is positive
                return True
        odd = {atom for monomial in value.top for atom in monomial if monomial.count(atom) % 2}
        return min(value.top.values()) > 0 and all(map(self._is_nonnegative, odd))

    def _is_nonnegative(self, atom: Atom) -> bool:
        try:
            term = self._term(Ratio.of(atom))
            self._prover.prove(Claim(term, Relation.AT_LEAST, ZERO), self._facts, term)
        except Undecided:
            return False
        return True

    def _squared_vector(self, atom: Atom) -> Term | None:
        """vᵢ, if the atom is Σvᵢ²."""
        is_free = atom.indices.isdisjoint(map(atoms.identity, (I, J)))
        if atom.kind != atoms.SUM or len(atom.label) > 1 or not is_free:
            return None
        body = as_term(Ratio.of(atom)).args[0]
        return body.base if body.is_Pow and body.exp == 2 else None

    def _by_square(self, atom: Atom, a: Ratio, b: Ratio, c: Ratio) -> Term | None:
        """a·t² + b·t + c = a·(t + b/2a)² + (c − b²/4a)."""
        if (lead := self.nonnegative(a)) is None:
            return None
        shift = b / (a * Ratio.number(2))
        rest = self.nonnegative(c - a * shift * shift)
        square = power(self._term(Ratio.of(atom) + shift), TWO)
        return None if rest is None else add(_product(lead, square), rest)

    def _by_projection(self, value: Ratio, atom: Atom, vector: Term, weight: Ratio) -> Term | None:
        """Take out weight·Σ(v − its projection on other vectors)², and go on with the rest."""
        if (lead := self.nonnegative(weight)) is None:
            return None
        size = atom.label[0][1]
        others = [self._squared_vector(other) for other in sorted(value.atoms - {atom})]
        candidates = [ONE, *(other for other in others if other is not None)]
        # A vector helps if its product with this one is in the gap, or is fixed by a constraint.
        products = {v: self._form(_dot(v, vector, size)).atoms - value.atoms for v in candidates}
        basis = [v for v, extra in products.items() if not any(atom.height for atom in extra)]
        if found := self._by_cross_terms(value, vector, weight, basis, size):
            return add(_product(lead, found[0]), found[1])
        smaller = [basis[:count] for count in range(len(basis), 1, -1)]
        for chosen in [*smaller, *([v] for v in basis), []]:
            *earlier, residual = self._orthogonal([*chosen, vector], size)
            length = _dot(residual, residual, size)
            if (rest := self.nonnegative(value - weight * self._form(length))) is not None:
                is_pair = len([v for v in chosen if v != ONE]) == 1 and not self._may_divide
                pairs = self._lagrange(weight, earlier, vector, size) if is_pair else None
                return add(_product(lead, length) if pairs is None else pairs, rest)
        return None

    def _by_cross_terms(
        self, value: Ratio, vector: Term, weight: Ratio, basis: list[Term], size: Term
    ) -> tuple[Term, Term] | None:
        """w·Σv² + c·Σva + … = w·Σ(v + ca/2w)² + …, if the cross sums stand in the first power."""
        centring = [ONE] if ONE in basis else []
        shares = []
        for other in basis[len(centring) :]:
            cross = max(self._form(_dot(other, vector, size)).atoms, default="")
            by_degree = _by_degree(value, cross)
            if max(by_degree) != 1:
                return None
            share = self._term(by_degree[1] / (weight * Ratio.number(2)))
            shares.append(multiply(share, self._orthogonal([*centring, other], size)[-1]))
        residual = add(self._orthogonal([*centring, vector], size)[-1], *shares)
        length = _dot(residual, residual, size)
        rest = self.nonnegative(value - weight * self._form(length)) if shares else None
        return None if rest is None else (length, rest)

    def _orthogonal(self, vectors: list[Term], size: Term) -> list[Term]:
        done: list[Term] = []
        for vector in vectors:
            shares = [(self._share(vector, other, size), other) for other in done]
            done.append(
                add(vector, *(negate(multiply(*pair)) for pair in shares if pair[0] != ZERO))
            )
        return done

    def _share(self, vector: Term, other: Term, size: Term) -> Term:
        product, length = (
            _dot(vector, other, size),
            size if other == ONE else _dot(other, other, size),
        )
        value = self._form(product)
        if not _holds_a_sum(value):  # a constraint has fixed it
            return divide(as_term(value), length) if value else ZERO
        if other == ONE and vector.is_Indexed and self._facts.definition(mean_of(vector.base)):
            return mean_of(vector.base)
        return divide(product, length)

    def _lagrange(self, weight: Ratio, basis: list[Term], vector: Term, size: Term) -> Term | None:
        """Σa²·Σ(b − projection)² = ½ΣΣ(aᵢbⱼ − aⱼbᵢ)², which needs no division by Σa²."""
        a, b = basis[-1], self._orthogonal([*basis[:-1], vector], size)[-1]
        if (lead := self.nonnegative(weight / self._form(_dot(a, a, size)))) is None:
            return None
        a_j, b_j = (substitute(v, {I: J}) for v in (a, b))
        cross = power(subtract(multiply(a, b_j), multiply(a_j, b)), TWO)
        return _product(HALF, lead, summation(summation(cross, J, ONE, size), I, ONE, size))


def _by_degree(value: Ratio, atom: str) -> dict[int, Ratio]:
    """The value as a polynomial in one atom."""
    return {len(min(inner.top)): outer for inner, outer in value.split(lambda a: a == atom)}


def _holds_a_sum(value: Ratio) -> bool:
    return any(atom.height for atom in value.atoms)


def _dot(a: Term, b: Term, size: Term) -> Term:
    return summation(power(a, TWO) if a == b else multiply(a, b), I, ONE, size)


def _product(*terms: Term) -> Term:
    """A product in which equal factors are gathered, so that n/n does not show."""
    powers: Counter[Term] = Counter()
    for factor in (f for term in terms for f in factors_of(term)):
        is_power = factor.is_Pow and factor.exp.is_Integer
        for base in factors_of(factor.base) if is_power else [factor]:
            powers[base] += int(factor.exp) if is_power else 1
    return multiply(*(b if k == 1 else power(b, whole(k)) for b, k in powers.items() if k))
