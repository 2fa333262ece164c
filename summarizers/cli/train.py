"""`second-opinion train`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

HELP = "train the pointer-generator on your own corpora"


def add_arguments(parser: ArgumentParser) -> None:
    for flag, meaning in {
        "--summaries": "corpora whose references are summaries",
        "--titles": "corpora whose references are titles",
        "--valid-summaries": "held-out summaries, for the validation curve",
        "--valid-titles": "held-out titles, likewise",
    }.items():
        parser.add_argument(flag, type=Path, nargs="+", default=[], metavar="FILE", help=meaning)
    parser.add_argument("--recipe", type=Path, metavar="TOML", help="settings that replace the shipped recipe's")
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER", help="a run found here is resumed")


def run(arguments: Namespace) -> int:
    from summarizers.training.pairs import read_pairs
    from summarizers.training.recipe import Recipe
    from summarizers.training.trainer import train

    recipe = Recipe.read(arguments.recipe)
    pairs = read_pairs(arguments.summaries, "summary") + read_pairs(arguments.titles, "title")
    validation = read_pairs(arguments.valid_summaries, "summary") + read_pairs(arguments.valid_titles, "title")
    print(train(pairs, validation, recipe, arguments.out))
    return 0
