"""What raters are asked."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

from summarizers.errors import InputError
from summarizers.validation import validate

Kind = Literal["scale", "harm", "choice"]
DEFAULT_FILE = Path(__file__).with_suffix(".toml")
BEST, TAG, COMMENT = "Best of the set", "Error tag", "Comment"
LONGEST_NAME, MOST_RATERS = 120, 200
_NUMBER = r"(?P<number>[-+]?\d{1,6}(?:[.,]\d{1,2})?)(?: ?%|/\d+| points?| stars?)?"
_NUMBERED = (
    re.compile(rf"[(\[]?{_NUMBER}(?P<words>|[ :=)\]].*|\. .*|[-–—]\D.*)"),  # "0", "10 Worst"; not "1-2 errors"
    re.compile(rf"(?P<words>\D+?)(?:[(\[]|[:=] ?){_NUMBER}[)\]]?"),  # "None (0)"
)
_NO_SCORE = re.compile(
    r"n/?a|not (?:applicable|assessed)|(?:do not|don.t) know|(?:cannot|can.t|unable to) (?:say|tell|judge|assess)",
    re.IGNORECASE,
)


def check_names(names: Sequence[str], what: str, least: int, most: int) -> None:
    if not least <= len(names) <= most:
        raise InputError(f"{what}: give {least} to {most}, not {len(names)}.")
    if any(not name.strip() or len(name) > LONGEST_NAME for name in names):
        raise InputError(f"{what}: each needs a name of 1 to {LONGEST_NAME} characters.")
    if len(set(names)) < len(names):
        raise InputError(f"{what}: {max(names, key=names.count)!r} is there twice.")


def rater_names(typed: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split(r"[,;\n\t]", typed))))


def check_set_up(name: str, raters: Sequence[str]) -> None:
    check_names([name], "Studies", 1, 1)
    check_names(raters, "Raters", 1, MOST_RATERS)


@dataclass(frozen=True)
class Question:
    name: str
    options: tuple[str, ...]  # in order; an answer is an option's number, from 1
    kind: Kind = "scale"
    prompt: str = ""

    def __post_init__(self) -> None:
        check_names(self.options, f"The options of {self.name!r}", 2, 11)
        if self.name in (BEST, TAG, COMMENT):
            raise InputError(f"A question cannot be called {self.name!r}: the results use that name.")

    @cached_property
    def own_numbers(self) -> tuple[float, ...] | None:
        """Those of a scale such as 0 to 10. Not of "2 errors; 1 error; 0 errors", which must score its last highest."""
        options = (option.replace("−", "-") for option in self.options)
        found = [match for option in options for pattern in _NUMBERED if (match := pattern.fullmatch(option))]
        numbers = [float(match["number"].replace(",", ".")) for match in found]
        if self.kind != "scale" or not len(found) == len(set(numbers)) == len(self.options):
            return None
        things = {match["words"].lower().removesuffix("s") for match in found}
        if len(things) == 1 and all(things) and numbers != sorted(numbers):
            return None
        return tuple(int(number) if number.is_integer() else number for number in numbers)


@dataclass(frozen=True)
class Rubric:
    questions: tuple[Question, ...]
    tags: tuple[str, ...] = ()
    best: bool = True
    comment: bool = True

    def __post_init__(self) -> None:
        check_names([question.name for question in self.questions], "Questions", 1, 20)
        check_names(self.tags, "Error tags", 0, 20)

    def check_scores(self) -> None:
        """Only for a new study: a stored one must open as it is."""
        for question in self.of_kind("scale", "harm"):
            scored = question.options if question.kind == "scale" else question.options[-1:]
            if option := next(filter(_NO_SCORE.fullmatch, scored), None):
                counts_as = "be averaged as a score" if question.kind == "scale" else "count as the serious harm"
                raise InputError(
                    f"{option!r} would {counts_as} in {question.name!r}. Remove it, or make the question a choice."
                )

    def of_kind(self, *kinds: Kind) -> list[Question]:
        return [question for question in self.questions if question.kind in kinds]


def read_rubric(path: Path) -> Rubric:
    try:
        return validate(Rubric, tomllib.loads(path.read_text("utf-8-sig")), "rubric")
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


@cache
def default_rubric() -> Rubric:
    return read_rubric(DEFAULT_FILE)
