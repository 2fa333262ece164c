"""What an organiser does with stored studies. Whoever calls this has checked the organiser's key."""

import sqlite3
from typing import NamedTuple

from summarizers.errors import InputError
from summarizers.study.database import decoded, encoded, exists, transaction
from summarizers.study.form import form_in
from summarizers.study.keys import new_key
from summarizers.study.model import Case, Plan, Rater, Study, Turn


class Progress(NamedTuple):
    name: str
    key: str
    done: int
    total: int


def add(study: Study) -> int:
    """Always as a new study, with new links. Returns its number."""
    with transaction() as database:
        number = database.execute("INSERT INTO studies (content) VALUES (?)", [encoded(study.plan)]).lastrowid
        cases = ((number, index, encoded(case)) for index, case in enumerate(study.cases))
        database.executemany("INSERT INTO cases VALUES (?, ?, ?)", cases)
        for rater in study.raters:
            row = database.execute("INSERT INTO raters VALUES (NULL, ?, ?, ?)", (number, rater.name, new_key()))
            turns = (
                (row.lastrowid, position, form_in(study, turn).complete, encoded(turn))
                for position, turn in enumerate(rater.queue)
            )
            database.executemany("INSERT INTO turns VALUES (?, ?, ?, ?)", turns)
    assert number
    return number


def plans() -> dict[int, Plan]:
    """By number, the newest first."""
    if not exists():
        return {}
    with transaction() as database:
        rows = database.execute("SELECT id, content FROM studies ORDER BY id DESC").fetchall()
    return {number: decoded(Plan, content) for number, content in rows}


def progress(number: int) -> list[Progress]:
    query = "SELECT name, key, sum(complete), count(*) FROM raters JOIN turns ON rater = id WHERE study = ? GROUP BY id"
    with transaction() as database:
        _plan(database, number)
        return [Progress(*row) for row in database.execute(f"{query} ORDER BY id", [number])]


def load(number: int) -> Study:
    queue = "SELECT content FROM turns WHERE rater = ? ORDER BY position"
    with transaction() as database:
        plan = _plan(database, number)
        cases = database.execute("SELECT content FROM cases WHERE study = ? ORDER BY number", [number]).fetchall()
        raters = database.execute("SELECT id, name FROM raters WHERE study = ? ORDER BY id", [number]).fetchall()
        queues = {name: database.execute(queue, [rater]).fetchall() for rater, name in raters}
    return Study(
        plan,
        tuple(decoded(Case, case) for (case,) in cases),
        tuple(Rater(name, tuple(decoded(Turn, turn) for (turn,) in turns)) for name, turns in queues.items()),
    )


def delete(number: int) -> None:
    with transaction(compact=True) as database:
        _plan(database, number)
        database.execute("DELETE FROM studies WHERE id = ?", [number])


def _plan(database: sqlite3.Connection, number: int) -> Plan:
    # As text, a number of any size can be looked up.
    if row := database.execute("SELECT content FROM studies WHERE id = ?", [str(number)]).fetchone():
        return decoded(Plan, row[0])
    raise InputError(f"There is no study {number}.")
