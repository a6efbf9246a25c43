"""A term multiplied out the way a teacher would write it: in means and centred sums."""

from collections.abc import Iterable

from sympy import Dummy, Symbol

from proofs.claims.knowledge import Facts
from proofs.claims.setting import mean_definition
from proofs.claims.terms import (
    ONE,
    TWO,
    Term,
    Variable,
    add,
    entry,
    is_family,
    multiply,
    power,
    substitute,
    subtract,
    summation,
)
from proofs.diagnose.readback import as_term
from proofs.kernel import Prover, atoms
from proofs.kernel.ratio import Atom, Ratio

INDEX = Symbol("i")


def mean_of(base: Variable) -> Term:
    return Symbol(rf"\bar{{{base.name}}}")


def with_means(facts: Facts, variables: Iterable[Variable]) -> Facts:
    """The facts, with a bar defined for each family that has none."""
    lacking = [v for v in variables if is_family(v) and not facts.definition(mean_of(v))]
    size = facts.sample_size
    return facts.plus(mean_definition(mean_of(v), v, INDEX, size) for v in lacking)


def tidy_terms(value: Ratio, facts: Facts) -> list[Term]:
    """The value as a short sum, largest part first."""
    centring = _Centring(facts)
    centred = value.replaced(centring.replacement).cancelled()
    best = min(centred, value.cancelled(), key=_length)
    if any(len(factor) > 1 and len(best.top) > 4 for factor in best.bottom) or len(best.top) > 8:
        pieces = [best]
    else:
        ordered = sorted(best.top.items(), key=lambda pair: (pair[1] < 0, len(pair[0]), pair[0]))
        pieces = [Ratio({monomial: c}, best.bottom).cancelled() for monomial, c in ordered]
    return [substitute(as_term(piece), centring.names) for piece in pieces]


def tidy(term: Term, facts: Facts, prover: Prover) -> Term:
    value = prover.normal_form(term, facts).cancelled()
    plain = as_term(value)
    return add(*tidy_terms(value, facts)) if any(atom.height for atom in value.atoms) else plain


def _length(value: Ratio) -> int:
    return len(value.top) + sum(len(factor) - 1 for factor in value.bottom)


class _Centring:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._stand_ins: dict[Term, Term] = {}

    @property
    def names(self) -> dict[Variable, Term]:
        return {stand_in: term for term, stand_in in self._stand_ins.items()}

    def _named(self, term: Term, name: str) -> Ratio:
        # The name only orders the factors: constants first, sums last.
        return atoms.entry(self._stand_ins.setdefault(term, Dummy(name)))

    def replacement(self, atom: Atom) -> Ratio | None:
        """Σa = nā, and Σab = Σ(a − ā)(b − b̄) + nāb̄. An error needs no centring beside data."""
        if atom.kind == atoms.ROOT:
            return self._named(
                power(add(*tidy_terms(atom.arguments[0], self._facts)), ONE / 2), f"~{atom}"
            )
        if (
            atom.kind != atoms.SUM
            or len(atom.label) > 1
            or atom.label[0][1] != self._facts.sample_size
        ):
            return None
        (monomial,), size = atom.arguments[0].top, atom.label[0][1]
        plain = all(
            a.kind == atoms.ENTRY and [s.offset for s in a.subscripts] == [0] for a in monomial
        )
        if not plain or atom.arguments[0].bottom or len(monomial) > 2:
            return None
        bases = sorted((a.label for a in monomial), key=lambda base: self._is_error(base))
        means = atoms.entry(size)
        for base in bases:
            means *= self._named(mean_of(base), f"z{base.name}")
        if len(bases) == 1 or all(map(self._is_error, bases)):
            return means if len(bases) == 1 else None
        factors = [
            entry(b, INDEX) if self._is_error(b) else subtract(entry(b, INDEX), mean_of(b))
            for b in bases
        ]
        body = power(factors[0], TWO) if bases[0] == bases[1] else multiply(*factors)
        return self._named(summation(body, INDEX, ONE, size), f"~{atom}") + means

    def _is_error(self, base: Variable) -> bool:
        mean = self._facts.moment(base)
        return mean is not None and mean.value == 0
