"""One summary's dealings with a chat model: what fits its context, what it was asked, and what it said."""

from collections.abc import Sequence
from dataclasses import dataclass

from summarizers import progress
from summarizers.errors import ModelError
from summarizers.methods.chat import prompts
from summarizers.methods.chat.backend import Session, TooLong
from summarizers.methods.chat.reply import Reply, summary_and_remarks, without_reasoning
from summarizers.methods.generation.authors import Purpose
from summarizers.methods.given import as_statements
from summarizers.methods.summary import Statement

REASONING_TOKENS = 8192
_reasoners: set[str] = set()  # the models that have been seen to reason, which then get the room for it at once


@dataclass(frozen=True)
class Exchange:
    purpose: Purpose
    prompt: str
    reply: Reply
    remarks: tuple[str, ...]  # what it said around the summary


@dataclass(frozen=True)
class Transcript:
    """A chat summary's `internals`."""

    model: str
    prompt: str  # with its places for the text and the length
    destination: str | None
    exchanges: tuple[Exchange, ...]


class ChatAuthor:
    reads_a_word = 4.0

    def __init__(self, session: Session, title: str, prompt: str, temperature: float, max_tokens: int | None) -> None:
        self._session, self._title, self._prompt = session, title, prompt
        self._temperature, self._max_tokens = temperature, max_tokens
        self._for_reasoning = 0  # tokens of the context that are kept free
        self._replies: dict[tuple[str, int], Reply] = {}
        self.exchanges: list[Exchange] = []

    def fits(self, lines: Sequence[str], words: int) -> bool:
        reply = 2 * words + 64 + self._for_reasoning
        return self._room(self._filled(lines, words, "summary")) >= min(reply, self._max_tokens or reply)

    def write(self, lines: Sequence[str], words: int, purpose: Purpose) -> Sequence[Statement]:
        prompt = self._filled(lines, words, purpose)
        reply = self._reply(prompt, words)
        if not reply.text and purpose != "repair":
            spent = "used up its tokens on reasoning. Give it more context or max_tokens" if reply.cut_off else ""
            raise ModelError(f"{self._title} {spent if spent and reply.reasoning else 'gave an empty reply'}.")
        summary, remarks = summary_and_remarks(reply.text)
        self.exchanges.append(Exchange(purpose, prompt, reply, tuple(remarks)))
        return as_statements(summary, f"The reply of {self._title}")

    def notes(self) -> list[str]:
        cut = {each.purpose for each in self.exchanges if each.reply.cut_off}
        shown = [each for each in self.exchanges if each.purpose == "summary"]
        remarks = dict.fromkeys(remark for each in shown for remark in each.remarks)
        said = {
            "The reply was cut off at its limit of tokens, so it is unfinished.": "summary" in cut,
            "A part's summary was cut off at its limit of tokens.": "stage" in cut,
            "Its reasoning is not shown or scored.": any(each.reply.reasoning for each in shown),
            f"Set aside, as not part of the summary: {' '.join(f'“{remark}”' for remark in remarks)}": remarks,
        }
        return [note for note, holds in said.items() if holds]

    def _filled(self, lines: Sequence[str], words: int, purpose: Purpose) -> str:
        """A stage before the last is plainly summarized: a title of titles would lose too much."""
        prompt = prompts.text_of("summary", "summary") if purpose == "stage" else self._prompt
        return prompts.filled(prompt, "\n".join(lines), words)

    def _room(self, prompt: str) -> int:
        return self._session.context - self._session.tokens(prompt)

    def _reply(self, prompt: str, words: int) -> Reply:
        """The limit leaves a model about three times the budget, and ends one that goes round in circles."""
        room, model = max(self._room(prompt), 1), self._session.model

        def limit() -> int:
            return min(room, self._max_tokens or 4 * words + 128 + (REASONING_TOKENS if model in _reasoners else 0))

        most = limit()
        if (prompt, most) not in self._replies:
            progress.report(f"{self._title} is writing")
            self._replies[prompt, most] = without_reasoning(self._session.ask(prompt, most, self._temperature))
        reply = self._replies[prompt, most]
        if reply.reasoning:
            _reasoners.add(model)
        if reply.reasoning and reply.cut_off:
            if limit() > most:
                return self._reply(prompt, words)
            if most == room and not self._for_reasoning:
                self._for_reasoning = min(self._session.context // 2, REASONING_TOKENS)
                raise TooLong
        return reply
