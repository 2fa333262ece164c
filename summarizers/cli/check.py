"""`second-opinion check`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path

from summarizers.cli import console
from summarizers.cli.options import add_sheet_option
from summarizers.errors import InputError

HELP = "check claims against their sources"
MOST_NAMED = 10  # of the rows that could not be checked


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a table or JSON Lines with `source` and `claim`, or -")
    add_sheet_option(parser)
    parser.add_argument("--json", action="store_true", help="print one line of JSON a row")


def run(arguments: Namespace) -> int:
    from summarizers.export.left_out import brief
    from summarizers.export.records import flag_json
    from summarizers.export.wording import printable
    from summarizers.facts import Checker
    from summarizers.knowledge import find_shorthand
    from summarizers.text.intake import MOST_SUMMARY_WORDS, accept, within_limit
    from summarizers.text.source_text import SourceText

    find_shorthand("")  # a fault in the user's list is no row's
    document = checker = None
    unusable: dict[int, InputError] = {}
    for number, row in enumerate(_rows(arguments.file, arguments.sheet), 1):
        source, claim = SourceText.of(row.get("source", "")), row.get("claim", "")
        try:
            if not source.strip() or not claim.strip():
                raise InputError(f"It has no `{'claim' if source.strip() else 'source'}`.")
            # Rows often share their source.
            if not (checker and document and (document.text, document.left_out) == (source, source.left_out)):
                document = accept(source)
                checker = Checker(document)
                if unread := brief(document.unread):
                    console.notice(f"Row {number}: {unread}")
            verdict = checker.check(within_limit(claim, MOST_SUMMARY_WORDS, "The claim"))
        except InputError as error:
            unusable[number] = error
            continue
        console.clear()
        name = row.get("id") or str(number)
        if arguments.json:
            flags = [flag_json(flag, claim) for flag in verdict.flags]
            evidence = [{"index": index, "text": document.sentences[index].quoted} for index in verdict.evidence]
            found = {"verdict": verdict.verdict, "supported": verdict.supported, "score": round(verdict.score, 4)}
            parts = {"flags": flags, "evidence": evidence, "left_out": [asdict(part) for part in document.unread]}
            print(json.dumps({"id": name, **found, **parts}), flush=True)
        else:
            said = "No problem found." if verdict.supported else f"{verdict.verdict.capitalize()}."
            print(printable(" ".join([f"{name}: {said}", *(flag.reason for flag in verdict.flags)])))
    if unusable:
        causes = " ".join(f"Row {number}: {error}" for number, error in list(unusable.items())[:MOST_NAMED])
        more = f" Nor were {len(unusable) - MOST_NAMED:,} more rows." if len(unusable) > MOST_NAMED else ""
        raise InputError(f"{arguments.file}: Not checked. {causes}{more}")
    if not checker:
        raise InputError(f"{arguments.file}: It has no rows.")
    return 0


def _rows(file: str, sheet: str | None) -> Iterator[dict[str, str]]:
    from summarizers.text.readers import Columns, read_rows

    with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
        for row in read_rows(file, stream, Columns(sheet=sheet)):
            yield {name.strip().lower(): value for name, value in row.items()}
