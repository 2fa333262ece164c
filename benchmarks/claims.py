"""Measures the fact check on labelled claims, beside plain entailment and bigram overlap.

python benchmarks/claims.py cases FILE... [--bury REPORTS] [--model MODEL]
python benchmarks/claims.py corpora FILE... [--sample N] [--model MODEL]

Files are JSON Lines, gzipped or not, with `source`, `claim` and `label` (1 = supported); corpora also have `split`.
"""

import argparse
import gzip
import json
import random
import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from summarizers.facts import Checker
from summarizers.models.entailment import NLI, Entailment, entailment_model
from summarizers.text.parse import parse

Row = dict[str, Any]
Scorer = Callable[[Sequence[Row]], list[float]]
REPORT_WORDS = 4000
SEED = 0


def read_rows(path: Path) -> list[Row]:
    with gzip.open(path, "rt", encoding="utf-8") if path.suffix == ".gz" else path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def buried(rows: Sequence[Row], reports: Sequence[Row]) -> list[Row]:
    """Each source as a paragraph at a random place in an unrelated report, cut to 4,000 words."""
    chance = random.Random(SEED)
    long_enough = [report["source"] for report in reports if len(report["source"].split()) >= REPORT_WORDS]

    @cache
    def bury(source: str) -> str:
        lines, words = [], 0
        for line in chance.choice(long_enough).splitlines():
            if words < REPORT_WORDS:
                lines.append(line)
                words += len(line.split())
        lines.insert(chance.randrange(len(lines)), f"\n{source}\n")
        return "\n".join(lines)

    return [row | {"source": bury(row["source"])} for row in rows]


def fact_check(repository: str) -> Scorer:
    model = load_model(repository)
    checker = lru_cache(64)(lambda source: Checker(parse(source), model))
    return lambda rows: [checker(row["source"]).check(row["claim"]).score for row in rows]


@cache
def load_model(repository: str) -> Entailment:
    if repository == NLI.repository:
        return entailment_model()
    from transformers import pipeline

    from summarizers.models.device import precision

    classify = pipeline("text-classification", repository, dtype=precision(), top_k=None, truncation=True)

    def entailed(premise: str, claim: str) -> float:
        labels: Any = classify({"text": premise, "text_pair": claim})
        return next(label["score"] for label in labels if label["label"] == "entailment")

    return lambda pairs: [entailed(*pair) for pair in pairs]


def plain_entailment(repository: str) -> Scorer:
    """The model on the whole source, or as much of it as fits."""
    model = load_model(repository)
    return lambda rows: model([(row["source"], row["claim"]) for row in rows])


def bigram_overlap(rows: Sequence[Row]) -> list[float]:
    def bigrams(text: str) -> set[tuple[str, str]]:
        return set(pairwise(re.findall(r"\w+", text.lower())))

    return [len(bigrams(r["claim"]) & bigrams(r["source"])) / max(len(bigrams(r["claim"])), 1) for r in rows]


def error_rates(rows: Sequence[Row], scores: Sequence[float], threshold: float) -> tuple[float, float]:
    """The share of unsupported claims missed, and of supported claims flagged."""
    misses = [score >= threshold for row, score in zip(rows, scores, strict=True) if not row["label"]]
    alarms = [score < threshold for row, score in zip(rows, scores, strict=True) if row["label"]]
    return sum(misses) / len(misses), sum(alarms) / len(alarms)


def best_threshold(rows: Sequence[Row], scores: Sequence[float]) -> float:
    between = [(low + high) / 2 for low, high in pairwise(sorted(set(scores)))]
    return min(between, key=lambda threshold: sum(error_rates(rows, scores, threshold)), default=0.5)


def show(name: str, method: str, rows: Sequence[Row], scorer: Scorer, threshold: float = 0.5) -> None:
    misses, alarms = error_rates(rows, scorer(rows), threshold)
    print(f"| {name} | {len(rows)} | {method} | {1 - (misses + alarms) / 2:.3f} | {misses:.1%} | {alarms:.1%} |")


def sample(rows: Sequence[Row], split: str, size: int | None) -> list[Row]:
    chosen = [row for row in rows if row["split"] == split]
    return random.Random(SEED).sample(chosen, size) if size and size < len(chosen) else chosen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mode", choices=["cases", "corpora"])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--bury", type=Path, help="a corpus of long reports to hide each case's source in")
    parser.add_argument("--sample", type=int, help="at most this many test rows a corpus, and half as many valid rows")
    parser.add_argument("--model", default=NLI.repository, help="another entailment model, for both methods")
    options = parser.parse_args()
    check, entailment = fact_check(options.model), plain_entailment(options.model)
    print("| claims | rows | method | balanced accuracy | misses | false alarms |\n|---|---|---|---|---|---|")
    for path in options.files:
        name, rows = path.name.partition(".")[0], read_rows(path)
        if options.mode == "cases":
            show(name, "check", rows, check)
            if options.bury:
                show(f"{name}, buried", "check", buried(rows, read_rows(options.bury)), check)
            show(name, "plain entailment", rows, entailment)
            continue
        test, valid = sample(rows, "test", options.sample), sample(rows, "valid", (options.sample or 0) // 2)
        show(name, "check", test, check)  # as users get it: its threshold is not fitted to the corpus
        for method, scorer in (("plain entailment", entailment), ("bigram overlap", bigram_overlap)):
            show(name, method, test, scorer, best_threshold(valid, scorer(valid)))


if __name__ == "__main__":
    main()
