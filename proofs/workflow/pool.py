"""Worker processes. Unlike the standard pools, a worker that dies costs only its own task."""

import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Generic, TypeVar

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")


def outcomes(
    work: Callable[[Task], Outcome], tasks: Sequence[Task], workers: int
) -> Iterator[tuple[Task, Outcome | None]]:
    """Each task as it ends, with None if its worker died. No worker outlives the iterator."""
    waiting = list(reversed(tasks))
    busy: dict[Connection, _Worker[Task, Outcome]] = {}
    try:
        while waiting or busy:
            while waiting and len(busy) < workers:
                with _interrupts_held():
                    worker = _Worker(work, list(busy))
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


class _Worker(Generic[Task, Outcome]):
    task: Task

    def __init__(self, work: Callable[[Task], Outcome], others: list[Connection]) -> None:
        # A forked worker has SymPy loaded already, but forking is only safe on Linux.
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(  # type: ignore[attr-defined]
            target=_serve, args=(work, far_end, [self.pipe, *others]), daemon=True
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
        except (EOFError, OSError):
            return None
        return received

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _serve(work: Callable[[Task], Outcome], pipe: Connection, inherited: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent takes Ctrl-C, and stops the workers
    for parents_end in inherited:
        parents_end.close()  # so that the parent's death ends the loop below
    with suppress(EOFError, OSError, MemoryError):
        while True:
            pipe.send(work(pipe.recv()))


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ctrl-C waits until a new worker ignores it, and is on the list of those to stop."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
