"""RIS, as EndNote, Zotero, Embase and Scopus export it."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from summarizers.text.readers.records import Record, Skipped, citation_record
from summarizers.text.readers.tagged import in_paragraphs, tagged_records

FIELD = re.compile(r"([A-Z][A-Z0-9])\s{1,2}[-–—](?:\s|$)")


def records(name: str, stream: BinaryIO) -> Iterator[Record | Skipped]:
    for number, fields in enumerate(tagged_records(stream, FIELD, "TY"), 1):
        record_id = fields.get("ID") or fields.get("AN") or fields.get("DO") or f"{name}:{number}"
        abstract = in_paragraphs(fields.get("AB") or fields.get("N2", ""))
        yield citation_record(record_id, abstract, fields.get("TI") or fields.get("T1", ""))
