"""Which row of a table is its header, and the names that its columns usually have."""

import re
from collections.abc import Sequence

from summarizers.text.readers.records import Columns

SAMPLE_ROWS = 30
# Names as `column_key` spells them, likeliest first.
ABSTRACT_NAMES = ("abstract", "abstracttext", "abstractnote", "ab")
SOURCE_NAMES = (
    *("source", "sourcetext", "text", "fulltext", "article", "articletext", "document", "body", "content", "src"),
    *("input", "inputtext", "dialogue", "transcript", "transcription", "note", "notetext", "clinicalnote", "report"),
    *("findings", "chq", "message", "question", *ABSTRACT_NAMES),
)
REFERENCE_NAMES = (
    *("reference", "referencesummary", "referencetext", "summary", "goldsummary", "gold", "target", "targettext"),
    *("tgt", "highlights", "impression", *ABSTRACT_NAMES),
)
TITLE_NAMES = ("title", "articletitle", "documenttitle", "primarytitle", "ti")
ID_NAMES = ("id", "docid", "documentid", "recordid", "articleid", "noteid", "encounterid", "pmid", "pmcid", "doi")
USUAL_NAMES = {*SOURCE_NAMES, *REFERENCE_NAMES, *TITLE_NAMES, *ID_NAMES, "claim"}


def column_key(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name).casefold()


def could_be_names(cells: Sequence[str]) -> bool:
    return not any(len(cell) > 150 or (cell.endswith(".") and cell.count(" ") > 1) for cell in cells)


def header_score(cells: Sequence[str], columns: Columns) -> int:
    """How many cells are names that we or the user know; none in a row with a sentence in it."""
    if not could_be_names(cells):
        return 0
    keys = {column_key(cell) for cell in cells}
    return len(keys & USUAL_NAMES) + 2 * bool(columns.source and column_key(columns.source) in keys)


def find_header(top: Sequence[Sequence[str]], columns: Columns) -> int:
    """The first row about as wide as the table, unless a later one has more known names: titles may come first."""
    widths = [sum(bool(cell.strip()) for cell in cells) for cells in top]
    usual = max(set(widths), key=lambda width: (widths.count(width), width))
    first_wide = next(index for index, width in enumerate(widths) if width >= min(usual, 2))
    # Names in a row of another width, or below a row of prose, are data or export details.
    first_prose = next((i for i in range(first_wide, len(top)) if max(map(len, top[i])) > 200), len(top))
    candidates = [index for index in range(first_prose) if widths[index] >= usual - 1] or [first_wide]
    best = max(candidates, key=lambda index: (header_score(top[index], columns), widths[index] >= usual, -index))
    return best if header_score(top[best], columns) else first_wide
