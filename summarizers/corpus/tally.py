"""Running totals over a corpus. Of each summary only its place and its scores are kept, never its text."""

from array import array
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizers.corpus.columns import ColumnsUsed
from summarizers.corpus.repeats import Repeats, text_key
from summarizers.export.records import Json
from summarizers.methods.registry import marked_if_taken, named
from summarizers.metrics.scores import METRICS

CEILING = "oracle"
WORST_CASES = 5
TENTHS = np.linspace(0, 1, 11)


def failed(document: Json, result: Json) -> bool:
    """Without a reference the oracle has nothing to do, which is no failure."""
    return bool(result["error"] and (result["method"] != CEILING or document["reference"]))


def to_retry(document: Json) -> frozenset[str]:
    """The methods that failed on it, or whose summary could not be checked."""
    results = document.get("summaries", ())
    return frozenset(result["method"] for result in results if failed(document, result) or result.get("check_error"))


def doubtful(text: Json) -> int:
    """How many sentences of a summary, or of its raw text, have a flag."""
    return len({flag["sentence"] for flag in text["flags"]})


class WorstCase(NamedTuple):
    score: float
    number: int
    id: str


@dataclass
class Scores:
    """One method's scores on one metric."""

    numbers: array = field(default_factory=lambda: array("q"))  # of the documents that have one
    values: array = field(default_factory=lambda: array("d"))
    worst: list[WorstCase] = field(default_factory=list)


@dataclass
class MethodTally:
    title: str
    family: str
    documents: int = 0
    failures: int = 0
    unchecked: int = 0
    cut_off: int = 0  # of a chat model's summaries, as is the next
    partly_read: int = 0
    megabytes: float = 0.0
    scores: dict[str, Scores] = field(default_factory=lambda: {metric: Scores() for metric in METRICS})
    positions: NDArray[np.float64] = field(default_factory=lambda: np.zeros(len(TENTHS) - 1))
    _sums: dict[str, float] = field(default_factory=dict)
    _weights: Counter[str] = field(default_factory=Counter)

    def mean(self, name: str) -> float | None:
        return self._sums[name] / self._weights[name] if self._weights[name] else None

    def add(self, document: Json, result: Json, first: int) -> None:
        """`first` is the number of the first record with this text, by which methods are paired."""
        if result["error"]:
            self.failures += failed(document, result)
            return
        self.documents += 1
        self.unchecked += bool(result["check_error"])
        if chat := result.get("chat"):
            self.cut_off += any(reply["cut_off"] and reply["purpose"] != "repair" for reply in chat["replies"])
            self.partly_read += result["share_read"] < 1
        self.megabytes = max(self.megabytes, result["megabytes"])
        self._add_scores(document, result, first)
        self._add_positions(document, result)
        self._note("words", result["words"])
        self._note("seconds", None if self.family == "added" else result["seconds"])
        self._note("copied", result["measures"]["copied"])
        for target in ("concept", "reference_concept"):
            for part in ("precision", "recall"):
                self._note(f"{target}_{part}", (result[f"{target}s"] or {}).get(part))
        self._note("key_points_kept", (result.get("key_points") or {}).get("share_kept"))
        self._add_flags("doubtful", result)
        if raw := result["raw"]:
            self._add_flags("raw_doubtful", raw)
            self._note("replaced", len(result["replaced"]), len(raw["text"].splitlines()))
            self._note("quoted", sum(each["quoted"] for each in result["statements"]), len(result["statements"]))
            for variant, score in raw["rouge"].items():
                self._note(f"raw_{variant}", score["f1"])

    def _note(self, name: str, amount: float | None, out_of: int = 1) -> None:
        if amount is not None:
            self._sums[name] = self._sums.get(name, 0.0) + amount
            self._weights[name] += out_of

    def _add_flags(self, name: str, text: Json) -> None:
        if not text["check_error"]:
            self._note(name, doubtful(text), len(text["text"].splitlines()))

    def _add_scores(self, document: Json, result: Json, first: int) -> None:
        for name, metric in METRICS.items():
            if (value := metric.of(result)) is not None:
                scores = self.scores[name]
                scores.numbers.append(first)
                scores.values.append(value)
                self._note(name, value)
                scores.worst.append(WorstCase(value, document["number"], document["id"]))
                scores.worst.sort(key=lambda case: metric.direction * case.score)
                del scores.worst[WORST_CASES:]

    def _add_positions(self, document: Json, result: Json) -> None:
        """Each document weighs the same. A sentence is spread over the tenths that it spans, as a short text's do."""
        if drawn := [statement["sources"][0] for statement in result["statements"] if statement["sources"]]:
            share_before = np.clip(TENTHS * len(document["sentences"]) - np.array(drawn)[:, None], 0, 1)
            self.positions += np.diff(share_before.mean(axis=0))


class Tally:
    def __init__(self) -> None:
        self.records = self.documents = self.with_reference = self.skipped = 0
        self.methods: dict[str, MethodTally] = {}
        self.left_out = Counter[str]()  # how many documents each kind was left out of
        self.repeats, self.columns = Repeats(), ColumnsUsed()
        # By the name of a summary made elsewhere: the documents that count, and those with another reference.
        self._added, self.unpaired = defaultdict[str, set[int]](set), defaultdict[str, set[int]](set)
        self._references: dict[int, bytes] = {}

    def add(self, outcome: Json) -> None:
        self.records += 1
        if "skipped" in outcome:
            self.skipped += 1
            return
        repeat = self.repeats.add(outcome["number"], outcome["id"], text_key(outcome["text"]))
        first, reference = repeat.of if repeat else outcome["number"], text_key(outcome["reference"] or "")
        if not repeat:
            self.columns.add(outcome.get("columns", {}))
            self.documents += 1
            self.with_reference += bool(outcome["reference"])
            self.left_out.update(dict.fromkeys((part["kind"] for part in outcome.get("left_out", ())), 1))
            self._references[first] = reference
        for result in outcome["summaries"]:
            name = result["method"]
            counts = self._admits(name, first, reference) if result["family"] == "added" else not repeat
            if not counts:
                continue
            if name not in self.methods:
                title = ours.title if (ours := named(name)) else marked_if_taken(name)
                self.methods[name] = MethodTally(title, result["family"])
            self.methods[name].add(outcome, result, first)

    def _admits(self, name: str, first: int, reference: bytes) -> bool:
        """A repeat may bring a summary that the first record lacks, as when each chatbot has a file of its own."""
        if first in self._added[name]:
            return False
        if reference != self._references[first]:
            self.unpaired[name].add(first)
            return False
        self._added[name].add(first)
        self.unpaired[name].discard(first)
        return True
