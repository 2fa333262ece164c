"""Our version of the PG-meta paper's tables: python -m benchmarks.tables DATA FOLDER [--only systems|variants].

Every system gets the same documents and budget, and repair is off. The variants are short runs from scratch, where
knowledge has the most room to help. FOLDER keeps embeddings, weights and scores, so a stopped run goes on where it was.
"""

import argparse
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks.common import Row, comparisons, gain, kept, print_table, with_stored_embeddings
from summarizers.engine.comparison import Comparison
from summarizers.engine.settings import Settings
from summarizers.methods.analysis import Analysis
from summarizers.methods.pointer import writer
from summarizers.methods.pointer.network import PointerGenerator
from summarizers.methods.registry import METHODS
from summarizers.methods.summary import Request, Summary
from summarizers.metrics.rouge import Reference
from summarizers.models import trained
from summarizers.training.corpora import requests_of
from summarizers.training.recipe import Recipe
from summarizers.training.trainer import train

SETS = ("trials", "case_reports", "titles")
SYSTEMS = (
    "lead",
    "textrank",
    "bert-cluster",
    "bertsum",
    "hegel",
    "pg",
    "keywords-pg",
    "pg-meta-all",
    "pg-meta",
    "oracle",
)
MEASURES = ("rouge1", "rouge2", "rougeL")
UNREPAIRED = Settings(repair=False)
VARIANT_TRAINING, VARIANT_TEST = 6000, 600
Summarizer = Callable[[Request, Analysis], Summary]


def scores(summarize: Summarizer, items: Iterable[Comparison], path: Path, folder: Path) -> np.ndarray:
    """[documents, MEASURES]"""

    def measure(comparison: Comparison) -> Row:
        summary = summarize(comparison.request, with_stored_embeddings(comparison, folder).analysis)
        return {
            name: 100 * score.f1 for name, score in Reference(comparison.reference or "").score(summary.text).items()
        }

    return np.array([[row[name] for name in MEASURES] for row in kept(path, items, measure)])


def three(found: np.ndarray) -> str:
    return " / ".join(f"{value:.1f}" for value in found.mean(0))


def pooled_gain(first: list[np.ndarray], second: list[np.ndarray]) -> str:
    """The mean over sets of the paired gain, with documents resampled within each set."""
    chance = np.random.default_rng(0)
    gains = [(a - b).mean(1) for a, b in zip(first, second, strict=True)]
    low, high = np.percentile(np.mean([chance.choice(g, (2000, len(g))).mean(1) for g in gains], 0), [2.5, 97.5])
    return f"{np.mean([g.mean() for g in gains]):+.2f} [{low:+.2f}, {high:+.2f}]"


def systems(data: Path, folder: Path, split: str) -> None:
    found: dict[str, list[np.ndarray]] = {name: [] for name in SYSTEMS}
    for corpus in SETS:
        items = list(comparisons(data, corpus, split, UNREPAIRED))
        for name in SYSTEMS:
            found[name].append(
                scores(METHODS[name].summarize, items, folder / split / f"{corpus}.{name}.jsonl", folder)
            )
    print_table(
        ["method", *SETS, "mean", "gain over `pg`"],
        (
            [f"`{name}`", *map(three, sets), f"{np.mean([s.mean() for s in sets]):.2f}", pooled_gain(sets, found["pg"])]
            for name, sets in found.items()
        ),
    )


def variant_recipes() -> dict[str, Recipe]:
    meta = replace(Recipe.read("pg-meta"), start="", title_documents=VARIANT_TRAINING)

    def guided(**changes: object) -> Recipe:
        return replace(meta, guidance=replace(meta.guidance, **changes))

    return {
        "no background": guided(content_sentences=0),
        "as shipped": meta,
        "extractor: Lead": guided(extractor="lead"),
        "extractor: TextRank": guided(extractor="textrank"),
        "terms only": guided(knowledge="terms"),
        "concepts only": guided(knowledge="concepts"),
        "pooled fusion": guided(fusion="pooled"),
        "1 important sentence": guided(content_sentences=1),
        "5 important sentences": guided(content_sentences=5),
        "trained on shuffled concepts": replace(meta, shuffle_concepts=True),
    }


def variants(data: Path, folder: Path, split: str) -> None:
    recipes = variant_recipes()
    corpus = requests_of({"title": [data / "titles" / "train.jsonl.gz"]}, recipes["as shipped"], folder)
    training = list(islice(corpus, VARIANT_TRAINING))
    items = list(comparisons(data, "titles", split, UNREPAIRED, VARIANT_TEST))
    found = {}
    for number, (label, recipe) in enumerate(recipes.items()):
        weights = folder / f"variant-{number}.safetensors"
        if not weights.exists():
            train(replace(recipe, name=weights.stem), training, [], folder)
        summarize = partial(writer.summarize, trained.read(PointerGenerator, weights))
        found[label] = scores(summarize, items, folder / split / f"titles.{weights.stem}.jsonl", folder)
    control = found["no background"].mean(1)
    rows = ([label, three(rows), gain(rows.mean(1), control)] for label, rows in found.items())
    print_table(["variant", "titles", "gain over no background"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--only", choices=("systems", "variants"))
    arguments = parser.parse_args()
    for table in (systems, variants):
        if arguments.only in (None, table.__name__):
            table(arguments.data, arguments.folder, arguments.split)
