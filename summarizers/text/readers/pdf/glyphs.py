"""A page's words and their type, from PDFium."""

import ctypes
import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any

from pypdfium2 import raw

from summarizers.text.readers.pdf.spans import TextRun, Typeface
from summarizers.text.readers.symbols import in_font

BOLD = re.compile(r"bold|black|heavy|demi|medi|cmbx|[.-]BI?$", re.I)
WINGDINGS_2_TICK, WINGDINGS_2_BOXES = re.compile("[\uf052\uf054]"), ("\uf052", "\uf054", "\uf0a3")
SUBSET_TAGS = re.compile(r"^[A-Z]{6}\+|\+\w\w$")


def bare(function: Any, result: Any, *more: Any) -> Any:
    """Called for every glyph, so without pointer objects and without giving up the GIL each time."""
    return ctypes.cast(function, ctypes.PYFUNCTYPE(result, ctypes.c_void_p, ctypes.c_int, *more))


_code_at = bare(raw.FPDFText_GetUnicode, ctypes.c_uint)
_object_at = bare(raw.FPDFText_GetTextObject, ctypes.c_void_p)
_box_at = bare(raw.FPDFText_GetLooseCharBox, ctypes.c_int, ctypes.c_void_p)
_origin_at = bare(raw.FPDFText_GetCharOrigin, ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)
_font_at = bare(raw.FPDFText_GetFontInfo, ctypes.c_ulong, ctypes.c_void_p, ctypes.c_ulong, ctypes.c_void_p)
_size_at = bare(raw.FPDFText_GetFontSize, ctypes.c_double)
_matrix_at = bare(raw.FPDFText_GetMatrix, ctypes.c_int, ctypes.c_void_p)
_mode_of = ctypes.cast(raw.FPDFTextObj_GetTextRenderMode, ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p))


class Glyphs:
    def __init__(self, text: Any, page: int) -> None:
        self._text, self._page = text, page
        self._handle = ctypes.cast(text.raw, ctypes.c_void_p)
        self._box, self._x, self._y = (ctypes.c_float * 4)(), ctypes.c_double(), ctypes.c_double()

    def words(self) -> Iterator[TextRun]:
        """Words, cut where the type changes; one that follows a space starts with it."""
        handle = self._handle
        letters = "".join(chr(min(_code_at(handle, index), 0x10FFFF)) for index in range(self._text.count_chars()))
        stand_in = "Wingdings 2" if WINGDINGS_2_TICK.search(letters) else "Symbol"
        styles: dict[int, Typeface] = {}
        for word in re.finditer(r"[^\s\x02]+\x02?|\x02", letters):
            pieces: list[TextRun] = []
            for owner, first, last in self._by_object(*word.span()):
                if owner not in styles:
                    styles[owner] = self._style_at(first, owner)
                style, text = styles[owner], letters[first : last + 1]
                space = " " if first and letters[first - 1] in " \t\xa0" else ""
                piece = self._span(space + _as_drawn(text, style.font, stand_in), first, last, style)
                if pieces and _goes_on(pieces[-1], piece):  # browsers draw a word letter by letter
                    pieces[-1].text, pieces[-1].right = pieces[-1].text + piece.text, piece.right
                else:
                    pieces.append(piece)
            yield from pieces

    def letters(self, word: TextRun) -> list[TextRun]:
        text = word.text.lstrip(" ")
        letters = [self._span(letter, at, at, word.style) for at, letter in enumerate(text, word.glyph)]
        if letters and text != word.text:
            letters[0].text = f" {letters[0].text}"
        return letters

    def _by_object(self, start: int, stop: int) -> list[tuple[int, int, int]]:
        """Each text object that draws a part of a word, with its first and last glyph."""
        if (owner := _object_at(self._handle, start)) == _object_at(self._handle, stop - 1):
            return [(owner, start, stop - 1)]
        groups = groupby(range(start, stop), key=lambda index: _object_at(self._handle, index))
        return [(owner, indices[0], indices[-1]) for owner, group in groups if (indices := list(group))]

    def _style_at(self, index: int, owner: int) -> Typeface:
        name, matrix = ctypes.create_string_buffer(128), (ctypes.c_float * 6)()
        _font_at(self._handle, index, name, len(name), None)
        _matrix_at(self._handle, index, matrix)
        return _style(name.value, _size_at(self._handle, index), tuple(matrix[:4]), _mode_of(owner))

    def _span(self, text: str, first: int, last: int, style: Typeface) -> TextRun:
        x, y, box = self._x, self._y, self._box
        _origin_at(self._handle, first, ctypes.byref(x), ctypes.byref(y))
        _box_at(self._handle, last, box)  # left, top, right, bottom
        left, right, baseline = (
            (x.value, box[2], -y.value),
            (y.value, box[1], x.value),
            (-x.value, -box[0], y.value),
            (-y.value, -box[3], -x.value),
            (x.value, box[2], -y.value),
        )[style.turn]
        return TextRun(text, left, right, baseline, style, self._page, first)


def _goes_on(word: TextRun, piece: TextRun) -> bool:
    gap = (piece.left - word.right) / (word.style.size or 1)
    is_level = word.style == piece.style and abs(word.baseline - piece.baseline) < 0.01
    return is_level and -0.3 < gap < (0.03 if word.text[-1] == "f" else 0.15)


def _as_drawn(text: str, font: str, stand_in: str) -> str:
    if font == "OpenSymbol":  # LibreOffice draws any symbol font with this one, and keeps that font's codes
        font = stand_in if text in WINGDINGS_2_BOXES else "Symbol"
    # A PDF may already say what a symbol font draws, and then its ® is not the arrow that has that code.
    return text if text == "®" else in_font(text, font)


@lru_cache(maxsize=1024)
def _style(font: bytes, size: float, matrix: tuple[float, ...], mode: int) -> Typeface:
    a, b, c, d = matrix
    turns = math.atan2(b, a) / (math.pi / 2)
    turn = round(turns) % 4 if abs(turns - round(turns)) < 0.1 else 4  # 4 is a slanted watermark
    family, size = SUBSET_TAGS.sub("", font.decode("latin-1")), round(abs(size) * math.hypot(c, d), 1)
    return Typeface(family, size, bool(BOLD.search(family)), turn, mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE)
