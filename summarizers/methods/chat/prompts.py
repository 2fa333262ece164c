"""The prompts that come with the product, a user's own, and how a text and a length go into one."""

import os
import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from summarizers.errors import InputError
from summarizers.methods.summary import Task
from summarizers.text.intake import within_limit

MOST_PROMPTS, MOST_WORDS = 8, 2_000
NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,39}")
_PLACE = re.compile(r"\{(text|words)\}")
# What chat templates use to end a turn. A server would obey one that it met in a user's text.
_CONTROL = re.compile(r"(<|\[)(?=[|｜][^\s<>]{1,40}>|/?s>|[eb]os>|(?:start|end)_of_turn>|/?INST\])")


class Prompt(NamedTuple):
    task: Task
    text: str


@cache
def shipped() -> dict[str, Prompt]:
    """Each task's usual prompt has the task's name."""
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {name: Prompt(**table) for name, table in tables.items()}


def names_for(task: Task) -> list[str]:
    return [name for name, prompt in shipped().items() if prompt.task == task]


def text_of(name: str, task: Task, otherwise: str = "") -> str:
    if name not in names_for(task):
        choices = ", ".join(names_for(task)) + otherwise
        raise InputError(f"There is no prompt {name[:60]!r} for the task {task}. Choose from {choices}.")
    return shipped()[name].text


def checked(prompts: Mapping[str, str] | Sequence[str], task: Task) -> dict[str, str]:
    """Texts by name, from the same or from the names of shipped prompts."""
    if not isinstance(prompts, Mapping):
        prompts = {name: text_of(name, task) for name in ([prompts] if isinstance(prompts, str) else prompts)}
    if len(prompts) > MOST_PROMPTS:
        raise InputError(f"There are {len(prompts):,} prompts; the limit is {MOST_PROMPTS}.")
    for name in prompts:
        if not isinstance(name, str) or not NAME.fullmatch(name):
            raise InputError(f"{name!r} cannot name a prompt: use up to 40 small letters, digits, and . _ -")
    return {name: own(text, f"The prompt {name}") for name, text in prompts.items()}


def from_flags(flags: Sequence[str], task: Task) -> dict[str, str]:
    """Each is a shipped prompt's name, or a file, which gives its name to its prompt."""
    found: dict[str, str] = {}
    for flag in dict.fromkeys(flags):
        is_file = flag not in shipped() and os.path.isfile(flag)  # noqa: PTH113 (Path raises if the name is too long)
        name = as_name(Path(flag).stem) if is_file else flag
        if name in found:
            raise InputError(f"Two prompts are called {name}. Rename a file.")
        found[name] = _read(Path(flag)) if is_file else text_of(flag, task, " or a file")
    return found


def as_name(words: str) -> str:
    return re.sub(r"[^a-z0-9._]+", "-", words.lower())[:40].strip("-._") or "own"


def _read(path: Path) -> str:
    from summarizers.text.readers.decoding import one_text

    with path.open("rb") as file:
        return one_text(file)


def own(text: str, name: str) -> str:
    if not isinstance(text, str) or not text.strip():
        raise InputError(f"{name} is empty.")
    if text.count("{text}") > 1:
        raise InputError(f"{name} has {{text}} more than once.")
    return within_limit(text, MOST_WORDS, name).strip()


def filled(prompt: str, text: str, words: int) -> str:
    """A prompt without a place for the length or for the text gets them at its end. Other braces stay as they are."""
    prompt += "" if "{words}" in prompt else "\n\nWrite about {words} words."
    prompt += "" if "{text}" in prompt else "\n\n{text}"
    values = {"text": _CONTROL.sub(r"\1 ", text), "words": str(words)}
    return _PLACE.sub(lambda place: values[place[1]], prompt)
