"""A limit on the work of one proof. It counts operations, so no verdict depends on a clock."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from proofs.claims.work import PAST_THE_LIMIT, charge
from proofs.kernel.ledger import Undecided

FULL = 2_000_000  # products of two terms: about a second
BRIEF = 60_000  # for a guess that is only worth a moment

_left: ContextVar[list[int] | None] = ContextVar("work left", default=None)


@contextmanager
def allowing(work: int) -> Iterator[None]:
    """Inside another allowance, the outer one goes on counting."""
    if _left.get():
        yield
        return
    token = _left.set(left := [work])
    try:
        yield
    finally:
        _left.reset(token)
        charge(work - max(0, left[0]))


def spend(work: int) -> None:
    if left := _left.get():
        left[0] -= work
        if left[0] < 0:
            raise Undecided(PAST_THE_LIMIT)
