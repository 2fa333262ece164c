"""`second-opinion train`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

HELP = "train a pointer-generator, an extractor, a BART or T5 adapter or the fact check's model on your own corpora"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "recipes", nargs="+", metavar="RECIPE", help="a shipped recipe's name or a TOML file, run in turn"
    )
    for flag, meaning in {
        "--summaries": "corpora whose references are summaries",
        "--titles": "corpora whose references are titles",
        "--questions": "patients' messages whose references are questions",
        "--texts": "text without references, for gap-sentence pretraining",
        "--claims": "labelled claims, for the fact check's model",
        "--valid-summaries": "held-out summaries, for the validation curve",
        "--valid-titles": "held-out titles, likewise",
        "--valid-questions": "held-out questions, likewise",
        "--valid-claims": "held-out claims, likewise",
    }.items():
        parser.add_argument(flag, type=Path, nargs="+", default=[], metavar="FILE", help=meaning)
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER", help="a run found here is resumed")


def run(arguments: Namespace) -> int:
    from summarizers.training.corpora import Corpora, requests_of
    from summarizers.training.recipe import Recipe
    from summarizers.training.trainer import train

    folder = arguments.out
    corpora: Corpora = {
        "summary": arguments.summaries,
        "title": arguments.titles,
        "question": arguments.questions,
        "text": arguments.texts,
    }
    held_out: Corpora = {
        "summary": arguments.valid_summaries,
        "title": arguments.valid_titles,
        "question": arguments.valid_questions,
    }
    for recipe in [Recipe.read(name) for name in arguments.recipes]:
        requests, validation = (requests_of(part, recipe, folder) for part in (corpora, held_out))
        print(train(recipe, requests, validation, folder, arguments.claims, arguments.valid_claims), flush=True)
    return 0
