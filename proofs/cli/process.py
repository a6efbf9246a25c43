"""The program as a process: a fast start, and an end with no traceback, whatever happens."""

import gc
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from proofs.cli.options import UNUSABLE
from proofs.workflow.faults import described
from proofs.workflow.signals import Interruption

PIPE_CLOSED = 141


def run_to_exit(main: Callable[[], int]) -> NoReturn:
    interruption = Interruption()

    def on_unraisable(_: object) -> None:
        """Python drops an interrupt that lands in a finaliser, as it may during an import."""
        if interruption.status:
            os._exit(interruption.status)

    sys.unraisablehook = on_unraisable
    status = UNUSABLE
    try:
        try:
            status = _status_of(main)
        except Exception as error:
            if not interruption.status:  # an import that is interrupted may raise anything
                with suppress(OSError):
                    print(f"proofs: error: {described(error)}", file=sys.stderr, flush=True)
    finally:
        # Taking SymPy apart object by object would cost more than checking a short note.
        os._exit(interruption.status or status)


def _status_of(main: Callable[[], int]) -> int:
    # Most objects live to the end, so frequent collections are wasted time.
    gc.set_threshold(400_000)
    # The arrays are small. A pool of threads would only take time, address space and cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _prepare_streams()
    try:
        try:
            status = main()
        except SystemExit as stop:  # from argparse
            status = int(stop.code or 0)
        sys.stdout.flush()
    except BrokenPipeError:
        return PIPE_CLOSED
    return status


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
        getattr(sys, name).reconfigure(errors="backslashreplace")
