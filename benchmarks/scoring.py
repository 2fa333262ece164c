"""Time our ROUGE beside rouge-score on a corpus, and check that every value is equal.

python -m benchmarks.scoring CORPUS.jsonl[.gz] [--documents N] [--words N]
"""

import argparse
import gzip
import json
import re
import sys
import time
from itertools import islice
from pathlib import Path

from rouge_score.rouge_scorer import RougeScorer

from summarizers.metrics.rouge import VARIANTS, Reference


def sentence_lines(words: list[str]) -> str:
    # A rough split will do: both scorers get the same lines.
    return re.sub(r"(?<=[.!?]) (?=[A-Z])", "\n", " ".join(words))


def read_pairs(path: Path, documents: int, words: int) -> list[tuple[str, str]]:
    """Each reference, with the opening of its source standing in for a summary."""
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in islice(lines, documents)]
    return [(sentence_lines(row["reference"].split()), sentence_lines(row["source"].split()[:words])) for row in rows]


def main() -> int:
    parser = argparse.ArgumentParser(description="Time our ROUGE beside rouge-score.")
    parser.add_argument("corpus", type=Path, help="JSON Lines with `source` and `reference`, gzipped or not")
    parser.add_argument("--documents", type=int, default=50)
    parser.add_argument("--words", type=int, default=250, help="length of each summary")
    arguments = parser.parse_args()
    pairs = read_pairs(arguments.corpus, arguments.documents, arguments.words)
    original = RougeScorer(VARIANTS, use_stemmer=True)

    start = time.process_time()
    ours = [Reference(reference).score(summary) for reference, summary in pairs]
    our_seconds = time.process_time() - start
    start = time.process_time()
    theirs = [original.score(reference, summary) for reference, summary in pairs]
    their_seconds = time.process_time() - start

    equal = sum(left == right for left, right in zip(ours, theirs, strict=True))
    print(f"rouge-score  {1000 * their_seconds / len(pairs):8.1f} ms a pair")
    print(f"ours         {1000 * our_seconds / len(pairs):8.1f} ms a pair ({their_seconds / our_seconds:.0f}x)")
    print(f"identical    {equal} of {len(pairs)}")
    return 0 if equal == len(pairs) else 1


if __name__ == "__main__":
    sys.exit(main())
