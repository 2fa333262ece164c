"""A user's Hugging Face model as a method: a sentence encoder that clusters, or a sequence-to-sequence model."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numpy import ndarray

from summarizers.errors import ModelError
from summarizers.methods.analysis import Analysis
from summarizers.methods.extractive.bert_cluster import BERT_CLUSTER, BertCluster
from summarizers.methods.extractive.bertsum import BERTSUM
from summarizers.methods.generation.compose import compose
from summarizers.methods.generation.greedy import GreedyWriter
from summarizers.methods.generation.writer import can_end, closed
from summarizers.methods.method import Method
from summarizers.methods.summary import TASKS, Request, Summary
from summarizers.models.custom_files import Location, revision
from summarizers.models.embeddings import embed

if TYPE_CHECKING:
    from summarizers.models.sentence_encoder import SentenceEncoder

LEAST_ROOM = 30  # tokens
_LINE_BREAK, _LOOSE_STOP = re.compile(r" ?<n> ?"), re.compile(r" (?=[.,?!](?: |$))")


@dataclass(frozen=True, kw_only=True)
class HuggingFaceMethod(Method):
    source: Location
    prefix: str | None = None  # None: the model's own
    input_tokens: int | None = None
    passage_words: int | None = None
    custom = True

    def signature(self) -> dict[str, Any]:
        from summarizers.models.device import hardware

        source = self.source.name if isinstance(self.source, Path) else self.source
        options = {"prefix": self.prefix, "input_tokens": self.input_tokens, "passage_words": self.passage_words}
        return {"own": {self.base_name: {"source": source, "revision": revision(self.source), **options}}} | hardware()


class CustomEncoder(HuggingFaceMethod, BertCluster):
    def encoder(self) -> "SentenceEncoder":
        from summarizers.models.sentence_encoder import sentence_encoder

        return sentence_encoder(self.source, self.prefix)

    def embeddings(self, analysis: Analysis) -> ndarray:
        return embed([sentence.quoted for sentence in analysis.document.sentences], self.encoder().sentence_vectors)


class CustomModel(HuggingFaceMethod):
    usual_strategy = "whole"

    def load_models(self) -> int:
        return CustomWriter(self).model.weight_bytes + BERTSUM.load()

    def summarize(self, request: Request, analysis: Analysis) -> Summary:
        return compose(request, analysis, CustomWriter(self))


class CustomWriter(GreedyWriter):
    def __init__(self, method: CustomModel) -> None:
        from summarizers.models.seq2seq import seq2seq

        model = seq2seq(method.source, method.input_tokens)
        super().__init__(model, method.title, model.prefix if method.prefix is None else method.prefix)
        self.longest_output, self.prompt_lookup = model.longest_output, model.prompt_lookup
        self.passage_words = method.passage_words or self.passage_words
        if len(model.tokenizer.encode(self._prefix)) + LEAST_ROOM > model.longest_input:
            raise ModelError(f"{method.name}: An input of {model.longest_input} tokens leaves no room for the text.")

    def _text(self, tokens: list[int]) -> str:
        """Training on news leaves a space before each full stop, and PEGASUS writes a line break as <n>."""
        return _LOOSE_STOP.sub("", _LINE_BREAK.sub(" ", super()._text(tokens)))

    def _finished(self, request: Request, sentences: list[str]) -> list[str]:
        """A title has no full stop, so a sentence without one is whole if the model ended it."""
        return [s if request.one_line else closed(s) for s in sentences if can_end(s)]


encoder_method = partial(
    CustomEncoder,
    blurb="Like BERT clusters, on an encoder added here.",
    explanation=BERT_CLUSTER.explanation,
    family="extractive",
    priority="light",
)
model_method = partial(
    CustomModel,
    blurb="A sequence-to-sequence model added here.",
    explanation="This model reads a passage and then writes a token (a word or part of one) at a time, each chosen in "
    "the light of the passage and of the tokens before. Confidence is not truth: it can be sure of a wrong word.",
    family="abstractive",
    priority="heavy",
    models=BERTSUM.models,
    weights=BERTSUM.weights,
    strategy_tasks=TASKS,
)
