"""Terms and their concepts in SQLite, so that a vocabulary of any size opens at once and stays out of memory."""

import sqlite3
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from summarizers.knowledge.spelling import term_key

Kind = Literal["disease", "drug", "other"]


@dataclass(frozen=True)
class Concept:
    id: str
    name: str
    kind: Kind


class Entry(NamedTuple):
    """A concept with its terms. Where concepts share a term, it goes to the one it names, or else to the first."""

    concept: Concept
    synonyms: Iterable[str]


class Match(NamedTuple):
    concept: Concept | None
    capitals: bool  # the vocabulary writes the term as an acronym, so it counts only in capitals
    continues: bool  # a longer term starts with these words


def write_index(database: sqlite3.Connection, entries: Iterable[Entry]) -> int:
    """Fill an empty database and return the number of concepts."""
    database.executescript(
        """PRAGMA journal_mode = OFF;
        CREATE TABLE concepts (number INTEGER PRIMARY KEY, id, name, kind);
        CREATE TABLE terms (key TEXT PRIMARY KEY, concept, capitals, preferred) WITHOUT ROWID;"""
    )
    count = 0
    for count, (concept, synonyms) in enumerate(entries, 1):
        database.execute("INSERT INTO concepts VALUES (?, ?, ?, ?)", (count, concept.id, concept.name, concept.kind))
        database.executemany(
            """INSERT INTO terms VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
            SET concept = excluded.concept, capitals = excluded.capitals, preferred = 1
            WHERE excluded.preferred > preferred""",
            [
                (term_key(term), count, term.isupper() and len(term) < 6, term == concept.name)
                for term in (concept.name, *synonyms)
            ],
        )
    database.commit()
    return count


class Vocabulary:
    def __init__(self, name: str, database: sqlite3.Connection) -> None:
        self.name = name
        self._database = database
        self._lock = threading.Lock()

    def match(self, key: str) -> Match:
        """What the vocabulary knows about a `term_key`."""
        with self._lock:
            rows = self._database.execute(
                """SELECT key, capitals, id, name, kind FROM terms JOIN concepts ON concept = number
                WHERE key >= ? AND key < ? ORDER BY key LIMIT 2""",
                (key, key + "!"),  # "!" follows the space that joins words
            ).fetchall()
        if rows and rows[0][0] == key:
            return Match(Concept(*rows[0][2:]), bool(rows[0][1]), len(rows) > 1)
        return Match(None, False, bool(rows))

    def lookup(self, term: str) -> Concept | None:
        return self.match(term_key(term)).concept
