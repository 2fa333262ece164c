"""A chat model with one prompt, as a method."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from summarizers.errors import ModelError
from summarizers.methods.analysis import Analysis
from summarizers.methods.chat import prompts
from summarizers.methods.chat.author import ChatAuthor, Transcript
from summarizers.methods.chat.backend import Backend, TooLong
from summarizers.methods.extractive.bertsum import BERTSUM
from summarizers.methods.generation.as_written import as_written
from summarizers.methods.method import Method
from summarizers.methods.summary import TASKS, Request, Summary, Task

MOST_PLANS = 8


@dataclass(frozen=True, kw_only=True)
class ChatMethod(Method):
    backend: Backend
    prompt: str | None = None  # None: the task's usual one
    prompt_name: str | None = None  # set in a variant, such as llama:patient
    temperature: float = 0
    max_tokens: int | None = None
    repair: bool = False
    usual_strategy = "whole"
    custom = True

    def prompted(self, name: str) -> Self | None:
        variant = replace(self, name=f"{self.name}:{name}", title=f"{self.title} ({name})", prompt_name=name)
        return variant if prompts.NAME.fullmatch(name) else None

    def columns(self, given: Mapping[str, str]) -> list[str]:
        """One for each of the given prompts, unless its name already has a prompt in it."""
        model, at, strategy = self.name.partition("@")
        return [f"{model}:{name}{at}{strategy}" for name in given if not self.prompt_name] or [self.name]

    def set_up(self, task: Task, given: Mapping[str, str], repair: bool) -> Self:
        name = self.prompt_name
        prompt = (given.get(name) or prompts.text_of(name, task)) if name else self.prompt
        return replace(self, prompt=prompt or prompts.text_of(task, task), repair=repair)

    def load(self) -> int:
        """Not `once`, which would keep every prompt that a visitor has typed."""
        return self.backend.load() + BERTSUM.load()

    def signature(self) -> dict[str, Any]:
        settings = {name: getattr(self, name) for name in ("prompt", "temperature", "max_tokens", "repair")}
        return {"chat": {self.base_name: self.backend.signature() | settings}}

    def summarize(self, request: Request, analysis: Analysis) -> Summary:
        prompt = self.prompt or prompts.text_of(request.task, request.task)
        with self.backend.session() as session:
            author = ChatAuthor(session, self.title, prompt, self.temperature, self.max_tokens)
            summary = self._written(replace(request, repair=self.repair), analysis, author)
        doubt = session.doubt if summary.share_read < 1 and request.strategy != "select" else ""
        transcript = Transcript(session.model, prompt, self.backend.destination, tuple(author.exchanges))
        note = " ".join(filter(None, [*author.notes(), summary.note, doubt]))
        return replace(summary, note=note, internals=transcript)

    def _written(self, request: Request, analysis: Analysis, author: ChatAuthor) -> Summary:
        for _ in range(MOST_PLANS):
            try:
                return as_written(request, analysis, author)
            except TooLong:
                author.exchanges.clear()
        raise ModelError(f"{self.title} did not take in the whole prompt, however short. Check the server's context.")


chat_method = partial(
    ChatMethod,
    blurb="A chat model added here.",
    explanation="A chat model is given a prompt with the text and the length in it, and replies a token (a word or "
    "part of one) at a time. Its words are shown as it wrote them, and doubtful sentences are flagged. Fluency is not "
    "truth: it can add what it knows, or thinks it knows, from elsewhere.",
    family="abstractive",
    priority="slow",
    models=BERTSUM.models,
    weights=BERTSUM.weights,
    strategy_tasks=TASKS,
)
