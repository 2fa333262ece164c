"""The rating form. The browser sends each answer at once, and repeats it until the server says that it is kept."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

import streamlit as st

from summarizers.errors import UserError
from summarizers.study.queue import Page
from summarizers.validation import validate

_HERE = Path(__file__)
_component = st.components.v2.component(
    "rating",
    css=_HERE.with_suffix(".css").read_text("utf-8"),
    js=_HERE.with_name("layout.js").read_text("utf-8") + _HERE.with_suffix(".js").read_text("utf-8"),
)


@dataclass(frozen=True)
class Message:
    id: str
    position: int
    changes: dict[str, int | str | None]
    then: int  # the position to show next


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


def show(sitting: Sitting, key: str, stored: bool) -> None:
    _component(
        data={
            "key": key,
            "stored": stored,
            "page": asdict(sitting.page),
            "replyTo": sitting.reply_to,
            "problem": sitting.problem,
        },
        key=key,
        on_message_change=lambda: sitting.receive(st.session_state[key].get("message")),
    )
