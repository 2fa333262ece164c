"""What a chat method needs of a model, wherever that runs."""

from contextlib import AbstractContextManager
from typing import Any, Protocol

from summarizers.methods.chat.reply import Reply


class TooLong(Exception):
    """A prompt did not fit after all. Whoever raises this has lowered the room, so the work can be planned again."""


class Session(Protocol):
    """One summary's calls."""

    model: str  # what answers, as exactly as it is known
    context: int  # the tokens that prompt and reply may take together

    @property
    def doubt(self) -> str:
        """What is not known about the context, for the reader."""

    def tokens(self, prompt: str) -> int: ...

    def ask(self, prompt: str, most_tokens: int, temperature: float) -> Reply: ...


class Backend(Protocol):
    @property
    def destination(self) -> str | None:
        """Where text goes, if it may leave this computer."""

    def load(self) -> int:
        """Gives the bytes of any weights in this process."""

    def signature(self) -> dict[str, Any]: ...

    def session(self) -> AbstractContextManager[Session]: ...
