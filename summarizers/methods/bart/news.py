"""BART (Lewis et al. 2020), as tuned on CNN/DailyMail, decoded greedily with prompt lookup."""

from typing import Any

from summarizers.methods.analysis import Analysis
from summarizers.methods.extractive.bertsum import BERTSUM
from summarizers.methods.generation.compose import compose
from summarizers.methods.generation.greedy import GreedyWriter
from summarizers.methods.method import Method
from summarizers.methods.summary import Request, Summary
from summarizers.models.hub import BART_CNN


class BartWriter(GreedyWriter):
    def __init__(self) -> None:
        from summarizers.models.bart import bart

        super().__init__(bart(), "News BART")

    def _openers(self, sentences: list[str]) -> list[int]:
        """Left free, greedy BART may open in mid-sentence or with a stray full stop."""
        return sorted({self.model.tokenizer.encode(sentence[:40]).ids[1] for sentence in sentences})


class BartMethod(Method):
    def load_models(self) -> int:
        return BERTSUM.load() + BartWriter().model.weight_bytes

    def summarize(self, request: Request, analysis: Analysis) -> Summary:
        return compose(request, analysis, BartWriter())

    def signature(self) -> dict[str, Any]:
        from summarizers.models.linear import uses_int8

        return {"int8": uses_int8()}


BART_NEWS = BartMethod(
    name="bart-news",
    title="News BART",
    blurb="BART as trained on news. It mostly trims.",
    explanation="This is BART as tuned on news, which reads a short passage and then writes a token (a word or "
    "part of one) at a time, taking the likeliest. It is usually sure while it copies, and unsure where it chooses "
    "what to say next. Confidence is not truth: it can be sure of a wrong word.",
    family="abstractive",
    priority="heavy",
    models=(BART_CNN, *BERTSUM.models),
    weights=BERTSUM.weights,
    strategy_tasks=("summary", "title"),
)
