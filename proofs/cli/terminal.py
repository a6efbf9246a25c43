"""What depends on whether a person is watching: colour, width and progress."""

import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from proofs.report.as_text import Style, printable

QUIET_SECONDS, REDRAW_SECONDS = 0.7, 0.1


def style() -> Style:
    if not sys.stdout.isatty():
        return Style()
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Style(colour, max(40, shutil.get_terminal_size().columns))


def clear() -> None:
    if sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        sys.stdout.write("\x1b[H\x1b[2J")


@contextmanager
def progress_line() -> Iterator[Callable[[str, int, int], None] | None]:
    """One line on a terminal's standard error, shown only if the run is long."""
    if not sys.stderr.isatty():
        yield None
        return
    due = time.monotonic() + QUIET_SECONDS

    def show(path: str, done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + REDRAW_SECONDS
            line = f"file {done + 1} of {total}: {printable(path)}"
            print(
                f"\r\x1b[K{line[: shutil.get_terminal_size().columns // 2 + 20]}",
                end="",
                file=sys.stderr,
                flush=True,
            )

    try:
        yield show
    finally:
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)
