"""PubMed's MEDLINE format, saved as .nbib or .txt."""

import re

from summarizers.text.readers.tagged import Format

FIELD = re.compile(r"(?=.{4}[-–—])([A-Z]{2,4})\s*[-–—]")
records = Format(FIELD, "PMID", {"SO", "BTI"}, ids=("PMID",), abstracts=("AB", "OAB"), titles=("TI", "BTI")).records
