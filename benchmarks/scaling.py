"""Time and peak memory of `evaluate` for N and 10N rows: python benchmarks/scaling.py [--rows N] [--methods a,b]"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from summarizers.text.samples import samples

BYTES_A_UNIT = 1 if sys.platform == "darwin" else 1024  # of ru_maxrss


def measure(rows: int, methods: str) -> tuple[float, float]:
    """Seconds and peak megabytes of one whole process, on the samples, numbered so that none is a repeat."""
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus.jsonl")
        with corpus.open("w") as file:
            for number, sample in enumerate(islice(cycle(samples().values()), rows)):
                print(
                    json.dumps({"source": f"{sample.text}\n\nCopy {number}.", "reference": sample.reference}), file=file
                )
        options = [str(corpus), "--methods", methods, "--out", f"{folder}/out"]
        started = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, "-m", "summarizers", "evaluate", *options], stdout=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"evaluate failed on {rows} rows.")
        return time.perf_counter() - started, usage.ru_maxrss * BYTES_A_UNIT / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=300)
    parser.add_argument("--methods", default="lead,textrank")
    arguments = parser.parse_args()
    few, many = (measure(rows, arguments.methods) for rows in (arguments.rows, 10 * arguments.rows))
    print("| rows | seconds | peak MB |\n|---|---|---|")
    print(
        f"| {arguments.rows} | {few[0]:.1f} | {few[1]:.0f} |\n| {10 * arguments.rows} | {many[0]:.1f} | {many[1]:.0f} |"
    )
    print(f"| ratio | {many[0] / few[0]:.2f} | {many[1] / few[1]:.2f} |")


if __name__ == "__main__":
    main()
