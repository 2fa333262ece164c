"""What every reader returns, and the user's say in how a table is read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from summarizers.errors import InputError
from summarizers.text.document import LeftOut
from summarizers.text.source_text import SourceText


@dataclass(frozen=True)
class Record:
    id: str
    source: str
    reference: str | None = None
    title: str | None = None
    others: Mapping[str, str] = field(default_factory=dict)  # summaries made elsewhere, by column name
    left_out: tuple[LeftOut, ...] = ()
    reference_is_abstract: bool = False
    reference_is_chosen: bool = False  # by the user, so a title does not take its place
    columns: Mapping[str, str] = field(default_factory=dict, compare=False)  # of a row, by the field that each filled

    def for_task(self, task: str) -> tuple[SourceText, str | None]:
        """The text to summarize, which knows what was left out of it, and the reference to score against."""
        source = SourceText.of(self.source).leaving_out(self.left_out)
        if task == "question" and self.reference_is_abstract:
            return source, None
        if task != "title":
            return source, self.reference
        if self.reference and self.reference_is_abstract:
            body = LeftOut("body of the article", self.source)
            return SourceText(self.reference, genre=source.genre, left_out=(body, *self.left_out)), self.title
        if self.title and not self.reference_is_chosen:
            return source.edited(source.removeprefix(f"{self.title}\n\n")), self.title
        return source, self.reference

    def columns_for(self, task: str) -> dict[str, str]:
        """The columns from which `for_task` takes the `source` and the `reference`."""
        name = self.columns.get
        header = replace(self, source=name("source", ""), reference=name("reference"), title=name("title"))
        return {
            role: str(used) for role, used in zip(("source", "reference"), header.for_task(task), strict=True) if used
        }


@dataclass(frozen=True)
class Skipped:
    id: str
    reason: str


@dataclass(frozen=True)
class Columns:
    """Column names in any case; one left unset is found by its usual names."""

    source: str | None = None
    reference: str | None = None
    id: str | None = None
    others: tuple[str, ...] = ()
    sheet: str | None = None  # of a workbook; unset, the one that looks most like the data


class ColumnsNeeded(InputError):
    """The user has to pick from `columns`."""

    def __init__(self, message: str, columns: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.columns = tuple(columns)


def citation_record(record_id: str, abstract: str, title: str, left_out: tuple[LeftOut, ...] = ()) -> Record | Skipped:
    """A bibliographic record: its abstract is all the text there is."""
    if not abstract:
        return Skipped(record_id, "The record has no abstract.")
    return Record(record_id, abstract, title=title or None, left_out=left_out)
