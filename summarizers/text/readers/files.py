"""Tells a file's format, hands it to that format's module, and names the cause when it can't be read."""

import gzip
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path, PurePath
from types import ModuleType
from typing import BinaryIO

from summarizers.errors import InputError
from summarizers.text.readers import limits
from summarizers.text.readers.records import Columns, Record, Skipped
from summarizers.text.readers.rows import Row, column_names, to_records

# A format's module has either `records(name, stream)` or, for a table, `rows(stream, columns)`.
MODULES = {
    **dict.fromkeys(("txt", "text"), "plain"),
    **dict.fromkeys(("md", "markdown"), "markdown"),
    **dict.fromkeys(("html", "htm", "xhtml"), "html"),
    **dict.fromkeys(("xml", "nxml"), "xml"),
    **dict.fromkeys(("csv", "tsv", "tab"), "delimited"),
    **dict.fromkeys(("jsonl", "ndjson", "json"), "jsonl"),
    **dict.fromkeys(("nbib", "medline"), "medline"),
    **{extension: extension for extension in ("pdf", "docx", "xlsx", "ris")},
}
EXTENSIONS = (*MODULES, "gz")
# For standard input and names that say little, such as .txt.
OPENINGS = {
    "jsonl": rb'(\[\s*)?\{\s*"',
    "medline": rb"PMID- ",
    "ris": rb"(?:.*\n){0,6}TY  - ",
    "html": rb"(?i:<!doctype html|<html)",
    "xml": rb"<\?xml|<!DOCTYPE|<(?:article|pmc-articleset|PubmedArticleSet)\b",
}
UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "It is encrypted, or in an old Office format. Save it as DOCX or XLSX without a password.",
    b"{\\rtf": "RTF is not supported. Save it as DOCX or plain text.",
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"GIF8"), "It is an image. Run OCR on it first."),
}
_USUAL_COLUMNS = Columns()


def read(name: str, stream: BinaryIO, columns: Columns = _USUAL_COLUMNS) -> Iterator[Record | Skipped]:
    """The file's records, one at a time. The name "-" stands for standard input."""
    with _opened(name, stream) as (module, content):
        label = "stdin" if name == "-" else name
        if hasattr(module, "rows"):
            entries = to_records(label, module.rows(content, columns), columns)
        else:
            entries = module.records(label, content)
        count = 0
        for count, entry in enumerate(entries, 1):
            limits.check(count, limits.MAX_ROWS, "records")
            yield entry
        if not count:
            raise InputError("It holds no text to summarize.")


def read_rows(name: str, stream: BinaryIO) -> Iterator[Row]:
    """A table's rows as text, under the names in its header."""
    with _opened(name, stream) as (module, content):
        if not hasattr(module, "rows"):
            raise InputError("It is not a table. Use CSV, TSV, XLSX or JSON Lines.")
        yield from module.rows(content, _USUAL_COLUMNS)


def list_columns(name: str, stream: BinaryIO) -> list[str]:
    """A table's column names; none for any other format."""
    with _opened(name, stream) as (module, content):
        return column_names(module.rows(content, _USUAL_COLUMNS)) if hasattr(module, "rows") else []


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
def _opened(name: str, stream: BinaryIO) -> Iterator[tuple[ModuleType, BinaryIO]]:
    label = "Standard input" if name == "-" else " ".join(name.split())
    try:
        content = io.BufferedReader(limits.Metered(stream))
        if content.peek().startswith(b"\x1f\x8b"):
            content = io.BufferedReader(limits.Metered(gzip.GzipFile(fileobj=content)))
        yield import_module(f"{__package__}.{_module_name(name, content.peek())}"), content
    except InputError as error:
        error.args = (f"{label}: {error}",)
        raise
    except UnicodeDecodeError:
        raise InputError(f"{label}: Its encoding is not UTF-8. Save it as UTF-8 and try again.") from None
    except (ImportError, MemoryError):
        raise
    except Exception as error:
        # zipfile, zlib and openpyxl each fail on damage in many ways, with messages that may quote the text.
        raise InputError(f"{label}: It is damaged, or is not the format that its name says.") from error


def _module_name(name: str, head: bytes) -> str:
    extension = PurePath(name.lower().removesuffix(".gz")).suffix[1:]
    module = MODULES.get(extension, "plain")
    if not head:
        raise InputError("It is empty.")
    if head.startswith(b"%PDF-"):
        return "pdf"
    for signature, reason in UNREADABLE.items():
        if head.startswith(signature):
            raise InputError(reason)
    if head.startswith(b"PK\x03\x04") and module not in ("docx", "xlsx"):
        raise InputError("It is a ZIP archive. Unpack it, or name it .docx or .xlsx if it is one.")
    if module != "plain":
        return module
    opening = head.removeprefix(b"\xef\xbb\xbf").lstrip()
    return next((found for found, pattern in OPENINGS.items() if re.match(pattern, opening)), module)
