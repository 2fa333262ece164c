"""The `pg` method: titles from a whole passage, summaries by rewriting the best sentences one at a time."""

import os
from collections.abc import Sequence
from pathlib import Path

from summarizers import progress
from summarizers.abstractive.compose import compose
from summarizers.abstractive.pointer.network import PointerGenerator
from summarizers.abstractive.pointer.search import Rules, search
from summarizers.abstractive.pointer.spelling import spell
from summarizers.abstractive.pointer.words import Source
from summarizers.abstractive.writer import Draft, Passage
from summarizers.errors import ModelError
from summarizers.models.device import device
from summarizers.models.embeddings import word_pieces
from summarizers.models.once import once
from summarizers.summary import Request, Summary
from summarizers.text.budget import window
from summarizers.text.wordlists import FUNCTION_WORDS

SHIPPED_WEIGHTS = Path(__file__).parents[2] / "weights" / "pg.safetensors"
BEAMS, PASSAGES_A_BATCH = 4, 32
SHORTEST_TITLE, LONGEST_TITLE = 11, 30
SHORTEST_SENTENCE, LEAST_KEPT = 10, 0.6


class PointerWriter:
    passage_words = 0
    reads_a_word = 1.25

    def __init__(self, network: PointerGenerator) -> None:
        self._network = network
        self._common_words = FUNCTION_WORDS.union(network.vocabulary)

    def write(self, request: Request, passages: Sequence[Passage]) -> list[list[Draft]]:
        return [drafts[:1] for drafts in self._candidates(request, passages, BEAMS)]

    def rewrite(self, request: Request, passages: Sequence[Passage]) -> list[list[Draft]]:
        return self._candidates(request, passages, 2 * BEAMS)

    def _candidates(self, request: Request, passages: Sequence[Passage], beams: int) -> list[list[Draft]]:
        drafts = []
        for start in range(0, len(passages), PASSAGES_A_BATCH):
            progress.report("The pointer-generator is writing", start / len(passages))
            sources = [
                Source.of([request.document.sentences[index].text for index in passage.sentences], request.task)
                for passage in passages[start : start + PASSAGES_A_BATCH]
            ]
            found = search(self._network, sources, [_rules(source, request) for source in sources], beams)
            for source, hypotheses in zip(sources, found, strict=True):
                drafts.append([Draft(spell(h, source, self._common_words), h.log_likelihood) for h in hypotheses])
        return drafts


def _rules(source: Source, request: Request) -> Rules:
    length = len(source.keys)
    if request.task == "title":
        low, high = window(request.words)
        return Rules(source, min(SHORTEST_TITLE, low, length // 3), min(LONGEST_TITLE, high), title=True)
    return Rules(source, min(length, max(SHORTEST_SENTENCE, round(LEAST_KEPT * length))), length + 3, title=False)


def weights_path() -> Path:
    return Path(os.environ.get("SECOND_OPINION_PG_WEIGHTS") or SHIPPED_WEIGHTS)


@once
def trained() -> PointerGenerator:
    try:
        return PointerGenerator.load(weights_path()).to(device())
    except Exception as error:
        raise ModelError(f"{weights_path()} does not hold weights from `second-opinion train`.") from error


def load() -> int:
    return word_pieces()[1].nbytes + sum(weight.nbytes for weight in trained().parameters())


def summarize(request: Request) -> Summary:
    return compose(request, PointerWriter(trained()))
