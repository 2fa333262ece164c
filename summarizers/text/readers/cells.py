"""A table's cell or an export's field as a person would see it: no markup, copyright notice or placeholder."""

import re
from collections import Counter
from typing import NamedTuple

from summarizers.text.document import LeftOut
from summarizers.text.readers import decoding
from summarizers.text.readers.blocks import HIDDEN, STRUCK
from summarizers.text.readers.fragments import without_markup
from summarizers.text.readers.notices import without_copyright

PLACEHOLDER, RTF, NESTED = "placeholder", "RTF", "nested JSON"
REASONS = {
    STRUCK: "Its text is struck out.",
    HIDDEN: "Its row or column is hidden. Unhide it, or clear the filter, to have it read.",
    PLACEHOLDER: "The record has no text, only the placeholder {!r}.",
    RTF: "Its text is RTF with struck, raised, hidden or Symbol text, fields or damage. Export it as plain text.",
    NESTED: "Its text is a nested JSON object. Give it as a string.",
}
NO_TEXT = re.compile(
    r"\s*[\[(<]?(?:no abstract(?: is)?(?: available| provided| found)?(?: for this \w+)?"
    r"|(?:abstract )?(?:is )?(?:not available|unavailable)|abstract (?:missing|not (?:provided|found))"
    r"|(?-i:NULL|NaN|nan|NA|N/A|n/a|\\N|#N/A|#(?:REF|VALUE)!|#NAME\?))\.?[\])>]?\.?\s*",
    re.I,
)
# striprtf drops these marks and keeps their text, which would turn 10^9 into 109 and bring back a struck dose.
RTF_FORM = re.compile(r"\\(?:strike|striked1|deleted|super|up[1-9]\d*|v|fldinst)\b")
RTF_SYMBOL_FONT = re.compile(r"\\f(\d+)\b[^;]{0,80}?(?:\\fcharset2\b|\\ftech\b|(?<!UI )Symbol;)")
RTF_FONT_USE = re.compile(r"\\f(\d+)\b(?!\\'[Bb]7)")  # but for a bullet


class Cell(NamedTuple):
    text: str
    left_out: tuple[LeftOut, ...] = ()

    @property
    def stored(self) -> str:
        """The text even if all of it is hidden or struck out: it still names a column or a row."""
        return self.text or " ".join(part.text for part in self.left_out)

    def why_empty(self) -> str:
        reasons = (REASONS[part.kind].format(part.text) for part in self.left_out if part.kind in REASONS)
        return next(reasons, "The record has no text.")


EMPTY = Cell("")


def cleaned(cell: Cell) -> Cell:
    text = cell.text
    if text.lstrip().startswith("{\\rtf"):
        if (plain := _from_rtf(text)) is None:
            return Cell("", (LeftOut(RTF, text),))
        text = plain
    text, unseen = without_markup(text)
    text, notices = without_copyright(text)
    if NO_TEXT.fullmatch(text):
        return Cell("", (LeftOut(PLACEHOLDER, text.strip()),))
    return Cell(text, (*cell.left_out, *unseen, *notices))


def _from_rtf(rtf: str) -> str | None:
    """None where plain text might not say what the RTF shows."""
    from striprtf.striprtf import rtf_to_text

    uses = Counter(RTF_FONT_USE.findall(rtf))  # the font table counts as one
    uses_symbols = any(uses[font] > 1 for font in RTF_SYMBOL_FONT.findall(rtf))
    if uses_symbols or RTF_FORM.search(rtf) or not rtf.rstrip().endswith("}"):
        return None
    try:
        return decoding.whole_characters(rtf_to_text(rtf)).strip()
    except (ValueError, LookupError, TypeError):
        return None
