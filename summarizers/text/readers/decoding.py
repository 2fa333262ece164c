"""Bytes -> text, from UTF-8, UTF-16 or Windows-1252."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from summarizers.errors import InputError
from summarizers.text.readers import limits

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
NOT_TEXT = "It holds NUL bytes, or others that are not UTF-8, UTF-16 or Windows-1252 text. Save it as UTF-8."
LINE = re.compile(r"[^\n]*\n|[^\n]+")


def decoded(data: bytes) -> str:
    """The text, without a byte order mark and with every line end as "\\n"."""
    from charset_normalizer import from_bytes

    # An empty sample, so that the encoding that fits every byte wins. Samples make "β2" in UTF-8 look like a mess.
    match = from_bytes(data, cp_isolation=ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False).best()
    if match is None or "\0" in (text := str(match)):
        raise InputError(NOT_TEXT)
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def whole_characters(text: str) -> str:
    """Escapes in JSON and RTF give surrogates, singly or in pairs, which no tokenizer or output takes."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def one_text(stream: BinaryIO) -> str:
    """A file that is one document."""
    text = decoded(limits.whole(stream))
    limits.check_text(len(text))
    return text


def many_texts(stream: BinaryIO) -> str:
    """A file of records. It is decoded whole, since its very last byte may be the one that tells its encoding."""
    return decoded(limits.whole(stream, limits.MAX_TEXT_BYTES))


def lines(text: str) -> Iterator[str]:
    for line in LINE.finditer(text):
        limits.check_text(line.end() - line.start())
        yield line[0]
