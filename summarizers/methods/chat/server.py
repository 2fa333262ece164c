"""A model behind a server that speaks the OpenAI chat protocol."""

import math
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NoReturn

from summarizers import progress
from summarizers.errors import InputError, ModelError
from summarizers.methods.chat import address
from summarizers.methods.chat.backend import TooLong
from summarizers.methods.chat.connection import Connection, Refusal, connected
from summarizers.methods.chat.reply import Reply
from summarizers.methods.chat.served import find_served, number
from summarizers.text.document import count_words

ASSUMED_CONTEXT, SMALLEST_USUAL_CONTEXT = 4096, 2048
USUAL_CAPS, PROBE_TOKENS = (256, 512, 1024, 2048), 24
LEAST_COUNT = 128  # no context is smaller, so a lower count is a gateway's placeholder and says nothing
CHARACTERS_A_TOKEN = 50  # far more than any has: a server that passes this ignores its limit
# The server's tokenizer is not at hand. On the samples, SmolLM2, BART and T5 take 0.9 to 1.15 tokens for each of these.
_PIECE, TOKENS_A_PIECE, TEMPLATE_TOKENS = re.compile(r"[A-Za-z]{1,8}|\S|\n"), 1.05, 40
_OVERFLOW = re.compile(r"context[ _](?:length|size|window)|too long|too many tokens|max_model_len", re.I)
_LIMIT = re.compile(r"(?:\"n_ctx\": ?|context (?:length|size|window) (?:is |of )?(?:only )?\(?)(\d{3,8})")
_COUNT = re.compile(r"\"n_prompt_tokens\": ?([1-9]\d{0,8})")


@dataclass(frozen=True)
class Server:
    url: str
    model: str = ""  # or else the only one that it has
    api_key_env: str | None = None  # the key itself is read for each summary, and never kept
    allow_remote: bool = False
    context_tokens: int | None = None
    timeout: float = 300

    def __post_init__(self) -> None:
        if (place := address.remote_place(self.url, self.model)) and not self.allow_remote:
            raise InputError(
                f"Your text would leave this computer, for {place}. Only localhost and loopback addresses "
                f"are used unless you {address.ALLOW}."
            )

    @property
    def destination(self) -> str | None:
        onward = f"{address.place_of(self.url)}, which may pass it on"
        return address.remote_place(self.url, self.model) or onward if self.allow_remote else None

    def load(self) -> int:
        return 0

    def signature(self) -> dict[str, Any]:
        """It asks the server nothing, so a run that began while the server was down can be resumed."""
        return {"url": self.url, "model": self.model or None, "context_tokens": self.context_tokens}

    @contextmanager
    def session(self) -> Iterator["ServerSession"]:
        """A server queues its own work, so waiting for it holds up nobody else's."""
        with progress.without_turn(), connected(self.url, self._key(), self.timeout) as connection:
            yield ServerSession(self, connection)

    def _key(self) -> str:
        key = os.environ.get(self.api_key_env, "").strip() if self.api_key_env else ""
        if self.api_key_env and not re.fullmatch(r"[!-~]+", key):
            raise ModelError("The environment variable that api_key_env names is not set, or holds no key.")
        return key


