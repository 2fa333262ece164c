"""`second-opinion train`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

HELP = "train a pointer-generator or an extractor on your own corpora"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "recipes", nargs="+", metavar="RECIPE", help="a shipped recipe's name or a TOML file, run in turn"
    )
    for flag, meaning in {
        "--summaries": "corpora whose references are summaries",
        "--titles": "corpora whose references are titles",
        "--valid-summaries": "held-out summaries, for the validation curve",
        "--valid-titles": "held-out titles, likewise",
    }.items():
        parser.add_argument(flag, type=Path, nargs="+", default=[], metavar="FILE", help=meaning)
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER", help="a run found here is resumed")


def run(arguments: Namespace) -> int:
    from summarizers.training.corpora import requests_of
    from summarizers.training.recipe import Recipe
    from summarizers.training.trainer import train

    folder = arguments.out
    for recipe in [Recipe.read(name) for name in arguments.recipes]:
        requests = requests_of({"summary": arguments.summaries, "title": arguments.titles}, recipe, folder)
        validation = requests_of(
            {"summary": arguments.valid_summaries, "title": arguments.valid_titles}, recipe, folder
        )
        print(train(recipe, requests, validation, folder), flush=True)
    return 0
