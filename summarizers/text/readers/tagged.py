"""What MEDLINE and RIS share: records of tagged fields that run on over several lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

from summarizers.text.readers import decoding, limits
from summarizers.text.readers.records import Record, Skipped, citation_record

# Exports run a structured abstract's sections together.
SECTION_LABEL = re.compile(r"(?<=[.?!)]) (?=[A-Z]{4}[A-Z ,/&()-]{0,50}: )")
_SENTENCE_END = re.compile(r"[.?!][)\]\"”’']*$")


@dataclass(frozen=True)
class Format:
    field: re.Pattern[str]
    opening: str  # the tag that starts a record
    closing: set[str]  # exports give every whole record one of these
    ids: tuple[str, ...]  # here and below, the first tag that has a value counts
    abstracts: tuple[str, ...]
    titles: tuple[str, ...]

    def records(self, name: str, stream: BinaryIO) -> Iterator[Record | Skipped]:
        any_closed = False
        for number, (fields, ends_file) in enumerate(_tagged_records(stream, self.field, self.opening), 1):
            record_id, abstract, title = (
                next(filter(None, map(fields.get, tags)), "") for tags in (self.ids, self.abstracts, self.titles)
            )
            record_id = record_id or f"{name}:{number}"
            closed = not self.closing.isdisjoint(fields)
            # Typed records lack a closing tag too, so that alone proves nothing.
            open_end, in_abstract = ends_file and not closed, [*fields][-1] in self.abstracts
            if open_end and (any_closed or (in_abstract and not _SENTENCE_END.search(abstract))):
                if abstract and not in_abstract:
                    yield citation_record(record_id, _in_paragraphs(abstract), title)
                    record_id = f"The rest of {name}"
                yield Skipped(record_id, "The file ends in the middle of a record: it seems to be cut short.")
            else:
                yield citation_record(record_id, _in_paragraphs(abstract), title)
            any_closed |= closed


def _tagged_records(
    stream: BinaryIO, field: re.Pattern[str], opening_tag: str
) -> Iterator[tuple[dict[str, str], bool]]:
    """Each record's fields by tag, with a repeated tag's values joined, and whether it is the last."""
    fields: dict[str, list[str]] = {}
    value: list[str] = []
    size = 0
    for line in decoding.lines(stream):
        size += len(line)
        limits.check_text(size)
        line = line.lstrip("\ufeff")  # left between exports that were joined
        if match := field.match(line):
            if match[1] == opening_tag and fields:
                yield _flattened(fields), False
                fields, size = {}, 0
            value = fields.setdefault(match[1], [])
            line = line[match.end() :]
        value.extend(line.split())
    if fields:
        yield _flattened(fields), True


def _flattened(fields: dict[str, list[str]]) -> dict[str, str]:
    return {tag: " ".join(words) for tag, words in fields.items()}


def _in_paragraphs(abstract: str) -> str:
    return SECTION_LABEL.sub("\n\n", abstract)
