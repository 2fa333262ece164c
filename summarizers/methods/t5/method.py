"""Flan-T5 (Chung et al. 2022) with an adapter for titles and one for patients' questions."""

from collections.abc import Sequence

from summarizers import progress
from summarizers.knowledge.misspellings import english
from summarizers.methods.extractive import bertsum
from summarizers.methods.generation.compose import compose
from summarizers.methods.generation.miscopied_words import garbled
from summarizers.methods.generation.writer import Draft, Passage, can_end
from summarizers.methods.summary import Request, Summary
from summarizers.methods.t5.asking import ask
from summarizers.methods.t5.beams import TunedT5, tuned
from summarizers.methods.t5.prompts import LONGEST_INPUT

BEAMS = 4


class TitleWriter:
    passage_words = 400
    reads_a_word = 1.0

    def __init__(self, model: TunedT5) -> None:
        self._model = model
        self._written: dict[str, list[Draft]] = {}  # repair asks again for the runners-up

    def write(self, request: Request, passages: Sequence[Passage]) -> list[list[Draft]]:
        return [drafts[:1] for drafts in self.rewrite(request, passages)]

    def rewrite(self, request: Request, passages: Sequence[Passage]) -> list[list[Draft]]:
        texts = [" ".join(request.document.sentences[i].quoted for i in passage.sentences) for passage in passages]
        for done, text in enumerate(texts):
            progress.report("T5 is writing", done / len(texts))
            if text not in self._written:
                drafts = self._model.drafts(self._model.prompter.prompt("title", text), BEAMS)
                self._written[text] = [d for d in drafts if can_end(d.text) and not garbled(d.text, text)]
        return [self._written[text] for text in texts]

    def fits(self, sentences: Sequence[str]) -> bool:
        return len(self._model.prompter.prompt("title", " ".join(sentences)).tokens) <= LONGEST_INPUT


def load(weights: str) -> int:
    english()
    if weights == "t5-title":
        bertsum.load()
    return tuned(weights).network.weight_bytes


def summarize(request: Request, weights: str) -> Summary:
    model = tuned(weights)
    return ask(request, model) if request.task == "question" else compose(request, TitleWriter(model))
