"""Measures the fact check on labelled claims, beside plain entailment and bigram overlap.

python benchmarks/claims.py cases FILE... [--bury REPORTS] [--model MODEL] [--check-only] [--record]
python benchmarks/claims.py corpora FILE... [--sample N] [--model MODEL] [--check-only] [--record]

Files are JSON Lines, gzipped or not, with `source` and either `claim` and `label` (1 = supported) or `claims`, a list
of those. Corpora also have `split`.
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

from summarizers.facts import Checker, Verdict
from summarizers.facts.error_rates import FILE, ErrorRate
from summarizers.models.entailment import LABELS, Entailment, EntailmentModel, Probabilities, entailment_model
from summarizers.text.parse import parse

Row = dict[str, Any]
Scorer = Callable[[Sequence[Row]], list[float]]
REPORT_WORDS = 4000
SEED = 0
# What the page says of each set of claims: its texts, their genre and their origin.
ON_THE_PAGE = {
    "notes_held_out": ("Clinical notes in ward shorthand", "note", "model-written, model-labelled"),
    "medec": ("Clinical notes with one injected error", "note", "MEDEC"),
    "mts_dialog_manual": ("Summaries of doctor-patient dialogues", "dialogue", "MTS-Dialog"),
    "therapy_notes": ("Notes of therapy sessions", "dialogue", "TN-Eval"),
    "claims_held_out": ("Short trial, case and imaging reports", "article", "model-written, model-labelled"),
    "claims_held_out, buried": ("The same, inside a 4,000-word report", "article", "model-written, model-labelled"),
    "plain_language": ("Reviews put into plain language", "article", "MultiCochrane"),
    "summedits": ("Edited summaries of non-medical text", "other", "SummEdits"),
}


def read_rows(path: Path) -> list[Row]:
    with gzip.open(path, "rt", encoding="utf-8") if path.suffix == ".gz" else path.open(encoding="utf-8") as file:
        return [row | claim for row in map(json.loads, file) for claim in row.get("claims", [{}])]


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


def verdicts(rows: Sequence[Row], model: Entailment) -> list[Verdict]:
    checker = lru_cache(64)(lambda source: Checker(parse(source), model))
    return [checker(row["source"]).check(row["claim"]) for row in rows]


def other_model(repository: str) -> Entailment:
    from transformers import pipeline

    from summarizers.models.device import precision

    classify = pipeline("text-classification", repository, dtype=precision(), top_k=None, truncation=True)

    def probabilities(premise: str, claim: str) -> Probabilities:
        labels: Any = classify({"text": premise, "text_pair": claim})
        scores = {label["label"].lower(): label["score"] for label in labels}
        return Probabilities(*(scores.get(label, 0.0) for label in LABELS))

    return lambda pairs: [probabilities(*pair) for pair in pairs]


def plain_entailment(model: Entailment) -> Scorer:
    """The model on the whole source, or as much of it as fits."""
    return lambda rows: [answer.entailment for answer in model([(row["source"], row["claim"]) for row in rows])]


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


def show(name: str, method: str, count: int, misses: float, alarms: float, contradicted: str = "") -> None:
    accuracy = 1 - (misses + alarms) / 2
    print(
        f"| {name} | {count} | {method} | {accuracy:.3f} | {misses:.1%} | {alarms:.1%} | {contradicted} |", flush=True
    )


def measure_check(name: str, rows: Sequence[Row], model: Entailment, record: bool) -> None:
    """As users get it: its thresholds are not fitted to the rows."""
    found = verdicts(rows, model)
    misses, alarms = error_rates(rows, [verdict.supported for verdict in found], 0.5)
    of_true = [verdict.verdict for row, verdict in zip(rows, found, strict=True) if row["label"]]
    contradicted = of_true.count("contradicted") / len(of_true)
    show(name, "check", len(rows), misses, alarms, f"{contradicted:.1%}")
    if record and name in ON_THE_PAGE:
        rate = ErrorRate(*ON_THE_PAGE[name], len(rows), round(misses, 3), round(alarms, 3), round(contradicted, 3))
        rates = json.loads(FILE.read_bytes()) | {name: rate._asdict()}
        FILE.write_text(json.dumps({key: rates[key] for key in ON_THE_PAGE if key in rates}, indent=1) + "\n")


def sample(rows: Sequence[Row], split: str, size: int | None) -> list[Row]:
    chosen = [row for row in rows if row["split"] == split]
    return random.Random(SEED).sample(chosen, size) if size and size < len(chosen) else chosen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mode", choices=["cases", "corpora"])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--bury", type=Path, help="a corpus of long reports to hide each case's source in")
    parser.add_argument("--sample", type=int, help="at most this many test rows a corpus, and half as many valid rows")
    parser.add_argument("--check-only", action="store_true", help="leave out the baselines")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--model", help="another entailment model, for both methods")
    choice.add_argument("--record", action="store_true", help="write the check's error rates for the page")
    options = parser.parse_args()
    model = other_model(options.model) if options.model else entailment_model()
    baselines: dict[str, Scorer] = {}
    if not options.check_only:
        baselines["plain entailment"] = plain_entailment(model if options.model else EntailmentModel(tuned=False))
        baselines |= {"bigram overlap": bigram_overlap} if options.mode == "corpora" else {}
    print("| claims | rows | method | balanced accuracy | misses | false alarms | true, but called contradicted |")
    print("|---" * 7 + "|")
    for path in options.files:
        name, rows = path.name.partition(".")[0], read_rows(path)
        is_corpus = options.mode == "corpora"
        test = sample(rows, "test", options.sample) if is_corpus else rows
        measure_check(name, test, model, options.record)
        if options.bury:
            measure_check(f"{name}, buried", buried(test, read_rows(options.bury)), model, options.record)
        for method, scorer in baselines.items():
            valid = sample(rows, "valid", (options.sample or 0) // 2) if is_corpus else []
            threshold = best_threshold(valid, scorer(valid))
            show(name, method, len(test), *error_rates(test, scorer(test), threshold))


if __name__ == "__main__":
    main()
