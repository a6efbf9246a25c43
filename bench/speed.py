"""Print every timing: the targets, the other commands, and the comparison with SymPy.

    python bench/speed.py [--runs N] [--only targets|commands|peers] [SETS]

SETS is a folder of labelled notes with the folders `source` and `book`. Each has a `set.json` with
its `notes` and `options`. Without it the chapters stand for `source`, and `book` is left out.

Each time is of a whole process, with byte code compiled as in an installed package, and no other
cache. A floor is the time of `python -c "import sympy, numpy"`, which is run in turns with it.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import chdir
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
CHAPTERS = sorted((ROOT / "notes").glob("*.md"))
FLOOR = ["-c", "import sympy, numpy"]
SHORT, LONG = 200, 2000  # steps


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # at the peak of the largest process


class Timing(NamedTuple):
    work: Cost
    floor: Cost

    def row(self, name: str, *more: str) -> str:
        seconds, megabytes = self.work
        figures = f"{seconds:.2f}", f"{seconds / self.floor.seconds:.2f}", f"{megabytes:.0f}"
        return f"| {' | '.join([name, *figures, *more])} |"


def once(arguments: list[str]) -> Cost:
    started = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([sys.executable, *arguments], **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1) or (process.returncode and arguments[0] == "-c"):
        sys.exit(f"python {' '.join(arguments)} failed with status {process.returncode}")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)


def timed(work: Callable[[], Cost], runs: int) -> Timing:
    """In turns with the floor, so that a busy moment slows both. A long job is run less often."""
    runs = runs if work().seconds < 5 else min(runs, 3)
    sides = zip(*((work(), once(FLOOR)) for _ in range(runs)), strict=True)
    return Timing(*(Cost(*map(statistics.median, zip(*side, strict=True))) for side in sides))


def proofs(*arguments: object) -> Callable[[], Cost]:
    return lambda: once(["-m", "proofs", *map(str, arguments)])


def script(code: str) -> Callable[[], Cost]:
    return lambda: once(["-c", f"import proofs; {code}"])


def long_note(steps: int) -> Path:
    """Its steps all differ."""
    rows = ["<!-- proofs: setting simple-regression -->", r"Take $y_i = \alpha + \beta x_i + u_i$."]
    for k in range(2, steps // 2 + 2):
        rows.append(rf"$$\sum (x_i + {k})^2 = \sum x_i^2 + {2 * k}n\bar x + {k * k}n$$")
        rows.append(rf"$$Var({k}\bar u + \hat\beta) = {k * k}\sigma^2/n + Var(\hat\beta)$$")
    path = Path(f"{steps}.md")
    path.write_text("\n\n".join(rows))
    return path


def fixing(steps: int) -> Callable[[], Cost]:
    """Every tenth step has lost a factor, which `--fix` must put back."""
    terms = (rf"{a}n^{b}\bar x^{c}" for a, b, c in product(range(2, 10), repeat=3))
    right = [
        rf"$$\sum (x_i - \bar x)^2 + {term} = \sum x_i^2 - n\bar x^2 + {term}$$"
        for term in islice(terms, steps)
    ]
    wrong = [
        row if k % 10 < 9 else row.replace(r"- n\bar", r"- \bar") for k, row in enumerate(right)
    ]

    def fix() -> Cost:
        Path("wrong.md").write_text("\n\n".join(wrong))
        cost = proofs("verify", "--fix", "wrong.md")()
        if Path("wrong.md").read_text() != "\n\n".join(right):
            print("--fix did not restore every step", file=sys.stderr)
        return cost

    return fix


def long_table(rows: int) -> Path:
    chance, path = random.Random(0), Path(f"{rows}.csv")
    with path.open("w") as table:  # row by row, since a child's peak memory counts its parent's
        table.write("x,y\n")
        table.writelines(f"{k % 997},{k % 997 / 2 + chance.gauss(0, 1):.4f}\n" for k in range(rows))
    return path


def arguments_of(folder: Path) -> list[str]:
    listed = json.loads((folder / "set.json").read_text("utf-8"))
    notes = sorted(str(note) for pattern in listed["notes"] for note in folder.glob(pattern))
    return [*listed.get("options", []), *notes]


def watched(chapter: Path, runs: int) -> Timing:
    """Each save adds a step in the middle of the chapter, among the other chapters."""
    folder = Path(shutil.copytree(chapter.parent, f"watched-{chapter.stem}"))
    paragraphs = chapter.read_text("utf-8").split("\n\n")
    command = [sys.executable, "-m", "proofs", "verify", "--watch", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as watcher:

        def save() -> Cost:
            k = len(paragraphs)
            paragraphs.insert(k // 2, rf"So $\sum ({k} + x_i) = {k}n + n\bar x$.")
            started = time.perf_counter()
            (folder / chapter.name).write_text("\n\n".join(paragraphs), "utf-8")
            watcher.stderr.readline()
            seconds = time.perf_counter() - started
            peak = Path(f"/proc/{watcher.pid}/status").read_text().partition("VmHWM:")[2]
            return Cost(seconds, int(peak.split()[0]) / 1024)

        try:
            watcher.stderr.readline()
            return timed(save, runs)
        finally:
            watcher.terminate()


def targets(source: list[str], book: list[str], runs: int) -> Iterator[str]:
    yield "| Work | Seconds | Floors | Peak MB | Target |\n|---|--:|--:|--:|---|"
    yield timed(lambda: once(FLOOR), runs).row("The floor", "")
    yield timed(proofs("verify", *source), runs).row("`verify`, the source notes", "2 floors")
    if book:
        timing = timed(proofs("verify", "--jobs", 2, *book), runs)
        yield timing.row("`verify`, the book, 2 workers", "30 floors, 500 MB")
    short, long = (timed(proofs("verify", long_note(steps)), runs) for steps in (SHORT, LONG))
    yield short.row(f"`verify`, {SHORT:,} steps", "")
    slower = (long.work.seconds - long.floor.seconds) / (short.work.seconds - short.floor.seconds)
    larger = long.work.megabytes / short.work.megabytes
    growth = f"{slower:.1f}× the time above the floor, {larger:.1f}× the memory"
    yield long.row(f"`verify`, {LONG:,} steps: {growth}", "12× each")
    for chapter in CHAPTERS:
        yield watched(chapter, runs).row(f"`--watch`, a save of `{chapter.name}`", "0.5 floors")
    for option in ("--help", "--version"):
        yield timed(proofs(option), runs).row(f"`{option}`", "0.25 floors")


def commands(runs: int) -> Iterator[str]:
    chapter, short, long = CHAPTERS[0], long_note(SHORT), long_note(LONG)
    lines = chapter.read_text("utf-8").split("\n")
    line = next(number for number, text in enumerate(lines, 1) if "E(SSR)" in text)

    work = {
        "`verify`, the chapters": proofs("verify", *CHAPTERS),
        "`explain`, E(SSR) in a chapter": proofs("explain", f"{chapter}:{line}"),
        f"`explain`, the last of {LONG:,} steps": proofs("explain", f"{long}:{2 * LONG + 3}"),
        "`crosscheck`": proofs("crosscheck"),
        "`crosscheck`, 10,000 rows": proofs("crosscheck", "--data", long_table(10**4)),
        "`crosscheck`, 1,000,000 rows": proofs("crosscheck", "--data", long_table(10**6)),
        **{
            f"`render`, {name} to {kind.upper()}": proofs("render", note, "-o", f"out.{kind}")
            for name, note in (("a chapter", chapter), (f"{SHORT} steps", short))
            for kind in ("pdf", "html")
        },
        f"`render`, {LONG:,} steps to PDF": proofs("render", long, "-o", "out.pdf"),
        f"`--fix`, 2 wrong of {SHORT // 10} steps": fixing(SHORT // 10),
        f"`--fix`, {LONG // 40} wrong of {LONG // 4} steps": fixing(LONG // 4),
        "`proofs.verify`, a chapter": script(f"proofs.verify({str(chapter)!r})"),
        f"`proofs.verify`, {LONG:,} steps": script(f"proofs.verify({str(long)!r})"),
        "`proofs.assert_proved`, the built-in results": script(
            "from proofs import api; proofs.assert_proved(*api.built_in_results())"
        ),
    }
    yield "| Work | Seconds | Floors | Peak MB |\n|---|--:|--:|--:|"
    for name, job in work.items():
        yield timed(job, runs).row(name)


def peers(source: list[str], runs: int) -> Iterator[str]:
    command = [sys.executable, str(ROOT / "bench" / "peers.py"), "--runs", str(runs), *source]
    yield subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.rstrip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="?", type=lambda path: Path(path).resolve(), metavar="SETS")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", choices=("targets", "commands", "peers"))
    options = parser.parse_args()
    source = arguments_of(options.sets / "source") if options.sets else list(map(str, CHAPTERS))
    book = arguments_of(options.sets / "book") if options.sets else []
    tables = {
        "targets": targets(source, book, options.runs),
        "commands": commands(options.runs),
        "peers": peers(source, options.runs),
    }
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ |= {"PYTHONPYCACHEPREFIX": f"{scratch}/bytecode", "PYTHONPATH": str(ROOT)}
        for name in [options.only] if options.only else tables:
            for row in tables[name]:
                print(row, flush=True)
            print()


if __name__ == "__main__":
    main()
