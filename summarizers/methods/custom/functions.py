"""A user's Python function as a method: one that scores sentences, or one that writes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from summarizers import progress
from summarizers.errors import ModelError
from summarizers.methods.analysis import Analysis
from summarizers.methods.extractive.bertsum import BERTSUM
from summarizers.methods.extractive.selection import best_first, extract
from summarizers.methods.generation.as_written import as_written
from summarizers.methods.generation.authors import Purpose
from summarizers.methods.generation.writer import closed
from summarizers.methods.given import as_statements
from summarizers.methods.method import Method
from summarizers.methods.summary import TASKS, Request, Statement, Summary


@dataclass(frozen=True, kw_only=True)
class FunctionMethod(Method):
    function: Callable[..., Any] = field(hash=False)
    custom = True

    def signature(self) -> dict[str, Any]:
        name = getattr(self.function, "__qualname__", type(self.function).__name__)
        return {"own": {self.base_name: {"function": name}}}


class ScoringFunction(FunctionMethod):
    def summarize(self, request: Request, analysis: Analysis) -> Summary:
        sentences = [sentence.quoted for sentence in request.document.sentences]
        given = self.function(sentences)
        try:
            scores = [float(score) for score in given]
        except (TypeError, ValueError):
            scores = []
        if len(scores) != len(sentences) or any(map(math.isnan, scores)):
            raise ModelError(f"The function of {self.name} must return one number for each sentence.")
        return extract(request, best_first(scores))


class WritingFunction(FunctionMethod):
    """It is its own `Author`, without a limit to its input."""

    usual_strategy = "whole"
    reads_a_word = 2.0

    def load_models(self) -> int:
        return BERTSUM.load()

    def summarize(self, request: Request, analysis: Analysis) -> Summary:
        summary = as_written(request, analysis, self)
        if not summary.statements:
            raise ModelError(f"The function of {self.name} returned no text.")
        return summary

    def write(self, lines: Sequence[str], words: int, purpose: Purpose) -> Sequence[Statement]:
        progress.report(f"{self.title} is writing")
        written = self.function(" ".join(map(closed, lines)), words)
        if not isinstance(written, str):
            raise ModelError(f"The function of {self.name} must return a string.")
        return [claim for line in as_statements(written, f"The summary of {self.name}") for claim in line.sentences]

    def fits(self, lines: Sequence[str], words: int) -> bool:
        return True


scoring_method = partial(
    ScoringFunction,
    blurb="A function added here, which scores sentences.",
    explanation="This method ranks the source's sentences. The best are taken until the length is filled.",
    family="extractive",
    priority="heavy",
)
writing_method = partial(
    WritingFunction,
    blurb="A function added here, which writes.",
    explanation="This method is a function that is given the source and the length, and writes a summary. Its "
    "sentences are shown as it wrote them, unless one fails the fact check and is repaired.",
    family="abstractive",
    priority="heavy",
    models=BERTSUM.models,
    weights=BERTSUM.weights,
    strategy_tasks=TASKS,
)
