"""python -m bench.mutants [WORD...]

Breaks the kernel in each way that `mutants.txt` lists, and runs tests/kernel against it. A break is
made in memory, in a forked process. With words, only the breaks that hold one are tried. Exits 1 if
the tests pass under any break.
"""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from multiprocessing import Pipe
from pathlib import Path
from types import CodeType, FrameType, FunctionType
from typing import NamedTuple

import pytest
from _pytest.runner import runtestprotocol

ROOT = Path(__file__).resolve().parents[1]
KERNEL = ROOT / "proofs" / "kernel"
MOST_SECONDS = 60


class Mutant(NamedTuple):
    module: str
    old: str
    new: str

    @property
    def path(self) -> Path:
        return KERNEL / self.module

    @property
    def line(self) -> int:
        return self.path.read_text(encoding="utf-8").partition(self.old)[0].count("\n") + 1

    def source(self) -> str:
        text = self.path.read_text(encoding="utf-8")
        if text.count(self.old) != 1:
            raise ValueError(f"{self.module} holds {text.count(self.old)} times: {self.old}")
        return text.replace(self.old, self.new)


def mutants() -> Iterator[Mutant]:
    module = ""
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("## "):
            module = line.removeprefix("## ")
        elif line and not line.startswith("# "):
            yield Mutant(module, *(part.strip() for part in line.split("⟹")))


def break_in_memory(mutant: Mutant) -> None:
    """A break keeps every line in its place, so each function can find its new code."""
    pending, broken = [compile(mutant.source(), mutant.path, "exec")], {}
    while pending:
        code = pending.pop()
        broken[code.co_filename, code.co_qualname, code.co_firstlineno] = code
        pending += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
    for function in (thing for thing in gc.get_objects() if type(thing) is FunctionType):
        own = function.__code__
        if new := broken.get((own.co_filename, own.co_qualname, own.co_firstlineno)):
            function.__code__ = new


def forked[T](work: Callable[[], T]) -> T:
    """Nothing that the work breaks or caches outlives it."""
    receiver, sender = Pipe(duplex=False)
    if child := os.fork():
        sender.close()
        try:
            return receiver.recv()
        finally:
            os.waitpid(child, 0)
    try:
        signal.alarm(MOST_SECONDS)
        sender.send(work())
    finally:
        os._exit(0)


def passes(test: pytest.Item) -> bool:
    return not any(report.failed for report in runtestprotocol(test, log=False))


def lines_run_by(test: pytest.Item) -> set[tuple[str, int]]:
    seen, folder = set(), str(KERNEL)

    def trace(frame: FrameType, *_: object) -> object:
        if not frame.f_code.co_filename.startswith(folder):
            return None
        seen.add((frame.f_code.co_filename, frame.f_lineno))
        return trace

    sys.settrace(trace)
    assert passes(test), f"{test.nodeid} fails with nothing broken"
    return seen


def outcome_of(mutant: Mutant, tests: list[pytest.Item]) -> str:
    def attempt() -> str:
        break_in_memory(mutant)
        return "survived" if all(map(passes, tests)) else "caught"

    try:
        return forked(attempt)
    except EOFError:
        return "did not finish"


@dataclass
class Runner:
    """A pytest plug-in, so that the tests are collected once."""

    chosen: list[Mutant]
    outcomes: dict[Mutant, str] = field(default_factory=dict)

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        tests = session.items
        lines = dict(zip(tests, forked(lambda: list(map(lines_run_by, tests))), strict=True))
        for mutant in self.chosen:
            place = str(mutant.path), mutant.line
            likeliest_first = sorted(tests, key=lambda test: place not in lines[test])
            self.outcomes[mutant] = outcome_of(mutant, likeliest_first)
        return True


def main(words: list[str]) -> int:
    runner = Runner([m for m in mutants() if not words or any(w in " ".join(m) for w in words)])
    pytest.main(["-qq", "--tb=no", str(ROOT / "tests" / "kernel")], [runner])
    missed = [mutant for mutant in runner.chosen if runner.outcomes.get(mutant) != "caught"]
    for mutant in missed:
        outcome = runner.outcomes.get(mutant, "not tried")
        print(f"{outcome}: {mutant.module}: {mutant.old} ⟹ {mutant.new}")
    print(f"{len(runner.chosen) - len(missed)} of {len(runner.chosen)} breaks were caught")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
