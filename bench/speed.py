"""Time each command as a whole process, against `python -c "import sympy, numpy"`.

    python bench/speed.py [--runs N] [--setting NAME] [NOTE...]

The notes that are named are verified together, as the first row. Nothing is cached between runs.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
FLOOR = [sys.executable, "-c", "import sympy, numpy"]


def once(command: list[str]) -> tuple[float, float]:
    """Seconds, and the peak memory in MB."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} failed with status {process.returncode}")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def long_note(folder: Path, steps: int) -> Path:
    """A note whose steps all differ."""
    rows = ["<!-- proofs: setting simple-regression -->", r"Take $y_i = \alpha + \beta x_i + u_i$."]
    for k in range(2, steps // 2 + 2):
        rows.append(rf"$$\sum (x_i + {k})^2 = \sum x_i^2 + {2 * k}n\bar x + {k * k}n$$")
        rows.append(rf"$$Var({k}\bar u + \hat\beta) = {k * k}\sigma^2/n + Var(\hat\beta)$$")
    (folder / f"{steps}.md").write_text("\n\n".join(rows))
    return folder / f"{steps}.md"


def long_table(folder: Path, rows: int) -> Path:
    generator = random.Random(0)
    lines = (f"{k % 997},{k % 997 / 2 + generator.gauss(0, 1):.4f}\n" for k in range(rows))
    with (folder / "long.csv").open("w") as table:  # a child's peak memory counts its parent's
        table.write("x,y\n")
        table.writelines(lines)
    return folder / "long.csv"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", nargs="*")
    parser.add_argument("--setting")
    parser.add_argument("--runs", type=int, default=7)
    options = parser.parse_args()
    chapter = ROOT / "notes" / "01-coefficients.en.md"
    line = next(
        k for k, row in enumerate(chapter.read_text("utf-8").split("\n"), 1) if "E(SSR)" in row
    )
    with tempfile.TemporaryDirectory() as scratch:
        setting = ["--setting", options.setting] if options.setting else []
        work = (
            {"verify, the notes named": ["verify", *setting, *options.notes]}
            if options.notes
            else {}
        )
        work |= {
            "verify, the four chapters": ["verify", ROOT / "notes"],
            "verify, 200 steps": ["verify", long_note(Path(scratch), 200)],
            "verify, 2,000 steps": ["verify", long_note(Path(scratch), 2000)],
            "explain, E(SSR)": ["explain", f"{chapter}:{line}"],
            "crosscheck": ["crosscheck"],
            "crosscheck, a million rows": [
                "crosscheck",
                "--data",
                long_table(Path(scratch), 10**6),
            ],
            "--help": ["--help"],
        }
        print("| Work | Seconds | Floors | Peak MB |\n|---|--:|--:|--:|")
        for name, arguments in work.items():
            command = [sys.executable, "-m", "proofs", *map(str, arguments)]
            # In turns, so that a busy moment slows both.
            pairs = [(once(FLOOR), once(command)) for _ in range(options.runs)]
            floor, seconds = (statistics.median(pair[k][0] for pair in pairs) for k in (0, 1))
            memory = max(pair[1][1] for pair in pairs)
            print(f"| {name} | {seconds:.2f} | {seconds / floor:.2f} | {memory:.0f} |", flush=True)


if __name__ == "__main__":
    main()
