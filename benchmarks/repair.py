"""Abstractive output before and after repair: python -m benchmarks.repair DATA FOLDER."""

import argparse
import re
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from benchmarks.common import CORPORA, Row, comparisons, kept, print_table, with_stored_embeddings
from summarizers.engine.comparison import Comparison
from summarizers.engine.result import Assessment
from summarizers.engine.settings import Settings
from summarizers.text.budget import window

NUMBER, WORD = re.compile(r"\d+(?:[.,]\d+)*"), re.compile("[a-z0-9]+")


def foreign(comparison: Comparison, assessment: Assessment) -> int:
    """Numbers, drugs and diseases that the source lacks, counted apart from the check's own rules."""
    source, text = comparison.document.text, "\n".join(statement.text for statement in assessment.statements)
    finder = comparison.analysis.finder()
    known = {mention.id for mention in finder.find(source)}
    named = {m.id for m in finder.find(text) if m.kind in ("drug", "disease") and m.term.lower() not in source.lower()}
    return len(set(NUMBER.findall(text)) - set(NUMBER.findall(source))) + len(named - known)


def novelty(source: str, sentences: list[str]) -> Row:
    """The share of word pairs that the source lacks, and how many sentences are an unbroken stretch of it."""
    words, written = WORD.findall(source.lower()), [WORD.findall(sentence.lower()) for sentence in sentences]
    known, pairs = set(pairwise(words)), [pair for sentence in written for pair in pairwise(sentence)]
    return {
        "new pairs": sum(pair not in known for pair in pairs) / max(len(pairs), 1),
        "copied": sum(f" {' '.join(sentence)} " in f" {' '.join(words)} " for sentence in written) / len(written),
    }


def measure(comparison: Comparison, folder: Path) -> Row:
    (result,) = with_stored_embeddings(comparison, folder).run().results
    raw, final = result.raw_assessment or result.assessment, result.assessment
    assert raw and final, result.error
    low, high = window(comparison.request.words)
    return {
        **{
            f"{stage} {variant}": 100 * score.f1
            for stage, assessment in (("raw", raw), ("final", final))
            for variant, score in assessment.rouge.items()
        },
        "raw sentences": len(raw.statements),
        "raw failed": len(raw.failed),
        "raw foreign": foreign(comparison, raw),
        "sentences": len(final.statements),
        "quoted": sum(statement.quoted for statement in final.statements),
        "foreign": foreign(comparison, final),
        **novelty(comparison.document.text, [sentence.text for sentence in result.summary.sentences]),
        "on budget": comparison.request.task == "title" or low <= result.words <= high,
    }


def summarise(rows: list[Row]) -> list[object]:
    def total(name: str) -> float:
        return sum(row[name] for row in rows)

    return [
        len(rows),
        *(
            " / ".join(f"{fmean(row[f'{stage} rouge{n}'] for row in rows):.1f}" for n in "12")
            for stage in ("raw", "final")
        ),
        f"{total('raw failed') / total('raw sentences'):.1%}",
        f"{total('quoted') / total('sentences'):.1%}",
        f"{total('raw foreign')} → {total('foreign')}",
        f"{total('on budget') / len(rows):.0%}",
        f"{total('new pairs') / len(rows):.1%}",
        f"{total('copied') / len(rows):.0%}",
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path, help="keeps embeddings and scores, so a stopped run goes on")
    parser.add_argument("--methods", nargs="+", default=["bart", "bart-news", "pg"])
    parser.add_argument("--corpora", nargs="+", default=list(CORPORA))
    parser.add_argument("--split", default="test")
    parser.add_argument("--strategy", default="select")
    parser.add_argument("--most", type=int)
    arguments = parser.parse_args()
    folder, table = arguments.folder, []
    for method in arguments.methods:
        for corpus in arguments.corpora:
            items = comparisons(
                arguments.data,
                corpus,
                arguments.split,
                Settings([method], task=CORPORA[corpus][0], strategy=arguments.strategy),
                arguments.most,
            )
            rows = kept(
                folder / arguments.split / f"{corpus}.{method}.{arguments.strategy}.jsonl",
                items,
                partial(measure, folder=folder),
            )
            table.append([f"`{method}`", corpus, *summarise(rows)])
    header = ["method", "set", "documents", "raw", "repaired", "raw sentences flagged", "source sentences used"]
    header += ["numbers, drugs, diseases not in the source", "on budget", "new word pairs", "copied sentences"]
    print_table(header, table)
