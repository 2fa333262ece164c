"""A text that comes twice is still one document: counting it again would make chance look like a finding."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from summarizers.export.wording import counted

MOST_NAMED = 5


class Repeat(NamedTuple):
    number: int
    id: str
    of: int  # the number of the first record with its text


def text_key(text: str) -> bytes:
    """Two exports of one text may differ in their spacing and capitals."""
    return hashlib.sha256("".join(text.casefold().split()).encode(errors="replace")).digest()[:16]


class Repeats:
    def __init__(self) -> None:
        self.found: list[Repeat] = []
        self._first: dict[bytes, int] = {}

    def add(self, number: int, name: str, key: bytes) -> Repeat | None:
        if (first := self._first.setdefault(key, number)) == number:
            return None
        self.found.append(Repeat(number, name, first))
        return self.found[-1]


def counted_once(repeats: Sequence[Repeat]) -> str:
    named = [f"{each.number} ({each.id}) repeats {each.of}" for each in repeats[:MOST_NAMED]]
    named += [f"and {len(repeats) - MOST_NAMED:,} more"] if len(repeats) > MOST_NAMED else []
    return f"{counted(len(repeats), 'repeated text')} counted once: {', '.join(named)}."
