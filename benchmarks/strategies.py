"""The ways through a long text, side by side: python -m benchmarks.strategies DATA FOLDER."""

import argparse
import random
import time
from functools import partial
from pathlib import Path
from statistics import fmean

from benchmarks.common import CORPORA, Row, gain, kept, print_table, texts, with_interval
from summarizers import facts
from summarizers.cli.options import add_model_options, add_own_models
from summarizers.engine.comparison import Comparison
from summarizers.engine.settings import Settings
from summarizers.text.budget import window

STRATEGIES = ("select", "every-part", "summ-n", "truncate")
VARIANTS = ("rouge1", "rouge2", "rougeLsum")


def measure(comparison: Comparison) -> Row:
    """Alone in its comparison, so that no strategy gains from another's embeddings or verdicts."""
    started = time.process_time()
    (result,) = comparison.run().results
    seconds = time.process_time() - started
    assert result.assessment and result.raw_assessment, result.error
    low, high = window(comparison.request.words)
    return {
        **{variant: 100 * result.rouge[variant].f1 for variant in VARIANTS},
        "read": result.summary.share_read,
        "raw sentences": len(result.raw_assessment.statements),
        "raw flagged": len(result.raw_assessment.failed),
        "sentences": len(result.assessment.statements),
        "flagged": len(result.assessment.failed),
        "quoted": sum(statement.quoted for statement in result.summary.statements),
        "on budget": low <= result.words <= high,
        "seconds": seconds,
    }


def cells(rows: list[Row], baseline: list[Row]) -> list[object]:
    def scores(variant: str) -> str:
        return with_interval([row[variant] for row in rows], ".1f")

    def share(part: str, whole: str) -> str:
        return f"{sum(row[part] for row in rows) / sum(row[whole] for row in rows):.0%}"

    return [
        *map(scores, VARIANTS),
        "" if rows is baseline else gain([row["rouge2"] for row in rows], [row["rouge2"] for row in baseline]),
        f"{fmean(row['read'] for row in rows):.0%}",
        f"{share('raw flagged', 'raw sentences')} → {share('flagged', 'sentences')}",
        share("quoted", "sentences"),
        f"{fmean(row['on budget'] for row in rows):.0%}",
        f"{fmean(row['seconds'] for row in rows):.1f}",
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path, help="keeps the scores, so a stopped run goes on")
    parser.add_argument("--method", default="bart-news")
    parser.add_argument("--strategies", nargs="+", default=STRATEGIES, help="the first is the one to compare with")
    parser.add_argument("--corpora", nargs="+", default=["trials", "visits"])
    parser.add_argument("--split", default="test")
    parser.add_argument("--most", type=int, default=20, help="documents a corpus, drawn with a fixed seed")
    add_model_options(parser)
    arguments = parser.parse_args()
    add_own_models(arguments)
    Settings([arguments.method]).line_up()[0].load()
    facts.warm()
    table = []
    for corpus in arguments.corpora:
        task, words = CORPORA[corpus]
        documents = list(texts(arguments.data / corpus / f"{arguments.split}.jsonl.gz", task))
        random.Random(0).shuffle(documents)
        measured = {}
        for strategy in arguments.strategies:
            name = f"{arguments.method}@{strategy}"
            prepare = partial(Comparison, settings=Settings([name], words, task))
            items = (prepare(text, reference=reference) for text, reference in documents[: arguments.most])
            path = arguments.folder / arguments.split / f"{corpus}.{name}.jsonl"
            rows = measured[strategy] = kept(path, items, measure)[: arguments.most]
            table.append([f"{corpus} ({len(rows)})", f"`{strategy}`", *cells(rows, measured[arguments.strategies[0]])])
    header = ["set", "strategy", "ROUGE-1", "ROUGE-2", "ROUGE-Lsum", "ROUGE-2 against the first", "read"]
    print_table([*header, "flagged, raw → repaired", "source sentences", "on budget", "CPU s"], table)
