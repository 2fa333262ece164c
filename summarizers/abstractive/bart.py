"""BART (Lewis et al. 2020), as tuned on CNN/DailyMail, decoded greedily with copy drafts."""

from summarizers.abstractive.compose import compose
from summarizers.abstractive.greedy import GreedyWriter
from summarizers.extractive import bertsum
from summarizers.models.bart import bart
from summarizers.summary import Request, Summary


class BartWriter(GreedyWriter):
    def _openers(self, sentences: list[str]) -> list[int]:
        """Left free, greedy BART may open in mid-sentence or with a stray full stop."""
        return sorted({self._model.tokenizer.encode(sentence[:40]).ids[1] for sentence in sentences})


def load() -> int:
    return bertsum.load() + bart().weight_bytes


def summarize(request: Request) -> Summary:
    return compose(request, BartWriter(bart(), "BART"))
