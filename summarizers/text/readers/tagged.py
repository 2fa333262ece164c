"""RIS, MEDLINE, EndNote and Web of Science exports: records of tagged fields that run on over several lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

from summarizers.text.readers import decoding, limits
from summarizers.text.readers.cells import Cell, cleaned
from summarizers.text.readers.records import Record, Skipped, citation_record

# Exports run a structured abstract's sections together.
SECTION_LABEL = re.compile(r"(?<=[.?!)]) (?=[A-Z]{4}[A-Z ,/&()-]{0,50}: )")
FILE_TAGS = ("FN", "VR")  # above the first record
_SENTENCE_END = re.compile(r"[.?!](?:[)\]\"”’']|</[\w:]+>)*$")


@dataclass(frozen=True)
class TaggedExport:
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
                    yield _record(record_id, abstract, title)
                    record_id = f"The rest of {name}"
                yield Skipped(record_id, "The file ends in the middle of a record: it seems to be cut short.")
            else:
                yield _record(record_id, abstract, title)
            any_closed |= closed


RIS = TaggedExport(
    re.compile(r"([A-Z][A-Z0-9])\s{1,2}[-–—](?:\s|$)"), "TY", {"ER"}, ("ID", "AN", "DO"), ("AB", "N2"), ("TI", "T1")
)
MEDLINE = TaggedExport(
    re.compile(r"(?=.{4}[-–—])([A-Z]{2,4})\s*[-–—]"), "PMID", {"SO", "BTI"}, ("PMID",), ("AB", "OAB"), ("TI", "BTI")
)
ENDNOTE = TaggedExport(re.compile(r"%(\S)(?: |$)"), "0", set(), ("M", "R"), ("X",), ("T",))
WEB_OF_SCIENCE = TaggedExport(re.compile(r"([A-Z][A-Z0-9])(?: |$)"), "PT", {"ER"}, ("UT", "PM", "DI"), ("AB",), ("TI",))


def _tagged_records(
    stream: BinaryIO, field: re.Pattern[str], opening_tag: str
) -> Iterator[tuple[dict[str, str], bool]]:
    """Each record's fields by tag, with a repeated tag's values joined, and whether it is the last."""
    fields: dict[str, list[str]] = {}
    value: list[str] = []
    size = 0
    for line in decoding.lines(decoding.many_texts(stream)):
        size += len(line)
        limits.check_text(size)
        line = line.lstrip("\ufeff")  # left between exports that were joined
        if match := field.match(line):
            if match[1] == opening_tag and fields:
                yield _flattened(fields), False
                fields, size = {}, 0
            value = [] if match[1] in FILE_TAGS else fields.setdefault(match[1], [])
            line = line[match.end() :]
        value.extend(line.split())
    if fields:
        yield _flattened(fields), True


def _flattened(fields: dict[str, list[str]]) -> dict[str, str]:
    return {tag: " ".join(words) for tag, words in fields.items()}


def _record(record_id: str, abstract: str, title: str) -> Record | Skipped:
    text, left_out = cleaned(Cell(abstract))
    return citation_record(record_id, SECTION_LABEL.sub("\n\n", text), cleaned(Cell(title)).text, left_out)
