"""What a visitor has brought to the page: files, read under a choice of columns, and corrections to what was read."""

import io
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import NamedTuple

from summarizers.corpus.repeats import Repeat, Repeats, text_key
from summarizers.errors import InputError
from summarizers.text.document import count_words
from summarizers.text.readers import Columns, ColumnsNeeded, Record, Skipped, list_columns, list_sheets, read
from summarizers.text.samples import Sample

# The page keeps every comparison in memory, so that any can be opened without running a model again.
MOST_DOCUMENTS, MOST_WORDS = 200, 1_000_000
MOST_RECORDS = 2000  # with those that are skipped, which are all listed
LIMIT = f"{MOST_DOCUMENTS} documents or {MOST_WORDS:,} words"


@dataclass
class FileContents:
    """One file as read under one choice of columns."""

    entries: list[Record | Skipped] = field(default_factory=list)
    question: str | None = None  # why it is skipped until the user chooses its columns


def read_file(name: str, data: bytes, columns: Columns) -> FileContents:
    """Stops one record past the limit. A file that is damaged half way keeps the records before the damage."""
    contents, documents = FileContents(), 0
    try:
        for entry in islice(read(name, io.BytesIO(data), columns), MOST_RECORDS + 1):
            contents.entries.append(entry)
            documents += isinstance(entry, Record)
            if documents > MOST_DOCUMENTS:
                break
    except InputError as error:
        reason = str(error).removeprefix(f"{name}: ")
        contents.entries.append(Skipped(f"The rest of {name}" if contents.entries else name, reason))
        contents.question = reason if isinstance(error, ColumnsNeeded) else None
    return contents


class Upload:
    """A file, with the sheets and columns to choose from. It is read again only when the choice changes."""

    def __init__(self, name: str, data: bytes) -> None:
        self._name, self._data = name, data
        self._column_names: dict[str | None, list[str]] = {}
        self._read: tuple[Columns, FileContents] | None = None
        self.sheets: list[str] = []
        with suppress(InputError):  # `contents` reports the same fault
            self.sheets = list_sheets(name, io.BytesIO(data))

    def column_names(self, sheet: str | None) -> list[str]:
        if sheet not in self._column_names:
            self._column_names[sheet] = []
            with suppress(InputError):
                self._column_names[sheet] = list_columns(self._name, io.BytesIO(self._data), Columns(sheet=sheet))
        return self._column_names[sheet]

    def contents(self, columns: Columns) -> FileContents:
        if not self._read or self._read[0] != columns:
            self._read = columns, read_file(self._name, self._data, columns)
        return self._read[1]


def read_samples(samples: Iterable[Sample]) -> FileContents:
    return FileContents([Record(each.label, each.text, each.reference, each.title) for each in samples])


class Item(NamedTuple):
    read: Record | Skipped
    entry: Record | Skipped  # as corrected
    words: int = 0


class Listing(NamedTuple):
    items: list[Item]  # those that fit on the page
    repeats: list[Repeat]
    more: bool


class Collection:
    """A correction belongs to the text that it corrects, so it outlives any choice that still reads that text."""

    def __init__(self) -> None:
        self.uploads: dict[str, Upload] = {}
        self.use_samples = False
        self._texts: dict[str, str] = {}
        self._references: dict[tuple[str, str, str | None], str] = {}  # by task, and text and reference as read
        self._measured: dict[str, tuple[int, bytes]] = {}  # the page asks on every run

    def correct_text(self, record: Record, task: str, text: str) -> None:
        self._texts[record.for_task(task)[0]] = text

    def correct_reference(self, record: Record, task: str, reference: str) -> None:
        self._references[task, *record.for_task(task)] = reference

    def corrected(self, record: Record, task: str) -> Record:
        text, reference = record.for_task(task)
        new_text, new_reference = self._texts.get(text, text), self._references.get((task, text, reference), reference)
        if (new_text, new_reference or None) == (text, reference):
            return record
        source = text.edited(new_text)
        settled = replace(
            record, reference_is_abstract=False, reference_is_chosen=bool(record.title), left_out=source.left_out
        )
        return replace(settled, source=source, reference=new_reference, columns=record.columns_for(task))

    def listing(self, files: Sequence[FileContents], task: str) -> Listing:
        items: list[Item] = []
        known, self._measured = self._measured, {}
        repeats, documents, words = Repeats(), 0, 0
        for number, entry in enumerate(chain.from_iterable(file.entries for file in files), 1):
            if number > MOST_RECORDS:
                return Listing(items, repeats.found, True)
            if isinstance(entry, Skipped):
                items.append(Item(entry, entry))
                continue
            record = self.corrected(entry, task)
            text = record.for_task(task)[0]
            length, key = self._measured[text] = known.get(text) or (count_words(text), text_key(text))
            documents, words = documents + 1, words + length
            if documents > MOST_DOCUMENTS or words > MOST_WORDS:
                return Listing(items, repeats.found, True)
            items.append(Item(entry, record, length))
            repeats.add(number, record.id, key)
        return Listing(items, repeats.found, False)
