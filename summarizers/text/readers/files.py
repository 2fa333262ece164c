"""Tells a file's format, hands it to that format's reader, and names the cause when it can't be read."""

import gzip
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from pkgutil import resolve_name
from typing import Any, BinaryIO

from summarizers.errors import InputError
from summarizers.text.formats import FORMATS, format_of
from summarizers.text.readers import decoding, delimited, limits, signatures
from summarizers.text.readers.records import Columns, Record, Skipped
from summarizers.text.readers.rows import RowTable, column_names, plain_rows, to_records

# Each is imported on first use. These take a name and a stream, and give records.
RECORD_READERS = {
    "plain": "plain:records",
    "markdown": "markdown:records",
    "html": "html:records",
    "xml": "xml:records",
    "pdf": "pdf:records",
    "docx": "docx:records",
    "subtitles": "subtitles:records",
    "ris": "tagged:RIS.records",
    "medline": "tagged:MEDLINE.records",
    "endnote": "tagged:ENDNOTE.records",
    "web of science": "tagged:WEB_OF_SCIENCE.records",
}
# These take a stream and the user's choice of columns, and give a table.
TABLE_READERS = {"delimited": "delimited:table", "json": "jsonl:table", "xlsx": "xlsx:table"}
BY_EXTENSION = {
    **dict.fromkeys(("txt", "text"), "plain"),
    **dict.fromkeys(("md", "markdown"), "markdown"),
    **dict.fromkeys(("html", "htm", "xhtml"), "html"),
    **dict.fromkeys(("xml", "nxml"), "xml"),
    **dict.fromkeys(("csv", "tsv", "tab"), "delimited"),
    **dict.fromkeys(("jsonl", "ndjson", "json"), "json"),
    **dict.fromkeys(("nbib", "medline"), "medline"),
    **dict.fromkeys(("xlsx", "xlsm"), "xlsx"),
    **dict.fromkeys(("vtt", "srt", "sbv"), "subtitles"),
    **{"pdf": "pdf", "docx": "docx", "ris": "ris", "enw": "endnote", "ciw": "web of science"},
}
EXTENSIONS = (*BY_EXTENSION, "gz")
# Told by their names too, since a short file may lack the marks of its format.
UNREAD_EXTENSIONS = {"hl7": "hl7", "eml": "email", "bib": "bibtex"}
_USUAL_COLUMNS = Columns()


def read(name: str, stream: BinaryIO, columns: Columns = _USUAL_COLUMNS) -> Iterator[Record | Skipped]:
    """The file's records, one at a time. The name "-" stands for standard input."""
    with _opened(name, stream, columns) as (kind, content):
        label = "stdin" if name == "-" else name
        if kind in TABLE_READERS:
            entries = to_records(label, _table(kind, content, columns), columns)
        else:
            entries = _imported(RECORD_READERS[kind])(label, content)
        count = 0
        for count, entry in enumerate(entries, 1):
            limits.check(count, limits.MAX_ROWS, "records")
            yield entry
        if not count:
            raise InputError("It holds no text to summarize.")


def read_rows(name: str, stream: BinaryIO, columns: Columns = _USUAL_COLUMNS) -> Iterator[dict[str, str]]:
    """A table's rows as text, under the names in its header."""
    with _opened(name, stream, columns) as (kind, content):
        if kind not in TABLE_READERS:
            raise InputError("It is not a table. Use CSV, TSV, XLSX or JSON Lines.")
        yield from plain_rows(_table(kind, content, columns))


def list_columns(name: str, stream: BinaryIO, columns: Columns = _USUAL_COLUMNS) -> list[str]:
    """A table's column names, in the sheet that `columns` leads to; none for any other format."""
    with _opened(name, stream, columns) as (kind, content):
        return column_names(_table(kind, content, columns).rows) if kind in TABLE_READERS else []


