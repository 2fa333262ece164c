"""What MEDLINE and RIS share: records of tagged fields that run on over several lines."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from summarizers.text.readers import limits

# Exports run a structured abstract's sections together.
SECTION_LABEL = re.compile(r"(?<=[.?!)]) (?=[A-Z]{4}[A-Z ,/&()-]{0,50}: )")


def tagged_records(stream: BinaryIO, field: re.Pattern[str], opening_tag: str) -> Iterator[dict[str, str]]:
    """Each record's fields by tag, with a repeated tag's values joined."""
    fields: dict[str, list[str]] = {}
    value: list[str] = []
    size = 0
    for line in limits.lines(stream):
        size += len(line)
        limits.check_text(size)
        line = line.lstrip("\ufeff")  # left between exports that were joined
        if match := field.match(line):
            if match[1] == opening_tag and fields:
                yield _flattened(fields)
                fields, size = {}, 0
            value = fields.setdefault(match[1], [])
            line = line[match.end() :]
        value.extend(line.split())
    if fields:
        yield _flattened(fields)


def _flattened(fields: dict[str, list[str]]) -> dict[str, str]:
    return {tag: " ".join(words) for tag, words in fields.items()}


def in_paragraphs(abstract: str) -> str:
    return SECTION_LABEL.sub("\n\n", abstract)
