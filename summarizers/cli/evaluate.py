"""`second-opinion evaluate`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from summarizers import progress
from summarizers.cli import console
from summarizers.cli.options import add_comparison_options, records_of, settings_of
from summarizers.errors import InputError

if TYPE_CHECKING:
    from summarizers.corpus.outcome import Entry

HELP = "compare methods over many documents; run it again to resume"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="documents, files of many, folders, or -")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder for the results")
    add_comparison_options(parser)
    parser.add_argument("--limit", type=int, metavar="N", help="only the first N records")
    parser.add_argument("--rouge", choices=("1", "2", "L", "Lsum"), default="2", help="the score to rank by (2)")
    parser.add_argument("--rank-by", choices=("bertscore", "reading_grade"), help="rank by this in place of ROUGE")
    parser.add_argument("--dask", metavar="ADDRESS|N", help="a Dask scheduler, or a number of local workers")
    parser.add_argument("--json", action="store_true", help="print the summary as JSON instead of tables")


def run(arguments: Namespace) -> int:
    from summarizers.corpus.journal import Journal
    from summarizers.corpus.on_disk import evaluate_into, from_another_release
    from summarizers.corpus.tables import to_text
    from summarizers.corpus.workers import workers

    arguments.bertscore |= arguments.rank_by == "bertscore"
    settings, added = settings_of(arguments), bool(arguments.other_column)
    if arguments.rank_by == "reading_grade" and settings.task != "summary":
        raise InputError(f"A {settings.task} has no reading grade.")
    if arguments.limit is not None and arguments.limit < 1:
        raise InputError("--limit must be 1 or more.")
    if any(arguments.out.resolve().is_relative_to(Path(file).resolve()) for file in arguments.files):
        raise InputError("--out must lie outside the input, or the results would be read as documents.")
    total = _count(arguments)
    journal = Journal(arguments.out)
    if summary := from_another_release(journal, _entries(arguments), settings):
        release = summary["signature"]["versions"]["second-opinion"]
        console.notice(f"These are the stored results of release {release}. Nothing was run again.")
    else:
        with journal.claimed(), workers(arguments.dask) as chosen:
            summary = evaluate_into(journal, _entries(arguments), total, settings, added, chosen, _tell_problems)
    console.clear()
    metric = arguments.rank_by if arguments.rank_by in summary["findings"] else f"rouge{arguments.rouge}"
    print(json.dumps(summary) if arguments.json else to_text(summary, metric))
    return int(any(method["failures"] or method["unchecked"] for method in summary["methods"].values()))


def _entries(arguments: Namespace) -> Iterator["Entry"]:
    return islice(records_of(arguments.files, arguments), arguments.limit)


def _count(arguments: Namespace) -> int | None:
    """A first pass finds a damaged file before hours of work, and gives the time left. A pipe can be read only once."""
    if any(file == "-" or Path(file).is_fifo() for file in arguments.files):
        return None
    progress.report("Reading the input")
    return sum(1 for _ in _entries(arguments))


def _tell_problems(outcome: dict[str, Any]) -> None:
    from summarizers.corpus.tally import failed

    if "skipped" in outcome:
        console.notice(f"Skipped {outcome['id']}: {outcome['skipped']}")
    for result in outcome.get("summaries", ()):
        if problem := result["error"] if failed(outcome, result) else result.get("check_error"):
            console.notice(f"{outcome['id']}: {result['method']}: {problem}")