def list_sheets(name: str, stream: BinaryIO) -> list[str]:
    """The names of a workbook's sheets that are not empty; none for any other format."""
    with _opened(name, stream, _USUAL_COLUMNS) as (kind, content):
        return _imported("xlsx:sheet_names")(content) if kind == "xlsx" else []


def read_path(path: str | Path, columns: Columns = _USUAL_COLUMNS) -> Iterator[Record | Skipped]:
    """A file, or every file under a folder in order of name; there an unreadable file is skipped."""
    path = Path(path)
    if not path.is_dir():
        yield from _read_file(path, path.name, columns)
        return
    names = sorted(file.relative_to(path) for file in path.rglob("*") if file.is_file())
    # Hidden files and Office's lock files are not the user's documents.
    names = [name for name in names if not any(part.startswith((".", "~$")) for part in name.parts)]
    if not names:
        raise InputError(f"{path}: The folder holds no files.")
    for name in names:
        label = name.as_posix()
        try:
            yield from _read_file(path / name, label, columns)
        except InputError as error:
            yield Skipped(label, str(error).removeprefix(f"{label}: "))


def _read_file(path: Path, name: str, columns: Columns) -> Iterator[Record | Skipped]:
    try:
        with path.open("rb") as stream:
            yield from read(name, stream, columns)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None


@contextmanager
def _opened(name: str, stream: BinaryIO, columns: Columns) -> Iterator[tuple[str, BinaryIO]]:
    label = "Standard input" if name == "-" else " ".join(name.split())
    try:
        content = io.BufferedReader(limits.Metered(stream))
        if content.peek().startswith(b"\x1f\x8b"):
            content = io.BufferedReader(limits.Metered(gzip.GzipFile(fileobj=content)))
        yield _identified(PurePath(name.lower().removesuffix(".gz")).suffix[1:], content, columns)
    except InputError as error:
        error.args = (f"{label}: {error}",)
        raise
    except UnicodeDecodeError:
        raise InputError(f"{label}: {decoding.NOT_TEXT}") from None
    except (ImportError, MemoryError):
        raise
    except Exception as error:
        # zipfile, zlib and openpyxl each fail on damage in many ways, with messages that may quote the text.
        raise InputError(f"{label}: It is damaged, or is not the format that its name says.") from error


def _identified(extension: str, content: "io.BufferedReader[limits.Metered]", columns: Columns) -> tuple[str, BinaryIO]:
    """The format, and the content from its start. What a file holds counts for more than its name."""
    named = BY_EXTENSION.get(extension, "plain")
    head = content.peek()
    if not head:
        raise InputError("It is empty.")
    if head.startswith(b"%PDF-"):
        return "pdf", content
    signatures.refuse_unread(head, extension, is_office=named in ("docx", "xlsx"))
    if named in ("pdf", "docx", "xlsx"):
        return named, content
    if named in ("html", "xml"):
        # These declare their own encodings, and their marks are ASCII.
        found = _readable_format(head.decode("ascii", "ignore").replace("\0", ""))
        return (named if found in (None, "html", "xml") else found), content
    data = limits.whole(content, limits.MAX_TEXT_BYTES)
    text = decoding.decoded(data)
    found = _readable_format(text)
    if not found and extension in UNREAD_EXTENSIONS:
        raise FORMATS[UNREAD_EXTENSIONS[extension]].refusal()
    if not found and named == "plain" and delimited.is_table(text, columns):
        found = "delimited"
    if named == "markdown" and found in ("html", "xml"):  # Markdown may open with a tag
        found = None
    return found or named, io.BytesIO(data)


def _readable_format(text: str) -> str | None:
    found = format_of(text)
    if found and found not in RECORD_READERS | TABLE_READERS:
        raise FORMATS[found].refusal()
    return found


def _table(kind: str, content: BinaryIO, columns: Columns) -> RowTable:
    return _imported(TABLE_READERS[kind])(content, columns)


def _imported(reader: str) -> Callable[..., Any]:
    return resolve_name(f"{__package__}.{reader}")
