"""BART (Lewis et al. 2020), as tuned on CNN/DailyMail, decoded greedily with copy drafts."""

from summarizers.methods.extractive import bertsum
from summarizers.methods.generation.compose import compose
from summarizers.methods.generation.greedy import GreedyWriter
from summarizers.methods.summary import Request, Summary
from summarizers.models.bart import bart


class BartWriter(GreedyWriter):
    def _openers(self, sentences: list[str]) -> list[int]:
        """Left free, greedy BART may open in mid-sentence or with a stray full stop."""
        return sorted({self._model.tokenizer.encode(sentence[:40]).ids[1] for sentence in sentences})


def load() -> int:
    return bertsum.load() + bart().weight_bytes


def summarize(request: Request) -> Summary:
    return compose(request, BartWriter(bart(), "BART"))
