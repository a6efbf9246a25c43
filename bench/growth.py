"""Search for text on which a reader's time grows faster than the text does.

    python bench/growth.py [--seconds N] [--seed N] [TARGET...]

It repeats one to three words of the fuzzer's vocabulary inside some opening and closing words, and
compares the time for a length with the time for four times that length. Exits 1 if it finds any.
"""

import argparse
import gc
import random
import signal
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir, suppress
from pathlib import Path

from proofs.documents.formats import read_document
from proofs.documents.source import Source, Unreadable
from proofs.documents.table import read_columns
from proofs.syntax.chains import parse_formula

sys.path.append(str(Path(__file__).parents[1] / "tests" / "limits"))
from fuzzing import VOCABULARY, as_notebook, furnish

FRAMES = [("", ""), ("", ""), ("$", "$"), ("$$", "$$"), ("---\na", "\n---\n"), ("```{", "\n```")]
FRAMES += [("<script>", "</script>"), (r"\def\m#1{#1}$", "$"), ("%proofs:", "a"), ("x,y\n", "")]
LENGTHS = (2_000, 8_000, 32_000, 128_000)
STEEP = 9  # times the time, for four times the text: 4 is linear and 16 is quadratic
PATIENCE = 4.0  # seconds: more than any reading takes that a limit stops


def read_table(text: str) -> None:
    Path("data.csv").write_text(text, "utf-8")
    read_columns("data.csv", ("x", "y"))


READERS: dict[str, Callable[[str], object]] = {
    "formula": parse_formula,
    "markdown": lambda text: read_document(Source("note.qmd", text)),
    "latex": lambda text: read_document(Source("note.tex", text)),
    "macros": lambda text: read_document(Source("note.tex", text)),
    "notebook": lambda text: read_document(Source("note.ipynb", as_notebook(text))),
    "csv": read_table,
}


class OutOfPatience(BaseException):
    pass


def give_up(*_: object) -> None:
    raise OutOfPatience


def seconds(target: str, text: str) -> tuple[float, str]:
    """The CPU time, and the place where it was being spent if it ran out."""
    started = time.process_time()
    try:
        signal.setitimer(signal.ITIMER_PROF, PATIENCE)
        with suppress(Unreadable, RecursionError):
            READERS[target](text)
        signal.setitimer(signal.ITIMER_PROF, 0)
    except OutOfPatience as stop:
        frames, trace = [], stop.__traceback__
        while trace:
            frames.append(f"{Path(trace.tb_frame.f_code.co_filename).name}:{trace.tb_lineno}")
            trace = trace.tb_next
        return time.process_time() - started, " > ".join(frames[-3:-1])
    return time.process_time() - started, ""


def steep_place(target: str, before: str, unit: str, after: str) -> str:
    """Where the time goes, if it keeps growing steeply until it runs out."""
    last = 0.0
    for length in (*LENGTHS, LENGTHS[-1] * 4):
        spent, place = seconds(target, before + unit * (length // len(unit)) + after)
        if place:
            return place
        if length > LENGTHS[1] and spent < STEEP * last:
            break
        if length == LENGTHS[1] and spent < min(5 * last, 0.1):
            break
        last = spent
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=list(READERS))
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time, for each target")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance, places = random.Random(options.seed), set()
    signal.signal(signal.SIGPROF, give_up)
    gc.set_threshold(400_000)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        furnish(folder)
        for target in options.targets:
            words, tried, end = VOCABULARY[target], 0, time.process_time() + options.seconds
            while time.process_time() < end:
                opening, closing = ("", "") if target == "formula" else chance.choice(FRAMES)
                before, unit, after = (
                    "".join(chance.choices(words, k=chance.choice(counts)))
                    for counts in ((0, 1), (1, 1, 2, 3), (0, 1))
                )
                shape = opening + before, unit, after + closing
                if (place := steep_place(target, *shape)) and place not in places:
                    places.add(place)
                    print("  {}: {!r} + {!r} * n + {!r}".format(place, *shape), flush=True)
                tried += 1
            print(f"{target}: {tried:,} shapes", flush=True)
    return int(bool(places))


if __name__ == "__main__":
    sys.exit(main())
