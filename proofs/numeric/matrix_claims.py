"""A claim about matrices, as the claims about numbers that it stands or falls with."""

from collections.abc import Iterator

import numpy as np

from proofs.claims.claim import ORDERS, Claim, Relation
from proofs.claims.matrices import Element, is_about_matrices, is_matrix
from proofs.claims.terms import ZERO, Cov, E, Normal, Term, Var, add, multiply, whole
from proofs.numeric.arithmetic import Unsupported
from proofs.numeric.evaluate import Evaluation, Indices
from proofs.numeric.tables import MISFIT, Table, as_table


def parts_of(claim: Claim, evaluation: Evaluation, at: Indices) -> Iterator[tuple[str, Claim]]:
    """Each with the words that say which part it is. A claim about numbers is its own one part."""
    lhs, relation, rhs = claim.lhs, claim.relation, claim.rhs
    if not is_about_matrices(claim):
        yield "", claim
    elif relation in ORDERS:
        yield _least_direction(claim, evaluation, at)
    elif relation is Relation.FOLLOWS and isinstance(rhs, Normal):
        for words, moment, stated in zip(("mean", "covariance"), (E, Var), rhs.args, strict=True):
            pairs = parts_of(Claim(moment(lhs), Relation.EQUAL, stated), evaluation, at)
            yield from ((f"{part} of the {words}", pair) for part, pair in pairs)
        first = _entry(lhs, 1, 1)
        yield "entry 1", Claim(first, relation, Normal(E(first), Var(first)))
    elif relation is Relation.INDEPENDENT:
        table = as_table(evaluation.of(covariance := Cov(lhs, rhs), at))
        for place in table.places():
            yield (
                f"{_words(table, place)} of the covariance",
                Claim(_entry(covariance, *place), Relation.EQUAL, ZERO),
            )
        yield "entry 1", Claim(_entry(lhs, 1, 1), relation, _entry(rhs, 1, 1))
    elif relation in (Relation.EQUAL, Relation.UNEQUAL, Relation.ABOUT):
        table = _alike(claim, evaluation, at)[0]
        for place in table.places():
            yield _words(table, place), Claim(_entry(lhs, *place), relation, _entry(rhs, *place))
    else:
        raise Unsupported(f"this {relation} between matrices is not evaluated")


def _entry(term: Term, row: int, column: int) -> Term:
    return Element(term, whole(row), whole(column)) if is_matrix(term) else term


def _words(table: Table, place: tuple[int, int]) -> str:
    return f"entry {place[0]}" if table.shape[1] == 1 else f"entry {place}"


def _alike(claim: Claim, evaluation: Evaluation, at: Indices) -> list[Table]:
    sides = [as_table(evaluation.of(side, at)) for side in (claim.lhs, claim.rhs)]
    if sides[0].shape != sides[1].shape:
        raise Unsupported(MISFIT)
    return sides


def _least_direction(claim: Claim, evaluation: Evaluation, at: Indices) -> tuple[str, Claim]:
    """The quadratic forms of both sides, in the direction where the order is nearest failing."""
    left, right = _alike(claim, evaluation, at)
    if len(set(left.shape)) > 1 or left.is_random or right.is_random:
        raise Unsupported("only square matrices are ordered")
    gap = np.array((left + right * -1).rows, float) * (
        -1 if claim.small_and_large[0] is claim.lhs else 1
    )
    values, vectors = np.linalg.eigh(gap + gap.T)
    direction = vectors[:, 0] / max(vectors[:, 0], key=abs)
    for scale in (1, 2, 10, 10**6):  # the smallest whole numbers that show a failure
        weights = np.round(direction * scale)
        if weights @ gap @ weights < 0 or values[0] > -1e-9:
            break
    v = [whole(int(weight)) for weight in weights]
    lhs, rhs = (
        add(*(multiply(v[r - 1] * v[c - 1], _entry(side, r, c)) for r, c in left.places()))
        for side in (claim.lhs, claim.rhs)
    )
    return f"v′(·)v at v = ({', '.join(map(str, v))})", Claim(lhs, claim.relation, rhs)
