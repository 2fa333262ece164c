"""Words and numbers as the page, the reports and the terminal all write them."""

import re
from collections.abc import Sequence

DISCLAIMER = "This is not a medical device: read the source before you act."
NO_ROUGE = "There is no ROUGE here, because ROUGE compares a summary with a reference summary and none was given."
ABOUT_ROUGE = "ROUGE counts words shared with the reference. It cannot tell “50 μg” from “50 g”."
NONE = "–"
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def percent(share: float | None) -> str:
    return NONE if share is None else "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def points(score: float | None) -> str:
    return NONE if score is None else f"{100 * score:.1f}"


def rouge_name(variant: str) -> str:
    return f"ROUGE-{variant.removeprefix('rouge')}"


def shortened(text: str, most: int) -> str:
    """At most about that many characters, and a mark where more followed."""
    return text if len(text) <= most else f"{text[:most].rsplit(' ', 1)[0]} […]"


def printable(text: str) -> str:
    """An escape sequence in a user's text must not steer the terminal."""
    return _CONTROL.sub("\ufffd", text)
