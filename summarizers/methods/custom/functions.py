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
from summarizers.methods.generation.compose import compose
from summarizers.methods.generation.writer import Candidate, Passage, closed
from summarizers.methods.method import Method
from summarizers.methods.summary import TASKS, Request, Summary
from summarizers.text.sentences import split_sentences

LINE_WORDS = 20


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
    """It is its own `Writer`, without a limit to its input."""

    usual_strategy = "whole"
    passage_words, reads_a_word = 200, 2.0

    def load_models(self) -> int:
        return BERTSUM.load()

    def summarize(self, request: Request, analysis: Analysis) -> Summary:
        return compose(request, analysis, self)

    def write(self, request: Request, passages: Sequence[Passage]) -> list[list[Candidate]]:
        candidates = []
        for number, passage in enumerate(passages):
            progress.report(f"{self.title} is writing", number / len(passages))
            text = " ".join(closed(request.document.sentences[index].quoted) for index in passage.sentences)
            words = min(LINE_WORDS, request.words) if request.one_line else max(passage.words, LINE_WORDS)
            written = self.function(text, words)
            if not isinstance(written, str):
                raise ModelError(f"The function of {self.name} must return a string.")
            lines = [" ".join(line.split()) for line in written.splitlines()]
            candidates.append([Candidate(line[a:b], 0.0) for line in lines for a, b in split_sentences(line)])
        return candidates

    rewrite = write

    def fits(self, sentences: Sequence[str]) -> bool:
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
    explanation="This method is given passages of the source and writes a summary of each. Its sentences are tied to "
    "the source's, and taken until the length is filled.",
    family="abstractive",
    priority="heavy",
    models=BERTSUM.models,
    weights=BERTSUM.weights,
    strategy_tasks=TASKS,
)
