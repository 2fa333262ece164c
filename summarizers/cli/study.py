"""`second-opinion study`. Whoever can read the data folder is its organiser, so no key is asked for."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from summarizers import progress
from summarizers.cli import console
from summarizers.cli.options import add_comparison_options, records_of, settings_of
from summarizers.errors import InputError
from summarizers.study import archive, keys, store
from summarizers.study.database import data_folder
from summarizers.study.model import REFERENCE
from summarizers.study.rubric import DEFAULT_FILE, default_rubric, rater_names, read_rubric

if TYPE_CHECKING:
    from summarizers.engine.comparison import Comparison
    from summarizers.text.readers import Skipped

HELP = "set up a blinded rating study, and get its results"
ADDRESS = "http://127.0.0.1:8501"


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)

    def action(name: str, act: Callable[[Namespace], None], meaning: str, numbered: bool = False) -> ArgumentParser:
        added = actions.add_parser(name, help=meaning, description=meaning)
        added.set_defaults(act=act)
        if numbered:
            added.add_argument("study", type=int, metavar="STUDY", help="its number, as `list` shows it")
        return added

    create = action("create", _create, "summarize documents and store them, with their text, as a study")
    create.add_argument("files", nargs="+", metavar="FILE", help="documents, files of many, folders, or -")
    create.add_argument("--name", required=True, help="raters do not see it")
    create.add_argument("--raters", required=True, metavar="A,B", help="their names")
    create.add_argument("--rubric", type=Path, metavar="TOML", help="an edited copy of what `rubric` prints")
    create.add_argument("--no-reference", action="store_true", help="do not have the reference rated")
    add_comparison_options(create)
    action("rubric", _rubric, "print the default rubric")
    action("list", _list, "list the studies")
    links = action("links", _links, "print each rater's progress and link", numbered=True)
    action("results", _results, "unblind a study and print its results", numbered=True)
    export = action("export", _export, "write the results, or the whole study", numbered=True)
    export.add_argument("file", type=Path, metavar="FILE", help="a new .csv, .xlsx or .html; .json for the whole study")
    restore = action("import", _import, "add an exported study, with new links")
    restore.add_argument("file", type=Path, metavar="FILE")
    delete = action("delete", _delete, "remove a study with its text and answers", numbered=True)
    delete.add_argument("--yes", action="store_true", required=True, help="it cannot be undone")
    key = action("key", _key, "print the organiser's lasting link")
    key.add_argument("--renew", action="store_true", help="make a new one; the old one stops working")
    for linking in (create, links, restore, key):
        linking.add_argument("--address", default=ADDRESS, metavar="URL", help=f"where browsers reach it ({ADDRESS})")


def run(arguments: Namespace) -> int:
    keys.origin(getattr(arguments, "address", ADDRESS))  # refused before anything is stored or renewed
    arguments.act(arguments)
    return 0


def _create(arguments: Namespace) -> None:
    from summarizers.study.create import create_study

    rubric = read_rubric(arguments.rubric) if arguments.rubric else default_rubric()
    raters = rater_names(arguments.raters)
    without = [REFERENCE] if arguments.no_reference else []
    study = create_study(arguments.name, _documents(arguments), raters, rubric, without=without)
    for reason in study.plan.left_out:
        console.notice(f"Left out {reason}")
    _announce(store.add(study), arguments.address)


def _documents(arguments: Namespace) -> Iterator["Comparison | Skipped"]:
    from summarizers.corpus.outcome import prepare
    from summarizers.text.readers import Skipped

    settings = settings_of(arguments)
    # Read first, so that a damaged file is found before the models have worked.
    records = list(records_of(arguments.files, arguments))
    for number, record in enumerate(records):
        progress.report(f"Document {number + 1} of {len(records)}", number / len(records))
        prepared = prepare(record, settings)
        yield prepared if isinstance(prepared, Skipped) else prepared.run()


def _announce(number: int, address: str) -> None:
    console.say(f"Study {number} is stored, with its text, in {data_folder()}")
    _links(Namespace(study=number, address=address))


def _rubric(arguments: Namespace) -> None:
    print(DEFAULT_FILE.read_text("utf-8"), end="")


def _list(arguments: Namespace) -> None:
    for number, plan in store.plans().items():
        console.say(f"{number}  {plan.created[:10]}  {plan.name}")


def _links(arguments: Namespace) -> None:
    for rater in store.progress(arguments.study):
        console.say(f"{rater.name}  {rater.done}/{rater.total}  {keys.link(arguments.address, keys.RATER, rater.key)}")


def _results(arguments: Namespace) -> None:
    from summarizers.study.exports import to_text
    from summarizers.study.results import Results

    print(to_text(Results(store.load(arguments.study))))


def _export(arguments: Namespace) -> None:
    study, extension = store.load(arguments.study), arguments.file.suffix.lower().removeprefix(".")
    if extension == "json":
        content = archive.to_archive(study)
    else:
        from summarizers.study.exports import FORMATS
        from summarizers.study.results import Results

        if extension not in FORMATS:
            raise InputError(f"{arguments.file}: The name must end in .{', .'.join(FORMATS)} or .json.")
        content = FORMATS[extension](Results(study))
    with open(arguments.file, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(content)


def _import(arguments: Namespace) -> None:
    with arguments.file.open("rb") as stream:
        _announce(store.add(archive.from_archive(stream)), arguments.address)


def _delete(arguments: Namespace) -> None:
    store.delete(arguments.study)


def _key(arguments: Namespace) -> None:
    print(keys.link(arguments.address, keys.ORGANISER, keys.organiser_key(arguments.renew)))
