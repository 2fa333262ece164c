"""Flan-T5 (Chung et al. 2022) with an adapter for titles and one for patients' questions."""

from dataclasses import replace
from typing import Self

from summarizers.methods.analysis import Analysis
from summarizers.methods.extractive.bertsum import BERTSUM
from summarizers.methods.generation.compose import compose
from summarizers.methods.method import Method
from summarizers.methods.summary import Request, Summary, Task

_FOR_QUESTIONS = (
    "T5 is a network that was taught to follow instructions, and then tuned to put a patient's message as one "
    "question. Misspelt medical names are corrected first, and it writes several drafts, a token (a word or part of "
    "one) at a time. The winner need not be the likeliest: a draft also gains by keeping the message's medical "
    "concepts, and must pass the fact check."
)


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
        from summarizers.methods.t5 import beams, questions, titles

        model = beams.tuned(self.weights[0])
        if request.task == "question":
            return questions.ask(request, analysis, model)
        return compose(request, analysis, titles.TitleWriter(model))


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
