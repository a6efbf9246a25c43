"""The signals that ask a program to stop: Ctrl-C, `kill`, and a terminal that closes."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

STOPPING = [getattr(signal, s) for s in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, s)]


class Interruption:
    """Makes the first such signal a KeyboardInterrupt, so that the program tidies up as it ends.

    A second one ends it at once.
    """

    def __init__(self) -> None:
        self.status: int | None = None  # the exit status that a shell expects, once one has come
        self._heeded = [s for s in STOPPING if signal.getsignal(s) is not signal.SIG_IGN]
        for number in self._heeded:
            signal.signal(number, self._interrupt)

    def _interrupt(self, number: int, _: object) -> None:
        self.status = 128 + number
        for heeded in self._heeded:
            signal.signal(heeded, signal.SIG_DFL)
        raise KeyboardInterrupt


@contextmanager
def signals_held() -> Iterator[None]:
    """They wait until the block is done."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOPPING)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def leave_signals_to_parent() -> None:
    """For a worker that was started with the signals held. Its parent stops it on Ctrl-C."""
    for number in STOPPING:
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, signal.SIG_IGN if number == signal.SIGINT else signal.SIG_DFL)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOPPING)
