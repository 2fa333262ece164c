"""The options that `summarize` and `evaluate` share, and the input that they name."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from summarizers.engine.settings import Settings
from summarizers.methods import registry
from summarizers.methods.chat import prompts
from summarizers.methods.generation.strategies import STRATEGIES
from summarizers.methods.registry import METHODS
from summarizers.methods.summary import TASKS

if TYPE_CHECKING:
    from summarizers.text.readers import Record, Skipped


def add_comparison_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--methods", metavar="A,B", help=f"any of {', '.join(METHODS)}, or your own; bart@summ-n sets a strategy"
    )
    parser.add_argument("--words", type=int, metavar="N", help="the length; by default it follows the source's")
    parser.add_argument("--task", choices=TASKS, default="summary")
    parser.add_argument("--strategy", choices=STRATEGIES, help="how a model gets through a long text")
    parser.add_argument("--no-repair", action="store_true", help="keep sentences that fail the fact check")
    parser.add_argument(
        "--must-mention", action="append", default=[], metavar="TEXT", help="a key point of your own; repeat for more"
    )
    parser.add_argument(
        "--prompt",
        action="append",
        default=[],
        metavar="NAME|FILE",
        help="for chat models: summary, patient, handover, or a file with your own; repeat for a column each",
    )
    parser.add_argument("--repair-chat", action="store_true", help="repair chat models' sentences too")
    parser.add_argument("--bertscore", action="store_true", help="add BERTScore against the reference; it is slow")
    for column, content in {"source": "the text", "reference": "the reference", "id": "the document's name"}.items():
        parser.add_argument(f"--{column}-column", metavar="NAME", help=f"a table's column with {content}")
    parser.add_argument(
        "--other-column", action="append", default=[], metavar="NAME", help="a column of summaries made elsewhere"
    )
    add_sheet_option(parser)
    add_model_options(parser)


def add_sheet_option(parser: ArgumentParser) -> None:
    parser.add_argument("--sheet", metavar="NAME", help="a workbook's sheet; by default the one most like the data")


def add_model_options(parser: ArgumentParser) -> None:
    for flag, kind in {"--model": "sequence-to-sequence model", "--encoder": "sentence encoder"}.items():
        meaning = f"add a {kind} as a method, by its Hugging Face name or its folder"
        parser.add_argument(flag, action="append", default=[], metavar="[NAME=]SOURCE", help=meaning)
    parser.add_argument(
        "--chat",
        action="append",
        default=[],
        metavar="[NAME=]SOURCE",
        help="add a chat model: MODEL@http://localhost:11434/v1, the address alone, a Hugging Face name or a folder",
    )
    parser.add_argument("--models-file", type=Path, metavar="TOML", help="add the models that this file lists")


def add_own_models(arguments: Namespace) -> None:
    from summarizers.methods.custom import definitions

    registry.add(
        *(definitions.from_file(arguments.models_file) if arguments.models_file else ()),
        *(definitions.from_flag("models", flag) for flag in arguments.model),
        *(definitions.from_flag("encoders", flag) for flag in arguments.encoder),
        *map(definitions.chat_from_flag, arguments.chat),
    )


def settings_of(arguments: Namespace) -> Settings:
    add_own_models(arguments)
    chosen = arguments.methods, arguments.words, arguments.task, arguments.strategy
    given = prompts.from_flags(arguments.prompt, arguments.task)
    more = arguments.must_mention, given, arguments.repair_chat, arguments.bertscore
    return Settings(*chosen, not arguments.no_repair, *more)


def records_of(files: list[str], arguments: Namespace) -> Iterator["Record | Skipped"]:
    from summarizers.text.readers import Columns, read, read_path

    names = arguments.source_column, arguments.reference_column, arguments.id_column
    columns = Columns(*names, tuple(arguments.other_column), arguments.sheet)
    for file in files:
        yield from read("-", sys.stdin.buffer, columns) if file == "-" else read_path(file, columns)
