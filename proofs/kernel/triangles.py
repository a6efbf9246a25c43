"""Sums over i < j: an inner sum that stops or starts at an outer index becomes a full one."""

from sympy import KroneckerDelta, Sum

from proofs.claims.terms import (
    MINUS_ONE,
    ONE,
    Operator,
    Term,
    add,
    contains,
    multiply,
    outermost_limit,
    parts,
    rebuild,
    summation,
    variables_in,
)


class Before(Operator):
    """1 if the first index is below the second, else 0."""


def squared_off(term: Term, outer: Term, size: Term) -> Term:
    """Valid only where `outer` lies between 1 and `size`, as it does under its own sum sign."""
    if not contains(term, Sum) or outer not in variables_in(term):
        return term
    if not isinstance(term, Sum):
        return rebuild(term, [squared_off(part, outer, size) for part in parts(term)])
    body, index, low, high = outermost_limit(term)
    if index == outer:
        return term
    body, same = squared_off(body, outer, size), KroneckerDelta(index, outer, evaluate=False)
    weights = {
        (ONE, add(outer, MINUS_ONE)): Before(index, outer),
        (ONE, outer): add(Before(index, outer), same),
        (add(outer, ONE), size): Before(outer, index),
        (outer, size): add(Before(outer, index), same),
    }
    if (low, high) in weights:
        return summation(multiply(weights[low, high], body), index, ONE, size)
    return summation(body, index, low, high)
