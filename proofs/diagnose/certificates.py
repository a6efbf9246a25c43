"""Candidates for a term that is visibly not negative, and equals the gap in an inequality.

The simplest come first, because the first one that the kernel accepts is also shown to people.
"""

from collections.abc import Iterator
from contextlib import suppress

from sympy import Dummy, Sum

from proofs.claims.claim import Claim
from proofs.claims.facts import Definition
from proofs.claims.knowledge import Facts
from proofs.claims.matrices import is_about_matrices
from proofs.claims.printing import without_minus
from proofs.claims.terms import (
    MOMENTS,
    ONE,
    TWO,
    ZERO,
    Term,
    Variable,
    add,
    contains,
    parts,
    power,
    rebuild,
    subscripts_in,
    subtract,
    summands_of,
    summation,
)
from proofs.diagnose.matrix_certificates import matrix_certificates
from proofs.diagnose.squares import Squares
from proofs.kernel import Prover, Undecided, atoms


def certificates(claim: Claim, facts: Facts, prover: Prover) -> Iterator[Term]:
    small, large = claim.small_and_large
    yield from _as_written(small, large)
    yield from matrix_certificates(claim, facts)
    if is_about_matrices(claim):
        return
    gaps = subtract(large, small), subtract(power(large, TWO), power(small, TWO))
    if facts.bounds and not claim.holds_a((Sum, *MOMENTS)):
        yield gaps[0]  # the facts may give its sign
    for view, abbreviate in _views(claim, facts):
        for gap in gaps:
            names: dict[Variable, Term] = {}
            with suppress(Undecided):
                value = prover.normal_form(
                    _abbreviated(gap, facts, names) if abbreviate else gap, view
                )
                named = [] if abbreviate else _named_squares(claim, facts)
                for may_divide in (True, False):
                    yield from Squares(view, facts, prover, names, may_divide).candidates(
                        value, named
                    )
                if not any(atom.kind == atoms.ROOT for atom in value.atoms):
                    break  # squaring helps only to be rid of roots


def _named_squares(claim: Claim, facts: Facts) -> list[Term]:
    """Sums of squares that a reader knows, such as that of the residuals."""
    heads = (d.head for d in facts.of_type(Definition) if d.head.is_Indexed and not d.held)
    own = (
        head
        for head in heads
        if len(head.indices) == 1 and facts.reach([head.base]) & claim.variables
    )
    return [summation(power(head, TWO), head.indices[0], ONE, facts.sample_size) for head in own]


def _as_written(small: Term, large: Term) -> Iterator[Term]:
    """An author who writes a ≥ 0, a + b ≥ a or a − b ≤ a has already given the certificate."""
    if small == ZERO:
        yield large
    if large.is_Add:
        yield from large.args
    if small.is_Add:
        yield from (size for negative, size in map(without_minus, small.args) if negative)
    signed = list(map(without_minus, summands_of(small)))
    if large == ZERO and all(negative for negative, _ in signed):
        yield add(*(size for _, size in signed))


def named_view(facts: Facts) -> Facts:
    """The facts with estimates, and squares such as σ̂², left as the names they are."""
    scalars = [d for d in facts.of_type(Definition) if d.head.is_Symbol and facts.is_random(d.head)]
    return facts.without(*(d for d in scalars if d.held or d.variable.name.endswith("^{2}")))


def _views(claim: Claim, facts: Facts) -> Iterator[tuple[Facts, bool]]:
    """A gap is simplest in the highest terms that show its sign, so names unfold by stages."""
    definitions = facts.of_type(Definition)
    if not claim.holds_a(MOMENTS):
        yield facts.without(*definitions), True
    without_model = facts.without(*(d for d in definitions if d.held and d.head.is_Indexed))
    yield from ((view, False) for view in dict.fromkeys((without_model, facts)))


def _abbreviated(term: Term, facts: Facts, names: dict[Variable, Term]) -> Term:
    """The term with a stand-in for each whole sum. Names that hide no sum of their own unfold."""
    if isinstance(term, Sum) and not subscripts_in(term):
        known = next((name for name, total in names.items() if total == term), None)
        names[known := known or Dummy("~")] = term
        return known
    definition = facts.definition(term) if term.is_Symbol else None
    if definition and not definition.held and (definition.body.is_Pow or definition.body.is_Add):
        return _abbreviated(definition.body, facts, names)
    if not (term.is_Add or term.is_Mul or term.is_Pow) or contains(term, MOMENTS):
        return term
    return rebuild(term, [_abbreviated(part, facts, names) for part in parts(term)])
