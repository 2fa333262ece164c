"""The `second-opinion` command. Each subcommand imports what it needs only when it runs, so --help is instant."""

import io
import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from typing import NoReturn

from summarizers import progress
from summarizers.cli import check, console, evaluate, serve, study, summarize, train
from summarizers.errors import InputError, describe

COMMANDS = {
    "serve": serve,
    "summarize": summarize,
    "evaluate": evaluate,
    "check": check,
    "study": study,
    "train": train,
}
FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def build_parser() -> Parser:
    parser = Parser(prog="second-opinion", description="Compare summaries of medical text, on this machine.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in COMMANDS.items():
        module.add_arguments(commands.add_parser(name, help=module.HELP, description=module.HELP))
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "serve")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        arguments = build_parser().parse_args(words)
        with progress.listening(console.Console()):
            return COMMANDS[arguments.command].run(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # `| head` has read enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except OSError as error:
        console.notice(f"{error.filename or 'Input or output'}: {error.strerror}.")
        return BAD_INPUT
    except Exception as error:
        if os.environ.get("SECOND_OPINION_DEBUG"):
            raise
        console.notice(describe(error))
        return BAD_INPUT if isinstance(error, InputError) else FAILED
