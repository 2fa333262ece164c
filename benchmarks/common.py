"""What the benchmarks share: corpora, scores kept on disk so that a long run can resume, and Markdown tables."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from summarizers.engine.comparison import Comparison
from summarizers.engine.settings import Settings
from summarizers.methods.analysis import Analysis
from summarizers.methods.summary import Task
from summarizers.text.readers import Record, read_path

# Each corpus's task, and the budget: near the mean length of its references.
CORPORA: dict[str, tuple[Task, int | None]] = {
    "trials": ("summary", 250),
    "case_reports": ("summary", 190),
    "visits": ("summary", 250),
    "titles": ("title", None),
}
Row = dict[str, float]


def texts(path: Path, task: Task = "summary") -> Iterator[tuple[str, str]]:
    for record in read_path(path):
        text, reference = record.for_task(task) if isinstance(record, Record) else ("", None)
        if reference:
            yield text, reference


def comparisons(
    data: Path, corpus: str, split: str, settings: Settings, most: int | None = None
) -> Iterator[Comparison]:
    """Not yet run. DATA/CORPUS/SPLIT.jsonl.gz has `source` and `reference`."""
    task, words = CORPORA[corpus]
    for text, reference in islice(texts(data / corpus / f"{split}.jsonl.gz", task), most):
        yield Comparison(text, replace(settings, words=words, task=task), reference)


def with_stored_embeddings(comparison: Comparison, folder: Path) -> Comparison:
    from summarizers.training.corpora import stored_embeddings

    comparison.analysis = Analysis(comparison.document, partial(stored_embeddings, folder=folder))
    return comparison


def kept(path: Path, items: Iterable[Comparison], measure: Callable[[Comparison], Row]) -> list[Row]:
    """A row an item; rows already in the file are not measured again."""
    path.parent.mkdir(parents=True, exist_ok=True)
    rows = [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []
    with path.open("a") as file:
        for item in islice(items, len(rows), None):
            rows.append(measure(item))
            print(json.dumps(rows[-1]), file=file, flush=True)
    return rows


def with_interval(values: Sequence[float], style: str) -> str:
    """The mean and its 95% percentile bootstrap interval, which suits the benchmarks' large samples."""
    import numpy as np
    from scipy.stats import bootstrap

    found = bootstrap((values,), np.mean, n_resamples=2000, method="percentile", rng=np.random.default_rng(0))
    low, high = found.confidence_interval
    return f"{np.mean(values):{style}} [{low:{style}}, {high:{style}}]"


def gain(first: Sequence[float], second: Sequence[float]) -> str:
    return with_interval([one - other for one, other in zip(first, second, strict=True)], "+.2f")


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)
