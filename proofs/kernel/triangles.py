"""Sums over i < j: an inner sum that stops or starts at an outer index becomes a full one."""

from typing import Any

from sympy import KroneckerDelta, Sum

from proofs.claims.terms import (
    ONE,
    Operator,
    Term,
    add,
    contains,
    multiply,
    outermost_limit,
    parts,
    rebuild,
    summands_of,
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
    # By the offset of each limit from the outer index. None is the usual limit, 1 or the size.
    weights = {
        (None, -1): Before(index, outer),
        (None, 0): add(Before(index, outer), same),
        (1, None): Before(outer, index),
        (0, None): add(Before(outer, index), same),
    }
    limits = (
        None if low == ONE else _offset(low, outer),
        None if high == size else _offset(high, outer),
    )
    if limits in weights:
        return summation(multiply(weights[limits], body), index, ONE, size)
    return summation(body, index, low, high)


def _offset(limit: Term, index: Term) -> Any:
    """k if the limit is the index plus k, and else something that is no number."""
    numbers = [part for part in summands_of(limit) if part.is_Integer]
    is_shift = [part for part in summands_of(limit) if not part.is_Integer] == [index]
    return sum(map(int, numbers)) if is_shift else (limit,)
