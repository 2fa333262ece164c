"""All that a rater's key allows: to read their own queue, and to answer it."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, replace

from summarizers.errors import InputError, UserError
from summarizers.study.database import decoded, encoded, exists, transaction
from summarizers.study.form import Changes, Form
from summarizers.study.keys import matches
from summarizers.study.model import Case, Plan, Turn, now
from summarizers.validation import validate

UNKNOWN_LINK = "This link does not open a study. Check that you copied all of it, or ask the organiser."


@dataclass(frozen=True)
class Page:
    """What the browser gets. The study's name is not in it, because it may name the methods."""

    rater: str
    position: int
    total: int
    done: int
    unfinished: int  # the first position with questions left, or `total`
    form: Form | None  # None after the last document
    conflict: bool = False  # the comment was not taken, because another tab has changed it


@dataclass(frozen=True)
class Message:
    """What the browser sends."""

    id: str
    position: int
    changes: dict[str, int | str | None]
    then: int  # the position to show next
    comment_seen: str  # the stored comment, as far as this tab knows


@dataclass
class Sitting:
    """One visitor's form. `keep` returns only once the answers are safe."""

    page: Page
    keep: Callable[[Message], Page]
    reply_to: str | None = None
    problem: str | None = None

    def receive(self, data: object) -> None:
        try:
            message = validate(Message, data, "The answer")
            self.reply_to = message.id
            self.page, self.problem = self.keep(message), None
        except UserError as error:
            self.problem = str(error)


def resume(key: str) -> Page:
    if not exists():
        raise InputError(UNKNOWN_LINK)
    with transaction() as database:
        return _Queue(database, key).page()


def save(key: str, position: int, changes: Changes, then: int, comment_seen: str | None = None) -> Page:
    """The page at `then`. It is returned only once the changes are on the disk."""
    with transaction() as database:
        queue = _Queue(database, key)
        conflict = comment_seen is not None and queue.would_overwrite(position, changes, comment_seen)
        if changes := {name: value for name, value in changes.items() if name != "comment" or not conflict}:
            queue.answer(position, changes)
        return replace(queue.page(position if conflict else then), conflict=conflict)


class _Queue:
    def __init__(self, database: sqlite3.Connection, key: str) -> None:
        # Every key is compared, in constant time; an index would answer sooner for a key that starts rightly.
        found = [row for *row, own in database.execute("SELECT id, study, name, key FROM raters") if matches(key, own)]
        if not found:
            raise InputError(UNKNOWN_LINK)
        self._database = database
        self._rater, self._study, self._name = found[0]
        self._rubric = decoded(Plan, self._content("studies WHERE id = ?", self._study)).rubric

    def page(self, position: int | None = None) -> Page:
        total, done, unfinished = self._database.execute(
            "SELECT count(*), sum(complete), coalesce(min(CASE WHEN NOT complete THEN position END), count(*))"
            " FROM turns WHERE rater = ?",
            [self._rater],
        ).fetchone()
        position = unfinished if position is None else position
        return Page(self._name, position, total, done, unfinished, None if position == total else self._at(position)[1])

    def would_overwrite(self, position: int, changes: Changes, seen: str) -> bool:
        """A message that is sent again finds its own comment stored."""
        if "comment" not in changes:
            return False
        return self._at(position)[0].answers.get("comment", "") not in (seen, changes["comment"] or "")

    def answer(self, position: int, changes: Changes) -> None:
        turn, form = self._at(position)
        form = form.changed(changes)
        self._database.execute(
            "UPDATE turns SET complete = ?, content = ? WHERE rater = ? AND position = ?",
            (form.complete, encoded(replace(turn, answers=form.answers, saved=now())), self._rater, position),
        )

    def _at(self, position: int) -> tuple[Turn, Form]:
        turn = decoded(Turn, self._content("turns WHERE rater = ? AND position = ?", self._rater, str(position)))
        case = decoded(Case, self._content("cases WHERE study = ? AND number = ?", self._study, turn.case))
        return turn, Form.of(case, turn, self._rubric)

    def _content(self, place: str, *values: int | str) -> str:
        if row := self._database.execute(f"SELECT content FROM {place}", values).fetchone():
            return row[0]
        raise InputError("There is no such document in this queue.")
