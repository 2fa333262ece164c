"""The only code that calls PDFium: each page's glyphs, gathered into unbroken stretches of a line."""

import ctypes
import math
import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from summarizers.errors import InputError
from summarizers.text.readers import limits
from summarizers.text.readers.superscripts import raised
from summarizers.text.readers.symbols import PRIVATE_SYMBOLS

MAX_WORD_GAP = 0.85  # in font sizes; more is a gutter or the next cell
BOLD = re.compile(r"bold|black|heavy|demi|medi|cmbx|[.-]BI?$", re.I)
SUBSET_TAGS = re.compile(r"^[A-Z]{6}\+|\+\w\w$")
# TeX and its kin draw an accent as a glyph of its own, before its letter or at the end of the line.
ACCENTS = {"´": "\u0301", "`": "\u0300", "¨": "\u0308"}
LOOSE_ACCENT = re.compile(r"([´¨]|(?<=\w)`)([aeiouAEIOU])| ?¨")
CHARACTERS = {
    **dict.fromkeys(range(32), "\ufffd"),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},  # ligatures
    **PRIVATE_SYMBOLS,
    **dict.fromkeys((2, 0xAD, 0xFFFE, 0x2010, 0x2011), "-"),  # PDFium gives 2 for a hyphen that ends a line
}
_LOCK = threading.Lock()  # PDFium is not thread-safe


def _bare(function: Any, result: Any, *more: Any) -> Any:
    """Called for every glyph, so without pointer objects and without giving up the GIL each time."""
    return ctypes.cast(function, ctypes.PYFUNCTYPE(result, ctypes.c_void_p, ctypes.c_int, *more))


_code_at = _bare(raw.FPDFText_GetUnicode, ctypes.c_uint)
_object_at = _bare(raw.FPDFText_GetTextObject, ctypes.c_void_p)
_box_at = _bare(raw.FPDFText_GetLooseCharBox, ctypes.c_int, ctypes.c_void_p)
_origin_at = _bare(raw.FPDFText_GetCharOrigin, ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)


@dataclass(frozen=True, slots=True)
class Style:
    font: str
    size: float
    bold: bool
    turn: int  # quarter turns from upright
    invisible: bool  # the OCR under a scan, or notes left by the typesetter

    @property
    def layer(self) -> tuple[int, bool]:
        return self.turn, self.invisible


@dataclass(slots=True)
class Span:
    """In points, measured along and down from the text's own direction."""

    text: str
    left: float
    right: float
    baseline: float
    style: Style
    page: int


@dataclass(frozen=True)
class Page:
    number: int
    spans: list[Span]
    top: float
    bottom: float
    is_picture: bool


def load_pages(data: bytes) -> list[Page]:
    with _LOCK:
        try:
            document = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise InputError("It is encrypted. Save a copy without the password.") from None
            raise
        with closing(document):
            limits.check(len(document), limits.MAX_PAGES, "pages")
            pages = []
            characters = 0
            for index in range(len(document)):
                with closing(document[index]) as page, closing(page.get_textpage()) as text:
                    characters += text.count_chars()
                    limits.check_text(characters)
                    words = sorted(_words(text, index + 1), key=lambda word: word.style.invisible)
                    spans = [span for span in _spans(words) if span.text.strip()]
                    _, bottom, _, top = page.get_bbox()
                    is_picture = len(spans) < 10 and _is_picture(page)
                    pages.append(Page(index + 1, spans, -top, -bottom, is_picture))
            return pages


def _is_picture(page: Any) -> bool:
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    return sum((right - left) * (top - bottom) for left, bottom, right, top in boxes) > 0.6 * math.prod(page.get_size())


