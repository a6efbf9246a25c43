"""python -m bench.soundness FIRST LAST [--fast] [--log FILE] [--areas NUMBER...]

Judges the notes with the seeds FIRST to LAST − 1, and prints a table by area. With a log, seeds
that are in it are not run again, so a run can be stopped and resumed. Exits 1 on any fault.
"""

import argparse
import gc
import json
import sys
import time
from collections import Counter, defaultdict
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from bench.soundness.areas import AREAS
from bench.soundness.trial import FAULTS, run
from bench.soundness.verifier import without_advice

COLUMNS = ("claims", "proved", "refuted", "other", "unchecked", "false, yet tested", *FAULTS)


def record_of(seed: int) -> dict[str, Any]:
    start = time.process_time()
    results = list(run(seed))
    counts = Counter(r.verdict if r.verdict in COLUMNS else "other" for r in results)
    counts.update(r.remark for r in results if r.remark)
    return {
        "seed": seed,
        "area": results[0].area,
        "counts": {"claims": len(results), **counts},
        "seconds": time.process_time() - start,
        "faults": [
            f"{r.remark}: {r.formula}\n    {r.detail}" for r in results if r.remark in FAULTS
        ],
    }


def table(records: list[dict[str, Any]]) -> str:
    rows: dict[str, Counter[str]] = defaultdict(Counter)
    for record in records:
        for name in (record["area"], "all"):
            rows[name].update(record["counts"], seconds=record["seconds"])
    lines = [["area", *COLUMNS, "ms a claim"], ["---", *["--:"] * (len(COLUMNS) + 1)]]
    for name in sorted(rows, key=lambda name: name == "all"):
        cost = 1000 * rows[name]["seconds"] / rows[name]["claims"]
        lines.append([name, *(f"{rows[name][column]:,}" for column in COLUMNS), f"{cost:.1f}"])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--fast", action="store_true", help="skip fixes, shrinking and luck")
    parser.add_argument("--log", type=Path, help="a line of JSON for each seed")
    parser.add_argument("--areas", type=int, nargs="+", help="only these rows, counted from 0")
    options = parser.parse_args()
    gc.set_threshold(100_000, 50, 100)  # the caches grow large, and are slow to sweep
    lines = options.log.read_text().splitlines() if options.log and options.log.exists() else []
    records = {record["seed"]: record for record in map(json.loads, lines)}
    areas = options.areas or range(len(AREAS))
    seeds = [seed for seed in range(options.first, options.last) if seed % len(AREAS) in areas]
    with without_advice() if options.fast else nullcontext():
        for seed in seeds:
            if seed not in records:
                records[seed] = record_of(seed)
                if options.log:
                    with options.log.open("a") as log:
                        print(json.dumps(records[seed]), file=log)
            for fault in records[seed]["faults"]:
                print(f"seed {seed}, {records[seed]['area']}, {fault}", flush=True)
    print(table([records[seed] for seed in seeds]))
    return int(any(records[seed]["faults"] for seed in seeds))


if __name__ == "__main__":
    sys.exit(main())
