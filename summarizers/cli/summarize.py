"""`second-opinion summarize`."""

import json
from argparse import ArgumentParser, Namespace
from itertools import chain, islice
from pathlib import Path

from summarizers.cli import console
from summarizers.cli.options import add_comparison_options, records_of, settings_of
from summarizers.errors import InputError

HELP = "summarize a file, a folder or standard input"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a document, a file of many, a folder, or - for standard input")
    add_comparison_options(parser)
    parser.add_argument("--reference", type=Path, metavar="FILE", help="a reference summary, for ROUGE")
    parser.add_argument(
        "--other", type=Path, action="append", default=[], metavar="FILE", help="a summary made elsewhere"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON a document")


def run(arguments: Namespace) -> int:
    from summarizers.engine.comparison import Comparison
    from summarizers.export.plain import to_text
    from summarizers.export.records import to_json
    from summarizers.text.readers import Skipped

    settings = settings_of(arguments)
    given_reference = _whole_text(arguments.reference) if arguments.reference else None
    others = {path.name: _whole_text(path) for path in arguments.other}
    records = records_of([arguments.file], arguments)
    first = list(islice(records, 2))
    alone = len(first) == 1
    if not alone and (given_reference or others):
        raise InputError("--reference and --other go with one document. For many, give each its own in a column.")

    summarized = failed = 0
    for record in chain(first, records):
        try:
            if isinstance(record, Skipped):
                raise InputError(record.reason)
            text, reference = record.for_task(settings.task)
            comparison = Comparison(
                text, settings, given_reference or reference, {**record.others, **others}, record.id
            )
            if alone and not comparison.reference and "oracle" in comparison.names:
                raise InputError("The oracle needs a reference summary: give --reference.")
            if alone and not comparison.reference and settings.bertscore:
                raise InputError("BERTScore needs a reference summary: give --reference.")
        except InputError as error:
            if alone:
                raise InputError(f"{record.id}: {error}") from None
            console.notice(f"Skipped {record.id}: {error}")
            continue
        comparison.run()
        console.clear()
        print(json.dumps(to_json(comparison)) if arguments.json else to_text(comparison), flush=True)
        summarized += 1
        for result in comparison.results:
            if problem := result.error or (result.assessment and result.assessment.check_error):
                console.notice(f"{record.id}: {result.method}: {problem}")
                failed += 1
    if not summarized:
        raise InputError(f"{arguments.file}: None of its documents could be summarized.")
    return 1 if failed else 0


def _whole_text(path: Path) -> str:
    from summarizers.export.left_out import brief
    from summarizers.text.readers import Record, read_path

    match list(islice(read_path(path), 2)):
        case [Record(source=text, reference=abstract, left_out=parts)]:
            if said := brief(parts):
                console.notice(f"{path}: {said}")
            return f"{abstract}\n\n{text}" if abstract else text
        case _:
            raise InputError(f"{path}: It must hold one text.")
