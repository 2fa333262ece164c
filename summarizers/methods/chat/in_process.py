"""A Hugging Face chat model in our own process."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from summarizers.errors import ModelError
from summarizers.methods.chat.reply import REASONING_TAG, Reply
from summarizers.models.custom_files import Location, revision

if TYPE_CHECKING:
    from summarizers.models.causal import CausalModel

USUAL_CONTEXT = 8192  # many models claim 128,000, for which a laptop has neither the memory nor the time


@dataclass(frozen=True)
class InProcess:
    source: Location
    context_tokens: int | None = None
    destination = None

    @property
    def name(self) -> str:
        return self.source.name if isinstance(self.source, Path) else self.source

    def load(self) -> int:
        return self._model().weight_bytes

    def signature(self) -> dict[str, Any]:
        from summarizers.models.device import hardware

        source = {"source": self.name, "revision": revision(self.source)}
        return source | {"context_tokens": self.context_tokens} | hardware()

    @contextmanager
    def session(self) -> Iterator["InProcessSession"]:
        yield InProcessSession(self.name, self._model(), self.context_tokens)

    def _model(self) -> "CausalModel":
        from summarizers.models.causal import causal_model

        model = causal_model(self.source)
        if self.context_tokens and model.positions and self.context_tokens > model.positions:
            raise ModelError(f"{self.name} can read {model.positions:,} tokens at most, not {self.context_tokens:,}.")
        return model


class InProcessSession:
    doubt = ""

    def __init__(self, name: str, model: "CausalModel", context_tokens: int | None) -> None:
        self.model, self._model = name, model
        self.context = context_tokens or min(model.positions or USUAL_CONTEXT, USUAL_CONTEXT)

    def tokens(self, prompt: str) -> int:
        return len(self._model.encode(prompt))

    def ask(self, prompt: str, most_tokens: int, temperature: float) -> Reply:
        model, asked = self._model, self._model.encode(prompt)
        written = model.generate(asked, most_tokens, temperature)
        shown = [t for t in written if t not in model.special or REASONING_TAG.fullmatch(model.special[t])]
        # A template may open the reasoning itself, at the very end of the prompt.
        opened = [tag[0] for tag in REASONING_TAG.finditer(model.decode(asked[-4:]))]
        opening = opened[-1] if opened and "/" not in opened[-1] else ""
        return Reply(opening + model.decode(shown), cut_off=written[-1] not in model.ends)
