"""Times the fact check on 250 reworded words against 4,000: a trial's abstract against its report.

python -m benchmarks.check_speed TRIAL_REPORTS.jsonl.gz [--documents N]

The time covers indexing the parsed source and every verdict, with the models loaded.
"""

import argparse
import time
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice
from pathlib import Path
from statistics import median

from benchmarks.common import print_table, texts
from summarizers import facts
from summarizers.text.document import count_words
from summarizers.text.parse import parse

SOURCE_WORDS, SUMMARY_WORDS = 4000, 250


def first_words(parts: list[str], words: int) -> list[str]:
    """The fewest parts that have this many words."""
    before = accumulate(map(count_words, parts), initial=0)
    return [part for part, count in zip(parts, before, strict=False) if count < words]


def cases(pairs: Iterable[tuple[str, str]]) -> Iterator[tuple[str, list[str]]]:
    for report, abstract in pairs:
        if SOURCE_WORDS <= count_words(report) <= 1.05 * SOURCE_WORDS and count_words(abstract) >= SUMMARY_WORDS:
            yield report, first_words([sentence.text for sentence in parse(abstract).sentences], SUMMARY_WORDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("reports", type=Path)
    parser.add_argument("--documents", type=int, default=8)
    options = parser.parse_args()
    facts.warm()
    seconds = []
    for report, sentences in islice(cases(texts(options.reports)), options.documents):
        document, started = parse(report), time.perf_counter()
        facts.Checker(document).check_claims(sentences)
        seconds.append(time.perf_counter() - started)
    print_table(
        ["documents", "median seconds", "slowest"], [[len(seconds), f"{median(seconds):.2f}", f"{max(seconds):.2f}"]]
    )


if __name__ == "__main__":
    main()
