"""PubMed's MEDLINE format, saved as .nbib or .txt."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from summarizers.text.readers.records import Record, Skipped, citation_record
from summarizers.text.readers.tagged import in_paragraphs, tagged_records

FIELD = re.compile(r"(?=.{4}[-–—])([A-Z]{2,4})\s*[-–—]")


def records(name: str, stream: BinaryIO) -> Iterator[Record | Skipped]:
    for number, fields in enumerate(tagged_records(stream, FIELD, "PMID"), 1):
        abstract = in_paragraphs(fields.get("AB") or fields.get("OAB", ""))
        yield citation_record(
            fields.get("PMID") or f"{name}:{number}", abstract, fields.get("TI") or fields.get("BTI", "")
        )
