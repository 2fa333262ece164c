"""The stated limits, and ways to read a stream that keep to them."""

import io
import zipfile
from typing import Any, BinaryIO

from summarizers.errors import InputError

MB = 1_000_000
MAX_FILE_BYTES = 50 * MB  # one document, a workbook, or one record of an XML export
MAX_TEXT_BYTES = 500 * MB  # a text file of many records, after gzip
MAX_STREAM_BYTES = 2_000 * MB  # XML, which is read record by record, after gzip
MAX_UNPACKED_BYTES = 100 * MB  # the XML inside a DOCX or XLSX
MAX_CHARACTERS = 5_000_000  # one text, line or row
MAX_ROWS = 1_000_000
MAX_PAGES = 500


def check(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise InputError(f"It is over the limit of {limit:,} {unit}.")


def check_text(characters: int) -> None:
    check(characters, MAX_CHARACTERS, "characters in one text")


class Metered(io.RawIOBase):
    """Counts the bytes read, and leaves the caller's stream open."""

    def __init__(self, stream: BinaryIO | io.BufferedIOBase) -> None:
        self._stream = stream
        self._count = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        self._count += len(data)
        check(self._count, MAX_STREAM_BYTES, "bytes")
        buffer[: len(data)] = data
        return len(data)


def whole(stream: BinaryIO, limit: int | None = None) -> bytes:
    limit = limit or MAX_FILE_BYTES
    if isinstance(stream, io.BytesIO):  # in memory already, and a copy would double it
        check(len(stream.getvalue()), limit, "bytes")
        return stream.read()
    data = io.BytesIO()
    while chunk := stream.read(MB):
        data.write(chunk)
        check(data.tell(), limit, "bytes")
    return data.getvalue()


def office_archive(stream: BinaryIO) -> io.BytesIO:
    """A DOCX or XLSX, refused by its declared sizes, past which zipfile never unpacks."""
    data = io.BytesIO(whole(stream))
    with zipfile.ZipFile(data) as archive:
        parts = [part for part in archive.infolist() if "/media/" not in part.filename]
    check(sum(part.file_size for part in parts), MAX_UNPACKED_BYTES, "bytes unpacked")
    return data
