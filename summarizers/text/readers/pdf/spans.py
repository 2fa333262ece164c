"""Words -> unbroken stretches of a line."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from summarizers.text.readers.superscripts import lowered, raised

MAX_WORD_GAP = 0.85  # in font sizes; more is a gutter or the next cell
# TeX and its kin draw an accent as a glyph of its own, before its letter or at the end of the line.
ACCENTS = {"´": "\u0301", "`": "\u0300", "¨": "\u0308"}
LOOSE_ACCENT = re.compile(r"([´¨]|(?<=\w)`)([aeiouAEIOU])| ?¨")
CHARACTERS = {
    **dict.fromkeys(range(32), "\ufffd"),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},  # ligatures
    **dict.fromkeys((2, 0xAD, 0xFFFE, 0x2010, 0x2011), "-"),  # PDFium gives 2 for a hyphen that ends a line
}


@dataclass(frozen=True, slots=True)
class Typeface:
    font: str
    size: float
    bold: bool
    turn: int  # quarter turns from upright
    invisible: bool  # the OCR under a scan, or notes left by the typesetter

    @property
    def layer(self) -> tuple[int, bool]:
        return self.turn, self.invisible


@dataclass(slots=True)
class TextRun:
    """In points, measured along and down from the text's own direction."""

    text: str
    left: float
    right: float
    baseline: float
    style: Typeface
    page: int
    glyph: int = 0  # where a word starts in PDFium's count
    is_field: bool = False  # a form's label with its value
    is_row: bool = False  # a whole row of a ruled table

    @property
    def middle(self) -> float:
        """Half way up the small letters, or a little more."""
        return self.baseline - 0.32 * self.style.size


def to_spans(words: list[TextRun]) -> Iterator[TextRun]:
    run: list[TextRun] = []
    for word in words:
        if run and word.text.strip() in ACCENTS and not _adjoins(run[-1], word):
            continue
        if len(run) == 1 and _is_drop_cap(run[0], word):
            word.text = run.pop().text + word.text.lstrip()
        if run and not _adjoins(run[-1], word):
            yield _joined(run)
            run = []
        run.append(word)
    if run:
        yield _joined(run)


def _is_drop_cap(letter: TextRun, word: TextRun) -> bool:
    is_large = len(letter.text.strip()) == 1 and letter.text.isupper() and letter.style.size > 2 * word.style.size
    return is_large and abs(word.left - letter.right) < word.style.size and word.baseline < letter.baseline


def _adjoins(previous: TextRun, word: TextRun) -> bool:
    size = max(previous.style.size, word.style.size)
    level = previous.style.layer == word.style.layer and abs(previous.baseline - word.baseline) < 0.65 * size
    return level and -size < word.left - previous.right < MAX_WORD_GAP * size


def _joined(words: list[TextRun]) -> TextRun:
    """A word with no text has been struck out, and only holds its place."""
    weights: Counter[Typeface] = Counter()
    for word in words:
        weights[word.style] += len(word.text) or 1
    largest = max(style.size for style in weights)
    # The raised marks of a short line may outnumber its letters.
    style = max(weights, key=lambda style: (style.size > 0.8 * largest or weights[style] > 12, weights[style]))
    baseline = next(word.baseline for word in words if word.style == style)
    parts = []
    for previous, word in zip([words[0], *words], words, strict=False):
        gap = word.left - previous.right
        # PDFium makes spaces up round hidden text, so one counts only where there is room; f overhangs its room.
        if gap > (0.03 if word.text[:1] == " " or previous.text[-1:] == "f" else 0.15) * style.size:
            parts.append(" ")
        text = word.text.lstrip(" ")
        rise, is_small = (baseline - word.baseline) / style.size, word.style.size < 0.9 * style.size
        # Some programs raise a power without making it smaller. OCR's baselines wander.
        is_power = rise > 0.25 and text.lstrip("-−").isdigit() and parts[-1:] != [" "] and not style.invisible
        if text and (is_power or (is_small and rise > 0.15)):
            text = raised(text)
        elif is_small and rise < 0.05 and text.isdigit() and (rise < -0.05 or previous.text[-1:] in ("/", "⁄")):
            text = lowered(text)
        parts.append(text)
    # PDFium gives a character past U+FFFF as two halves.
    text = "".join(parts).lstrip().encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(CHARACTERS)
    text = LOOSE_ACCENT.sub(_accented, text)
    bold = sum(count for used, count in weights.items() if used.bold) > 0.9 * weights.total()
    return TextRun(text, words[0].left, words[-1].right, baseline, replace(style, bold=bold), words[0].page)


def _accented(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", match[2] + ACCENTS[match[1]]) if match[1] else ""