def _words(text: Any, page: int) -> Iterator[Span]:
    """Words, cut where the type changes; one that follows a space starts with it."""
    handle = ctypes.cast(text.raw, ctypes.c_void_p)
    letters = "".join(chr(min(_code_at(handle, index), 0x10FFFF)) for index in range(text.count_chars()))
    styles: dict[int, Style] = {}
    box, x, y = (ctypes.c_float * 4)(), ctypes.c_double(), ctypes.c_double()
    for word in re.finditer(r"[^\s\x02]+\x02?|\x02", letters):
        for owner, group in groupby(range(*word.span()), key=lambda index: _object_at(handle, index)):
            indices = list(group)
            first, last = indices[0], indices[-1]
            if owner not in styles:
                styles[owner] = _style(text, first)
            style = styles[owner]
            _origin_at(handle, first, ctypes.byref(x), ctypes.byref(y))
            _box_at(handle, last, box)  # left, top, right, bottom
            left, right, baseline = (
                (x.value, box[2], -y.value),
                (y.value, box[1], x.value),
                (-x.value, -box[0], y.value),
                (-y.value, -box[3], -x.value),
                (x.value, box[2], -y.value),
            )[style.turn]
            space = " " if first and letters[first - 1] in " \t\xa0" else ""
            yield Span(space + letters[first : last + 1], left, right, baseline, style, page)


def _style(text: Any, index: int) -> Style:
    name, matrix = ctypes.create_string_buffer(128), raw.FS_MATRIX()
    raw.FPDFText_GetFontInfo(text.raw, index, name, len(name), None)
    raw.FPDFText_GetMatrix(text.raw, index, matrix)
    font = name.value.decode("latin-1")
    size = abs(raw.FPDFText_GetFontSize(text.raw, index)) * math.hypot(matrix.c, matrix.d)
    turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    turn = round(turns) % 4 if abs(turns - round(turns)) < 0.1 else 4  # 4 is a slanted watermark
    mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(text.raw, index))
    family = SUBSET_TAGS.sub("", font)
    return Style(family, round(size, 1), bool(BOLD.search(family)), turn, mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE)


def _spans(words: list[Span]) -> Iterator[Span]:
    run: list[Span] = []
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


def _is_drop_cap(letter: Span, word: Span) -> bool:
    is_large = len(letter.text.strip()) == 1 and letter.text.isupper() and letter.style.size > 2 * word.style.size
    return is_large and abs(word.left - letter.right) < word.style.size and word.baseline < letter.baseline


def _adjoins(previous: Span, word: Span) -> bool:
    size = max(previous.style.size, word.style.size)
    level = previous.style.layer == word.style.layer and abs(previous.baseline - word.baseline) < 0.65 * size
    return level and -size < word.left - previous.right < MAX_WORD_GAP * size


def _joined(words: list[Span]) -> Span:
    weights: Counter[Style] = Counter()
    for word in words:
        weights[word.style] += len(word.text)
    largest = max(style.size for style in weights)
    # The raised marks of a short line may outnumber its letters.
    style = max(weights, key=lambda style: (style.size > 0.8 * largest or weights[style] > 12, weights[style]))
    baseline = next(word.baseline for word in words if word.style == style)
    parts = []
    for previous, word in zip([words[0], *words], words, strict=False):
        gap = word.left - previous.right
        # PDFium makes spaces up round hidden text, so one counts only where there is room; f overhangs its room.
        if gap > (0.03 if word.text[0] == " " or previous.text[-1] == "f" else 0.15) * style.size:
            parts.append(" ")
        text = word.text.lstrip(" ")
        is_raised = word.style.size < 0.9 * style.size and baseline - word.baseline > 0.15 * style.size
        parts.append(raised(text) if is_raised else text)
    # PDFium gives a character past U+FFFF as two halves.
    text = "".join(parts).lstrip().encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(CHARACTERS)
    text = LOOSE_ACCENT.sub(_accented, text)
    bold = sum(count for used, count in weights.items() if used.bold) > 0.9 * weights.total()
    return Span(text, words[0].left, words[-1].right, baseline, replace(style, bold=bold), words[0].page)


def _accented(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", match[2] + ACCENTS[match[1]]) if match[1] else ""
