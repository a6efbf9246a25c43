"""Expectation, for symbolic n and at any degree.

E passes through sums and fixed factors. What is left is a product of random leaves, whose mean is
a sum over set partitions of joint cumulants. A cumulant that no fact fixes stays an atom, which
also gives the general rules of E, Var and Cov. A random denominator, root or logarithm is a leaf:
E never passes through it.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from math import comb, prod

from proofs.claims.claim import Claim, Relation
from proofs.claims.facts import Is, Moment
from proofs.claims.families import least_degrees
from proofs.claims.terms import Term, Variable, is_family, sort_key, whole
from proofs.kernel import atoms
from proofs.kernel.atoms import ENTRY, SUM
from proofs.kernel.budget import spend
from proofs.kernel.ledger import Ledger, Undecided
from proofs.kernel.matrices import moments as of_matrices
from proofs.kernel.ratio import NIL, UNIT, Atom, Index, Ratio, add_all, multiply_all
from proofs.kernel.sums import Bound, closed, opened, rename

HIGHEST_MOMENT = 32
MOST_DIFFERENT_FACTORS = 8

type Leaves = tuple[Ratio, ...]  # each is a random atom, or 1 over a random factor
type Cumulant = Callable[[Leaves], Ratio]


class Moments:
    def __init__(self, ledger: Ledger, normal_form: Callable[[Term], Ratio]) -> None:
        self._ledger = ledger
        self._normal_form = normal_form

    def is_random(self, atom: Atom) -> bool:
        return any(map(self._varies, atom.variables))

    def _varies(self, variable: Variable) -> bool:
        return not (self._ledger.says(Is.FIXED, variable) or self._ledger.says(Is.SIZE, variable))

    def random_variables(self, *ratios: Ratio) -> list[Variable]:
        found = {v for ratio in ratios for atom in ratio.atoms for v in atom.variables}
        return sorted(filter(self._varies, found), key=sort_key)

    def mean(self, ratio: Ratio) -> Ratio:
        pieces = self.split(ratio)
        return add_all(outer * self._mean_of_term(inner) for inner, outer in pieces).cancelled()

    def split(self, ratio: Ratio) -> Iterator[tuple[Ratio, Ratio]]:
        """As a sum of products: (a single random term, a fixed weight)."""
        random = set(self.random_variables(ratio))
        return ratio.split(lambda atom: not random.isdisjoint(atom.variables))

    def covariance(self, left: Ratio, right: Ratio) -> Ratio:
        return self._ledger.remember(
            ("covariance", left, right),
            lambda: self.mean((left - self.mean(left)) * (right - self.mean(right))),
        )

    def _mean_of_term(self, term: Ratio) -> Ratio:
        return self._ledger.remember(("mean", term), lambda: self._compute_mean(term))

    def _compute_mean(self, term: Ratio) -> Ratio:
        (monomial,) = term.top
        totals = [atom for atom in monomial if atom.kind == SUM]
        totals = totals or list(filter(of_matrices.is_compound, monomial))
        if not totals:
            below = [Ratio({(): 1}, {factor: k}) for factor, k in sorted(term.bottom.items())]
            return self._moment((*map(Ratio.of, monomial), *below), self.cumulant)
        if len(totals) == len(monomial) > 2 and not term.bottom and self._are_rowwise(totals):
            return self._moment(tuple(map(Ratio.of, totals)), self._cumulant_of_sums)
        body, bound = self.opened(totals[0], term.indices)
        return closed(self.mean(term.without(totals[0]) * body), bound)

    def opened(self, atom: Atom, taken: frozenset[str]) -> tuple[Ratio, Bound]:
        """A sum, or a product of matrices, as its general term and the indices to sum over."""
        if atom.kind == SUM:
            return opened(atom, taken)
        return of_matrices.opened(atom, self.is_random, taken)

    def _are_rowwise(self, totals: list[Atom]) -> bool:
        """Whether all are sums over one range, of terms that are independent from row to row."""
        if any(atom.kind != SUM for atom in totals):
            return False
        sizes = {size for atom in totals for _, size in atom.label}
        if len(sizes) > 1 or any(
            len(atom.label) > 1
            or self._places(*atom.arguments) != frozenset({Index(atom.label[0][0])})
            for atom in totals
        ):
            return False
        variables = self.random_variables(*map(Ratio.of, totals))
        says = self._ledger.says
        return says(Is.INDEPENDENT, *variables) or (
            len(variables) == 1
            and says(Is.JOINTLY_NORMAL, *variables)
            and says(Is.UNCORRELATED, *variables)
        )

    def _cumulant_of_sums(self, totals: Leaves) -> Ratio:
        """Independent rows add their cumulants, so many sums collapse into one."""
        taken = frozenset().union(*(total.indices for total in totals))
        opened_sums = [opened(min(total.atoms), taken) for total in totals]
        return closed(self._cumulant_of_terms(tuple(b for b, _ in opened_sums)), opened_sums[0][1])

    def _cumulant_of_terms(self, terms: Leaves) -> Ratio:
        def compute() -> Ratio:
            split = self._split_terms(terms, self._cumulant_of_terms)
            return self.mean(multiply_all(terms)) - split

        return self._ledger.remember(("cumulant of terms", terms), compute)

    def _moment(self, leaves: Leaves, cumulant: Cumulant) -> Ratio:
        if len(leaves) > HIGHEST_MOMENT or len(set(leaves)) > MOST_DIFFERENT_FACTORS:
            raise Undecided("a moment of so many factors is past the limit")
        if not leaves:
            return UNIT
        return self._ledger.remember(
            ("moment", leaves), lambda: self._split_terms(leaves, cumulant) + cumulant(leaves)
        )

    def _split_terms(self, leaves: Leaves, cumulant: Cumulant) -> Ratio:
        """The moment's terms from all partitions with more than one block."""
        terms = []
        for ways, block, rest in _blocks_with_first(leaves):
            spend(20 * len(leaves))
            if rest and (value := cumulant(block)):
                terms.append(Ratio.number(ways) * value * self._moment(rest, cumulant))
        return add_all(terms)

    def cumulant(self, leaves: Leaves) -> Ratio:
        return self._ledger.remember(("cumulant", leaves), lambda: self._cumulant(leaves))

    def _cumulant(self, leaves: Leaves) -> Ratio:
        variables = self.random_variables(*leaves)
        entries = [_as_entry(leaf) for leaf in leaves]
        plain = None not in entries
        places = [self._places(leaf) for leaf in leaves]
        if not all(map(self._is_covered, leaves)):
            return atoms.cumulant(leaves)
        if len(once := self._without_repeats(leaves)) < len(leaves):
            return self._moment(once, self.cumulant) - self._split_terms(leaves, self.cumulant)
        if len(variables) > 1 and self._falls_apart(leaves, variables):
            return NIL
        stated = of_matrices.stated_cumulant(leaves, self, self._ledger, self._normal_form)
        if stated is not None:
            return stated
        if plain and len(leaves) == 2 and len(variables) == 2:
            if self._ledger.says(Is.UNCORRELATED, *variables):
                return NIL
        elif plain and len(leaves) > 2 and self._is_normal(leaves, variables):
            return NIL
        if any(place is None for place in places):
            return atoms.cumulant(leaves)
        spots = sorted({spot for place in places for spot in place or ()})
        if len(spots) <= 1:
            return self._at_one_index(leaves, variables, spots[0] if spots else None)
        if any(not place for place in places):  # a lone variable is tied to every observation
            return atoms.cumulant(leaves)
        together = multiply_all(atoms.same(spots[0], spot) for spot in spots[1:])
        moved = tuple(self._moved(leaf, spots[0]) for leaf in leaves)
        diagonal = together * self.cumulant(moved) if together else NIL
        pair_of_one_family = plain and len(leaves) == 2 and len(variables) == 1
        if pair_of_one_family and self._ledger.says(Is.UNCORRELATED, *variables):
            return diagonal
        if self._ledger.says(Is.INDEPENDENT, *variables):
            return diagonal
        return diagonal + (UNIT - together) * atoms.cumulant(leaves)

    def _at_one_index(self, leaves: Leaves, variables: list[Variable], at: Index | None) -> Ratio:
        entries = [entry for leaf in leaves if (entry := _as_entry(leaf))]
        fact = (
            self._ledger.moment([e.label for e in entries]) if len(entries) == len(leaves) else None
        )
        if len(entries) == len(leaves) and len(variables) == 1 and len(set(leaves)) == 1:
            fact = fact or self._by_its_law(variables[0], len(leaves))
        if fact is not None:
            value = self._normal_form(fact.value)
            if any(map(self.is_random, value.atoms)):
                raise Undecided("a stated moment depends on a random quantity")
            if at is not None and fact.index is not None:
                value = rename(value, {atoms.identity(fact.index): at})
            return value if fact.central else value - self._split_terms(leaves, self.cumulant)
        alone = len(variables) == 1 and all(
            a.label == variables[0] for x in leaves for a in _entries(x)
        )
        if at is not None and alone and self._ledger.says(Is.IDENTICAL, *variables):
            return atoms.cumulant(self._moved(leaf, Index("", 1)) for leaf in leaves)
        return atoms.cumulant(leaves)

    def _without_repeats(self, leaves: Leaves) -> Leaves:
        """A power of what is 0 or 1 is that thing itself."""
        kept: list[Ratio] = []
        for leaf in leaves:
            entry = _as_entry(leaf) if leaf in kept else None
            if not (entry and self._ledger.is_binary(entry.label)):
                kept.append(leaf)
        return tuple(kept)

    def _by_its_law(self, variable: Variable, order: int) -> Moment | None:
        law = self._ledger.law(variable)
        if law is None:
            return None
        if least := least_degrees(law.family, order):
            degrees = self._normal_form(law.parameters[-1]).constant
            if degrees is None:
                self._ledger.conditions.add(
                    Claim(law.parameters[-1], Relation.GREATER, whole(least))
                )
            elif degrees <= least:
                raise Undecided("a moment of this order does not exist")
        return Moment((variable,) * order, law.index, law.family.moment(order, *law.parameters))

    def _places(self, leaf: Ratio) -> frozenset[Index] | None:
        """The observation that a leaf is about: empty if unindexed, None if it has several."""
        if any(atom.height and self.is_random(atom) for atom in leaf.atoms):
            return None
        found = {atom.subscripts for atom in _entries(leaf) if self.is_random(atom)}
        return frozenset(*found) if len(found) == 1 and len(min(found)) <= 1 else None

    def _moved(self, leaf: Ratio, to: Index) -> Ratio:
        """The leaf with its random entries taken from another observation."""

        def move(atom: Atom) -> Ratio | None:
            if not self.is_random(atom):
                return None
            if atom.kind == ENTRY:
                return atoms.entry(atom.label, (to,))
            arguments = [argument.replaced(move) for argument in atom.arguments]
            return atoms.remade(atom, atom.subscripts, arguments)

        return leaf.replaced(move)

    def _is_covered(self, leaf: Ratio) -> bool:
        """Facts about a family speak of the sample, and of index 0 only if one says so."""
        outside = (a for a in _entries(leaf) if Index("", 0) in a.subscripts and self.is_random(a))
        return all(self._ledger.says(Is.EXTENDED, atom.label) for atom in outside)

    def _falls_apart(self, leaves: Leaves, variables: list[Variable]) -> bool:
        """Whether the leaves form two groups that are independent of each other."""
        groups = [set(self.random_variables(leaf)) for leaf in leaves]
        linked = groups[0]
        for _ in groups:
            linked = linked.union(*(group for group in groups if group & linked))
        return len(linked) < len(variables) and self._ledger.says(Is.APART, *variables)

    def _is_normal(self, leaves: Leaves, variables: list[Variable]) -> bool:
        if len(set(leaves)) == 1 and self._ledger.says(Is.NORMAL, *variables):
            return True
        return self.jointly_normal(variables)

    def jointly_normal(self, variables: list[Variable]) -> bool:
        says = self._ledger.says
        return all(
            says(Is.JOINTLY_NORMAL, v)
            or (says(Is.NORMAL, v) and (not is_family(v) or says(Is.INDEPENDENT, v)))
            for v in variables
        ) and (len(variables) <= 1 or says(Is.APART, *variables))


def _blocks_with_first(leaves: Leaves) -> Iterator[tuple[int, Leaves, Leaves]]:
    """Each block that holds the first leaf: how many ways it arises, the block, and the rest."""
    counts = Counter(leaves[1:])
    for taken in product(*(range(count + 1) for count in counts.values())):
        choice = list(zip(counts.items(), taken, strict=True))
        block = tuple(leaf for (leaf, _), k in choice for _ in range(k))
        rest = tuple(leaf for (leaf, count), k in choice for _ in range(count - k))
        yield prod(comb(count, k) for (_, count), k in choice), (leaves[0], *block), rest


def _as_entry(leaf: Ratio) -> Atom | None:
    (monomial,) = leaf.top
    return monomial[0] if len(monomial) == 1 and monomial[0].kind == ENTRY else None


def _entries(ratio: Ratio) -> Iterator[Atom]:
    for atom in ratio.atoms:
        if atom.kind == ENTRY:
            yield atom
        elif atom.kind != atoms.CUMULANT:
            for argument in atom.arguments:
                yield from _entries(argument)
