"""Flan-T5 (Chung et al. 2022) with an adapter for titles and one for patients' questions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Self

from summarizers import progress
from summarizers.methods.analysis import Analysis
from summarizers.methods.extractive.bertsum import BERTSUM
from summarizers.methods.generation.compose import compose
from summarizers.methods.generation.miscopied_words import has_miscopied_word
from summarizers.methods.generation.writer import Candidate, Passage, can_end
from summarizers.methods.method import Method
from summarizers.methods.summary import Request, Summary, Task

if TYPE_CHECKING:
    from summarizers.methods.t5.beams import TunedT5

BEAMS = 4
_FOR_QUESTIONS = (
    "T5 is a network that was taught to follow instructions, and then tuned to put a patient's message as one "
    "question. Misspelt medical names are corrected first, and it writes several drafts, a token (a word or part of "
    "one) at a time. The winner need not be the likeliest: a draft also gains by keeping the message's medical "
    "concepts, and must pass the fact check."
)


class TitleWriter:
    passage_words = 400
    reads_a_word = 1.0
    writes_prose = False

    def __init__(self, model: "TunedT5") -> None:
        self._model = model
        self._written: dict[str, list[Candidate]] = {}  # repair asks again for the runners-up

    def write(self, request: Request, passages: Sequence[Passage]) -> list[list[Candidate]]:
        return [candidates[:1] for candidates in self.rewrite(request, passages)]

    def rewrite(self, request: Request, passages: Sequence[Passage]) -> list[list[Candidate]]:
        texts = [" ".join(request.document.sentences[i].quoted for i in passage.sentences) for passage in passages]
        for done, text in enumerate(texts):
            progress.report("T5 is writing", done / len(texts))
            if text not in self._written:
                candidates = self._model.candidates(self._model.prompter.prompt("title", text), BEAMS)
                self._written[text] = [
                    c for c in candidates if can_end(c.text) and not has_miscopied_word(c.text, text)
                ]
        return [self._written[text] for text in texts]

    def fits(self, sentences: Sequence[str]) -> bool:
        return self._model.prompter.prompt("title", " ".join(sentences)).fits


class T5Method(Method):
    def for_task(self, task: Task) -> Self:
        if task == "question":
            return replace(self, explanation=_FOR_QUESTIONS, models=(), weights=("t5-question",))
        return self

    def load_models(self) -> int:
        from summarizers.knowledge.misspellings import english
        from summarizers.methods.t5.beams import tuned

        english()
        return tuned(self.weights[0]).network.weight_bytes + (BERTSUM.load() if "bertsum" in self.weights else 0)

    def summarize(self, request: Request, analysis: Analysis) -> Summary:
        from summarizers.methods.t5 import beams, questions

        model = beams.tuned(self.weights[0])
        if request.task == "question":
            return questions.ask(request, analysis, model)
        return compose(request, analysis, TitleWriter(model))


T5 = T5Method(
    name="t5",
    title="T5",
    blurb="Tuned to write titles and questions.",
    explanation="T5 is a network that was taught to follow instructions, and then tuned on the titles of medical "
    "papers. It follows several drafts at once, a token (a word or part of one) at a time, and is free to use words "
    "that the source lacks. Confidence is not truth: it can be sure of a wrong word.",
    family="abstractive",
    priority="heavy",
    tasks=("title", "question"),
    default=True,
    models=BERTSUM.models,
    weights=("t5-title", *BERTSUM.weights),
    strategy_tasks=("title",),
)
