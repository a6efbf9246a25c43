"""Worker processes. Unlike the standard pools, a worker that dies costs only its own task."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait

from proofs.workflow.signals import leave_signals_to_parent, signals_held


def outcomes[Task, Outcome](
    work: Callable[[Task], Outcome], tasks: Sequence[Task], workers: int
) -> Generator[tuple[Task, Outcome | None]]:
    """Each task as it ends, with None if its worker died. No worker outlives the iterator."""
    waiting = list(reversed(tasks))
    busy: dict[Connection, _Worker[Task, Outcome]] = {}
    try:
        while waiting or busy:
            while waiting and len(busy) < workers:
                with signals_held():  # until the worker is on the list of those to stop
                    worker = _Worker(work)
                    busy[worker.pipe] = worker
                worker.give(waiting.pop())
            ready = wait(list(busy))
            for worker in [worker for pipe, worker in busy.items() if pipe in ready]:
                task, outcome = worker.task, worker.outcome()
                if waiting and outcome is not None:
                    worker.give(waiting.pop())
                else:
                    worker.stop()
                    del busy[worker.pipe]
                yield task, outcome
    finally:
        for worker in busy.values():
            worker.stop()


class _Worker[Task, Outcome]:
    task: Task

    def __init__(self, work: Callable[[Task], Outcome]) -> None:
        # A forked worker has SymPy loaded already, but forking is only safe on Linux.
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(  # type: ignore[attr-defined]
            target=_serve, args=(work, far_end), daemon=True
        )
        self._process.start()
        far_end.close()

    def give(self, task: Task) -> None:
        self.task = task
        with suppress(OSError):  # a death shows when the outcome is read
            self.pipe.send(task)

    def outcome(self) -> Outcome | None:
        try:
            received: Outcome = self.pipe.recv()
        except EOFError, OSError:
            return None
        return received

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _serve[Task, Outcome](work: Callable[[Task], Outcome], pipe: Connection) -> None:
    leave_signals_to_parent()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(Exception):  # the parent reports it as a death
        while True:
            pipe.send(work(pipe.recv()))


def _end_with_parent() -> None:
    """Even in the middle of a task, and even if the parent had no chance to tidy up."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
