"""Opens a PDF, and gives each page as a person sees it: filled in, ticked, and without what is struck out."""

import threading
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from summarizers.errors import InputError
from summarizers.text.readers import limits
from summarizers.text.readers.blocks import MIN_PICTURE_WIDTH, STRUCK, Block
from summarizers.text.readers.pdf.annotations import form_of, overlay_on
from summarizers.text.readers.pdf.boxes import find_boxes
from summarizers.text.readers.pdf.contents import Contents, page_spans
from summarizers.text.readers.pdf.drawings import Rect, drawings_on
from summarizers.text.readers.pdf.fields import clear_writing_lines
from summarizers.text.readers.pdf.glyphs import Glyphs
from summarizers.text.readers.pdf.nearby import Nearby
from summarizers.text.readers.pdf.ruled import grids_in
from summarizers.text.readers.pdf.rules import apply_rules
from summarizers.text.readers.pdf.spans import TextRun, Typeface, to_spans
from summarizers.text.readers.superscripts import tidy

SCAN_SHARE, PICTURE_SHARE = 0.6, 0.025  # of a page's area
MIN_CHARACTERS_ON_BACKGROUND = 500
_LOCK = threading.Lock()  # PDFium is not thread-safe


@dataclass(frozen=True)
class PdfPage:
    number: int
    spans: list[TextRun]
    top: float
    bottom: float
    is_picture: bool
    has_picture: bool  # one that may hold words which the page's text lacks
    unread: list[Block]


def load_pages(data: bytes) -> list[PdfPage]:
    with _LOCK:
        try:
            document = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise InputError("It is encrypted. Save a copy without the password.") from None
            raise
        with closing(document), form_of(document) as form:
            limits.check(len(document), limits.MAX_PAGES, "pages")
            if document.get_formtype() == raw.FORMTYPE_XFA_FULL:
                raise InputError("It is an XFA form, which only Adobe Reader draws. Print it to PDF from there.")
            pages = []
            characters = 0
            for index in range(len(document)):
                with closing(document[index]) as page, closing(page.get_textpage()) as text:
                    characters += text.count_chars()
                    limits.check_text(characters)
                    pages.append(_page(page, Glyphs(text, index + 1), form, index + 1))
            return pages


def _page(page: Any, glyphs: Glyphs, form: Any, number: int) -> PdfPage:
    words = sorted(glyphs.words(), key=lambda word: word.style.invisible)
    styles = Counter(word.style for word in words[:: len(words) // 100 + 1])
    style = max(styles, key=styles.__getitem__, default=Typeface("", 10, False, 0, False))
    drawings, overlay = drawings_on(page, style.turn), overlay_on(page, form, number, style.turn)
    nearby = Nearby(word for word in words if word.style.turn == style.turn)
    pictures = [rect for rect in drawings.pictures if rect.width >= MIN_PICTURE_WIDTH]
    unread_area = sum(rect.width * rect.height for rect in pictures if not _is_written_on(rect, nearby))
    boxes = find_boxes(words, nearby, drawings, overlay)
    words, struck = apply_rules(words, nearby, drawings.rules, overlay.strikes, glyphs.letters)
    words = clear_writing_lines(words, nearby, overlay.fields, glyphs.letters)
    plain = TextRun("", 0, 0, 0, style, number)
    spans = page_spans(Contents(words, boxes, overlay.fields), list(grids_in(drawings)), plain)
    left, bottom, right, top = page.get_bbox()
    area = (right - left) * (top - bottom)
    is_picture = len(spans) < 10 and sum(rect.width * rect.height for rect in drawings.pictures) > SCAN_SHARE * area
    unread = [Block(STRUCK, tidy(span.text)) for span in to_spans(struck)] + overlay.unread
    return PdfPage(number, spans, -top, -bottom, is_picture, unread_area > PICTURE_SHARE * area, unread)


def _is_written_on(picture: Rect, nearby: Nearby) -> bool:
    """A scan with its OCR, or a letterhead behind the text; not a scan under a fax machine's line."""
    words = nearby.touching(picture)
    characters = sum(len(word.text) for word in words)
    return characters > MIN_CHARACTERS_ON_BACKGROUND or any(word.style.invisible for word in words)
