"""Files as people have them -> records of plain text. Each format's library is imported on first use."""

from summarizers.text.document import LeftOut
from summarizers.text.readers.files import EXTENSIONS, list_columns, list_sheets, read, read_path, read_rows
from summarizers.text.readers.records import Columns, ColumnsNeeded, Record, Skipped

__all__ = [
    "EXTENSIONS",
    "Columns",
    "ColumnsNeeded",
    "LeftOut",
    "Record",
    "Skipped",
    "list_columns",
    "list_sheets",
    "read",
    "read_path",
    "read_rows",
]
