"""How long PDFs take to read: python benchmarks/reading.py FILE.pdf..."""

import argparse
import io
import statistics
import timeit
from pathlib import Path

from summarizers.text.readers import read
from summarizers.text.readers.pdf.pages import load_pages


def seconds_to_read(name: str, data: bytes, repeats: int) -> float:
    return statistics.median(timeit.repeat(lambda: list(read(name, io.BytesIO(data))), number=1, repeat=repeats))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    print("| file | pages | median seconds | seconds for 20 pages |\n|---|---|---|---|")
    for path in arguments.files:
        data = path.read_bytes()
        pages = len(load_pages(data))
        seconds = seconds_to_read(path.name, data, arguments.repeats)
        print(f"| {path.name} | {pages} | {seconds:.2f} | {20 * seconds / pages:.2f} |")


if __name__ == "__main__":
    main()
