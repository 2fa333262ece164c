"""The SQLite file: its schema, and transactions that are on the disk when they end."""

import json
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from summarizers.errors import UserError
from summarizers.owner_only import private_file
from summarizers.study.model import VERSION
from summarizers.validation import T, validate

FILE = "studies.sqlite"
# Each `content` is the JSON of a class in model.py: Plan, Case and Turn.
SCHEMA = (
    "CREATE TABLE studies (id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL)",
    """CREATE TABLE cases (
        study INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE, number INTEGER NOT NULL,
        content TEXT NOT NULL, PRIMARY KEY (study, number))""",
    """CREATE TABLE raters (
        id INTEGER PRIMARY KEY, study INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
        name TEXT NOT NULL, key TEXT NOT NULL)""",
    """CREATE TABLE turns (
        rater INTEGER NOT NULL REFERENCES raters ON DELETE CASCADE, position INTEGER NOT NULL,
        complete INTEGER NOT NULL, content TEXT NOT NULL, PRIMARY KEY (rater, position)) WITHOUT ROWID""",
    f"PRAGMA user_version = {VERSION}",
)
# The journal stays a rollback journal, with the file's permissions: a write-ahead log would keep deleted text.
_SETTINGS = ("foreign_keys = ON", "secure_delete = ON", "synchronous = EXTRA", "temp_store = MEMORY")
_CAUSES = {
    sqlite3.SQLITE_FULL: "The disk that holds the studies is full.",
    sqlite3.SQLITE_IOERR: "The disk that holds the studies is full or failing.",
    sqlite3.SQLITE_BUSY: "Another program is holding the studies' file.",
    sqlite3.SQLITE_CORRUPT: "The studies' file is damaged.",
    sqlite3.SQLITE_NOTADB: "The studies' file is damaged.",
}
_one_at_a_time = threading.Lock()  # SQLite's own waiting sleeps and retries, which starves some of many raters


class StorageError(UserError):
    """The data folder could not be read or written."""


def data_folder() -> Path:
    chosen = os.environ.get("SECOND_OPINION_DATA")
    # The chosen folder may hold other things, so it is a folder inside it that is made private.
    return (Path(chosen).expanduser() if chosen else user_data_path("second-opinion", appauthor=False)) / "studies"


def encoded(content: Any) -> str:
    return json.dumps(asdict(content), ensure_ascii=False).encode(errors="replace").decode()


def decoded(kind: type[T], content: str) -> T:
    return validate(kind, json.loads(content), "The stored study")


def exists() -> bool:
    return (data_folder() / FILE).exists()


@contextmanager
def transaction(compact: bool = False) -> Iterator[sqlite3.Connection]:
    """`compact` then rewrites the file, which leaves nothing of deleted rows in its pages."""
    try:
        path = data_folder() / FILE
        with _one_at_a_time, closing(sqlite3.connect(private_file(path), 30, isolation_level=None)) as database:
            for setting in _SETTINGS:
                database.execute(f"PRAGMA {setting}")
            database.execute("BEGIN IMMEDIATE")
            _prepare(database)
            yield database
            database.commit()
            if compact:
                with suppress(sqlite3.OperationalError):  # no room for it; secure_delete has zeroed the rows
                    database.execute("VACUUM")
    except (sqlite3.Error, OSError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        raise StorageError(_CAUSES.get(code, "The studies' folder is full or cannot be written.")) from None


def _prepare(database: sqlite3.Connection) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise StorageError("The studies were saved by a later release of Second Opinion. Update this one.")
    if not version:
        for statement in SCHEMA:
            database.execute(statement)
