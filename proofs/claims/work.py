"""A limit on all the work on one step: its proofs, its trials and its searches together.

It counts operations, so no verdict depends on a clock. A unit is about one product of two terms.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

FOR_A_VERDICT = 4_000_000
FOR_ADVICE = 2_000_000  # a smaller counterexample, a likely fix, or a warning of luck
PAST_THE_LIMIT = "the work on this step is past the limit"

_left: ContextVar[list[int] | None] = ContextVar("work left on the step", default=None)


class Exhausted(Exception):
    """Only whoever set the limit may catch this: a search that it cut short has shown nothing."""


@contextmanager
def limited_to(work: int) -> Iterator[None]:
    """Work inside is not charged to any limit outside."""
    token = _left.set([work])
    try:
        yield
    finally:
        _left.reset(token)


def advice[T](search: Callable[[], T]) -> T | None:
    """Something that a verdict can do without, under a limit of its own."""
    with suppress(Exhausted), limited_to(FOR_ADVICE):
        return search()
    return None


def charge(work: int) -> None:
    if left := _left.get():
        left[0] -= work
        if left[0] < 0:
            raise Exhausted(PAST_THE_LIMIT)
