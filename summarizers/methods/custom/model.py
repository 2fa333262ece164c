"""A user's sequence-to-sequence model, under the same budget, checks and repair as ours."""

import re

from summarizers.errors import ModelError
from summarizers.methods.custom.definitions import OwnModel
from summarizers.methods.extractive import bertsum
from summarizers.methods.generation.compose import compose
from summarizers.methods.generation.greedy import GreedyWriter
from summarizers.methods.generation.writer import can_end, closed
from summarizers.methods.summary import Request, Summary
from summarizers.models.seq2seq import seq2seq

LEAST_ROOM = 30  # tokens
_LINE_BREAK, _LOOSE_STOP = re.compile(r" ?<n> ?"), re.compile(r" (?=[.,?!](?: |$))")


class OwnWriter(GreedyWriter):
    def __init__(self, own: OwnModel) -> None:
        model = seq2seq(own.source, own.input_tokens)
        super().__init__(model, own.title, model.prefix if own.prefix is None else own.prefix)
        self.longest_output, self.drafted = model.longest_output, model.prompt_lookup
        self.weight_bytes = model.weight_bytes
        self.passage_words = own.passage_words or self.passage_words
        if len(model.tokenizer.encode(self._prefix)) + LEAST_ROOM > model.longest_input:
            raise ModelError(f"{own.name}: An input of {model.longest_input} tokens leaves no room for the text.")

    def _text(self, tokens: list[int]) -> str:
        """Training on news leaves a space before each full stop, and PEGASUS writes a line break as <n>."""
        return _LOOSE_STOP.sub("", _LINE_BREAK.sub(" ", super()._text(tokens)))

    def _finished(self, request: Request, sentences: list[str]) -> list[str]:
        """A title has no full stop, so a sentence without one is whole if the model ended it."""
        return [s if request.one_line else closed(s) for s in sentences if can_end(s)]


def load(own: OwnModel) -> int:
    return OwnWriter(own).weight_bytes + bertsum.load()


def summarize(request: Request, own: OwnModel) -> Summary:
    return compose(request, OwnWriter(own))
