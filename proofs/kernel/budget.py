"""A limit on the work of one proof. It counts operations, so no verdict depends on a clock."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from proofs.kernel.ledger import Undecided

FULL = 3_000_000  # products of two terms: a few seconds
BRIEF = 60_000  # for a guess that is only worth a moment

_left: ContextVar[list[int] | None] = ContextVar("work left", default=None)


@contextmanager
def allowing(work: int) -> Iterator[None]:
    """Inside another allowance, the outer one goes on counting."""
    token = _left.set(_left.get() or [work])
    try:
        yield
    finally:
        _left.reset(token)


def spend(work: int) -> None:
    if left := _left.get():
        left[0] -= work
        if left[0] < 0:
            raise Undecided("the work on this step is past the limit")
