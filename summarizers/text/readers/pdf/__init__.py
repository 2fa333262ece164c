"""PDF: glyphs -> spans -> lines in reading order -> paragraphs -> blocks."""

from collections.abc import Iterator
from typing import BinaryIO

from summarizers.errors import InputError
from summarizers.text.readers import limits
from summarizers.text.readers.alerts import with_margins
from summarizers.text.readers.article import assemble
from summarizers.text.readers.blocks import PICTURE, Block
from summarizers.text.readers.pdf.columns import in_reading_order
from summarizers.text.readers.pdf.margins import split_margins
from summarizers.text.readers.pdf.pages import load_pages
from summarizers.text.readers.pdf.paragraphs import to_paragraphs
from summarizers.text.readers.pdf.roles import to_blocks
from summarizers.text.readers.records import Record, Skipped

MIN_LEGIBLE_SHARE = 0.8


def records(name: str, stream: BinaryIO) -> Iterator[Record | Skipped]:
    pages = load_pages(limits.whole(stream))
    bodies, heads, margins = split_margins(pages)
    scans = [page.number for page, body in zip(pages, bodies, strict=True) if page.is_picture and len(body) < 3]
    text = "".join(span.text for body in bodies for span in body)
    if not text or len(scans) == len(pages):
        raise InputError("It has no text layer, so it is probably a scan. Run OCR on it first.")
    if text.count("\ufffd") > (1 - MIN_LEGIBLE_SHARE) * len(text):
        raise InputError("Its fonts do not say which letters they draw. Run OCR on it first.")
    columns = [column for body in bodies for column in in_reading_order(body)]
    unread = [Block("scanned page", f"Page {number} is a picture and was not read.") for number in scans]
    pictured = [page.number for page in pages if page.has_picture and page.number not in scans]
    unread += [Block(PICTURE, f"A picture on page {number} was not read.") for number in pictured]
    unread += sorted((block for page in pages for block in page.unread), key=lambda block: block.kind)
    yield assemble(name, with_margins(to_blocks(to_paragraphs(columns)), heads) + margins + unread)