class ServerSession:
    """Tokens are estimated. Where the server's answer shows the estimate to be wrong, `context` is lowered."""

    def __init__(self, server: Server, connection: Connection) -> None:
        self._connection, served = connection, find_served(connection, server.model, server.allow_remote)
        if address.CLOUD_MODEL.search(served.asked_as) and not server.allow_remote:
            raise connection.failure(f"would pass the text on to {address.CLOUD}. To allow that, {address.ALLOW}")
        self._asked_as, self.model = served.asked_as, served.model
        self._limit = min(filter(None, (served.context, server.context_tokens)), default=None)
        self.context = self._limit or ASSUMED_CONTEXT

    @property
    def doubt(self) -> str:
        if self._limit:
            return ""
        return "The server does not say how much it can read; set context_tokens in the models file."

    def tokens(self, prompt: str) -> int:
        return math.ceil(TOKENS_A_PIECE * len(_PIECE.findall(prompt))) + TEMPLATE_TOKENS

    def ask(self, prompt: str, most_tokens: int, temperature: float) -> Reply:
        try:
            answer = self._answer(prompt, most_tokens, temperature)
        except Refusal as refusal:
            if not _overflowed(refusal):
                raise
            limit, count = (int(found[1]) if (found := p.search(refusal.body)) else None for p in (_LIMIT, _COUNT))
            self._limit = limit or self._limit
            self._too_long(prompt, most_tokens, limit, count)
        reply = answer.reply()
        self._require_all_read(prompt, most_tokens, answer)
        return reply

    def _answer(self, prompt: str, most_tokens: int, temperature: float) -> "_Answer":
        body = {
            "model": self._asked_as,
            "messages": [{"role": "user", "content": prompt}],
            "temperature": temperature,
            "max_tokens": most_tokens,
            "stream": True,
            "stream_options": {"include_usage": True},
        }
        answer = _Answer(self._connection, most_tokens)
        self._connection.stream(f"{self._connection.url}/chat/completions", body, answer.take)
        return answer

    def _require_all_read(self, prompt: str, most_tokens: int, answer: "_Answer") -> None:
        """Ollama and LM Studio drop what does not fit and answer as usual. Only their count of tokens shows it."""
        read, written = answer.count("prompt"), answer.count("completion")
        if read < LEAST_COUNT:
            if not self._limit and self.tokens(prompt) > SMALLEST_USUAL_CONTEXT:  # nothing would show a loss
                self._too_long(prompt, most_tokens, SMALLEST_USUAL_CONTEXT)
            return
        limit = self._limit or math.inf
        if read >= limit - 4 or read < 0.9 * count_words(prompt) or self._is_capped(prompt, read):
            self._too_long(prompt, most_tokens, round(0.9 * read))
        # A reply that passes the limit pushes the prompt's opening out, or else is cut short.
        if read + written > limit or (read + written >= limit - 1 and written < most_tokens and answer.cut_off):
            self._too_long(prompt, most_tokens, self._limit, read)

    def _is_capped(self, prompt: str, read: int) -> bool:
        """A count at a usual limit, or a low one, may be true. It is a cap if a longer prompt gets no higher count."""
        half = (self._limit or 0) / 2  # what some releases of Ollama keep
        at_a_limit = any(abs(read - usual) <= 4 for usual in (half, *USUAL_CAPS))
        low = not self._limit and 1000 < read < self.tokens(prompt) / 1.2
        if not (at_a_limit or low):
            return False
        try:
            return self._answer(prompt + " and" * PROBE_TOKENS, 1, 0).count("prompt") < read + PROBE_TOKENS / 2
        except Refusal as refusal:
            if not _overflowed(refusal):
                raise
            return False  # a server that refuses drops nothing

    def _too_long(self, prompt: str, most_tokens: int, limit: int | None, count: int | None = None) -> NoReturn:
        """`count` is the prompt's true length, where that is known."""
        estimate = self.tokens(prompt)
        needed = estimate + most_tokens
        if limit and count:
            fitting = 0.97 * limit * min(estimate / count, 1)
        else:
            fitting = limit if limit and limit < needed else 0.7 * needed
        self.context = int(min(fitting, 0.97 * needed))
        raise TooLong from None


def _overflowed(refusal: Refusal) -> bool:
    return refusal.status == 413 or (refusal.status != 429 and bool(_OVERFLOW.search(refusal.body)))


@dataclass
class _Answer:
    """A reply as its events come in."""

    connection: Connection
    most_tokens: int
    usage: Any = None
    finish: Any = None
    spoke = done = False
    length: int = 0
    text: list[str] = field(default_factory=list)
    reasoning: list[str] = field(default_factory=list)

    @property
    def cut_off(self) -> bool:
        return self.finish in ("length", "model_length")

    def count(self, part: str) -> int:
        return number(self.usage, f"{part}_tokens") or 0

    def take(self, event: dict[str, Any]) -> bool:
        self.usage, self.done, before = event.get("usage") or self.usage, event.get("done", False), self.length
        match event.get("choices"):
            case [{"delta": dict(message)} as choice, *_] | [{"message": dict(message)} as choice, *_]:
                self.spoke, self.finish = True, choice.get("finish_reason") or self.finish
                self._add(self.text, message.get("content") or message.get("refusal"))
                self._add(self.reasoning, message.get("reasoning_content") or message.get("reasoning"))
            case [{"finish_reason": str(finish)}, *_]:
                self.finish = finish
        return self.length > before

    def _add(self, pieces: list[str], content: Any) -> None:
        parts = content if isinstance(content, list) else [{"text": content}]
        new = "".join(part["text"] for part in parts if isinstance(part, dict) and isinstance(part.get("text"), str))
        pieces.append(new)
        self.length += len(new)
        if self.length > CHARACTERS_A_TOKEN * max(self.most_tokens, 1000):
            raise self.connection.failure("wrote on far past the limit that it was given")

    def reply(self) -> Reply:
        if not self.spoke:
            raise self.connection.failure("does not speak the OpenAI chat protocol at this address")
        if self.finish == "content_filter":
            raise self.connection.failure("withheld the reply, or part of it, with its content filter")
        if not (self.finish or self.done) or self.finish in ("error", "abort"):
            raise self.connection.failure("broke off its answer")
        return Reply("".join(self.text), "".join(self.reasoning), self.cut_off)
