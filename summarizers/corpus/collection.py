"""The documents that a visitor has brought to the page, with their corrections."""

import io
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from uuid import uuid4

from summarizers.errors import InputError
from summarizers.text.document import count_words
from summarizers.text.readers import Columns, ColumnsNeeded, Record, Skipped, list_columns, list_sheets, read
from summarizers.text.samples import Sample

# The page keeps every comparison in memory, so that any can be opened without running a model again.
MOST_RECORDS, MOST_WORDS = 200, 1_000_000
LIMIT = f"{MOST_RECORDS} documents or {MOST_WORDS:,} words"


@dataclass
class Item:
    entry: Record | Skipped
    corrections: dict[str, tuple[str, str]] = field(default_factory=dict)  # task -> text and reference
    key: str = field(default_factory=lambda: uuid4().hex)  # ids repeat, and places shift as files come and go
    _counts: dict[str, int] = field(default_factory=dict, repr=False, compare=False)

    def words(self, task: str) -> int:
        """Remembered, because the page asks on every run."""
        text = self.texts(task)[0]
        if text not in self._counts:
            self._counts = {text: count_words(text)}
        return self._counts[text]

    def texts(self, task: str) -> tuple[str, str]:
        if isinstance(self.entry, Skipped):
            return "", ""
        text, reference = self.entry.for_task(task)
        return self.corrections.get(task, (text, reference or ""))

    def corrected(self, task: str) -> Record | Skipped:
        if isinstance(self.entry, Skipped) or task not in self.corrections:
            return self.entry
        text, reference = self.corrections[task]
        source = self.entry.for_task(task)[0].edited(text)
        return Record(self.entry.id, source, reference, others=self.entry.others, left_out=source.left_out)


@dataclass
class FileContents:
    """One file as read under one choice of columns."""

    items: list[Item] = field(default_factory=list)
    question: str | None = None  # why the user has to choose its columns


def read_file(name: str, data: bytes, columns: Columns) -> FileContents:
    """Stops one record past the limit. A file that is damaged half way keeps the records before the damage."""
    contents = FileContents()
    try:
        for entry in islice(read(name, io.BytesIO(data), columns), MOST_RECORDS + 1):
            contents.items.append(Item(entry))
    except ColumnsNeeded as error:
        contents.question = str(error)
    except InputError as error:
        reason = str(error).removeprefix(f"{name}: ")
        contents.items.append(Item(Skipped(f"The rest of {name}" if contents.items else name, reason)))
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
    return FileContents([Item(Record(each.label, each.text, each.reference, each.title)) for each in samples])


def within_limit(files: Iterable[FileContents], task: str) -> tuple[list[Item], bool]:
    """The items that fit on the page, and whether any did not."""
    items: list[Item] = []
    words = 0
    for item in (item for contents in files for item in contents.items):
        words += item.words(task)
        if len(items) == MOST_RECORDS or words > MOST_WORDS:
            return items, True
        items.append(item)
    return items, False
