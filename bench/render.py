"""Times `render` on each chapter, whole process, against `python -c "import sympy, numpy"`.

    python bench/render.py [--runs 5] [--format pdf]

Exits 1 if a PDF takes more than 8 times as long as the import.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BASELINE = ("-c", "import sympy, numpy")
TARGET = 8


def seconds(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True, cwd=ROOT)
    return time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the rendering of each chapter.")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--format", choices=("pdf", "tex", "html"), default="pdf")
    options = parser.parse_args()
    worst = 0.0
    print(f"{'chapter':<24}{'import':>8}{'render':>8}{'ratio':>7}")
    with tempfile.TemporaryDirectory() as folder:
        for chapter in sorted(ROOT.glob("notes/*.md")):
            command = (
                "-m",
                "proofs",
                "render",
                str(chapter),
                "-o",
                f"{folder}/out.{options.format}",
            )
            seconds(*command)  # compiles the bytecode, and warms the disk cache
            # The two are timed in turns, so that a busy machine slows both alike.
            pairs = [(seconds(*BASELINE), seconds(*command)) for _ in range(options.runs)]
            baseline, rendering = map(statistics.median, zip(*pairs, strict=True))
            worst = max(worst, rendering / baseline)
            print(
                f"{chapter.name:<24}{baseline:>7.2f}s{rendering:>7.2f}s{rendering / baseline:>7.1f}"
            )
    return int(options.format == "pdf" and worst > TARGET)


if __name__ == "__main__":
    sys.exit(main())
