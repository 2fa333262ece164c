"""RIS, as EndNote, Zotero, Embase and Scopus export it."""

import re

from summarizers.text.readers.tagged import Format

FIELD = re.compile(r"([A-Z][A-Z0-9])\s{1,2}[-–—](?:\s|$)")
records = Format(FIELD, "TY", {"ER"}, ids=("ID", "AN", "DO"), abstracts=("AB", "N2"), titles=("TI", "T1")).records
