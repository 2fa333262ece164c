"""A user's function from a text to its summary, under the same budget, checks and repair as our models."""

from collections.abc import Sequence

from summarizers import progress
from summarizers.errors import ModelError
from summarizers.methods.custom.definitions import OwnFunction
from summarizers.methods.extractive import bertsum
from summarizers.methods.generation.compose import compose
from summarizers.methods.generation.writer import Draft, Passage, closed
from summarizers.methods.summary import Request, Summary
from summarizers.text.sentences import split_sentences

LINE_WORDS = 20


class FunctionWriter:
    passage_words = 200
    reads_a_word = 2.0

    def __init__(self, own: OwnFunction) -> None:
        self._own = own

    def write(self, request: Request, passages: Sequence[Passage]) -> list[list[Draft]]:
        drafts = []
        for number, passage in enumerate(passages):
            progress.report(f"{self._own.title} is writing", number / len(passages))
            text = " ".join(closed(request.document.sentences[index].quoted) for index in passage.sentences)
            words = min(LINE_WORDS, request.words) if request.one_line else max(passage.words, LINE_WORDS)
            written = self._own.function(text, words)
            if not isinstance(written, str):
                raise ModelError(f"The function of {self._own.name} must return a string.")
            lines = [" ".join(line.split()) for line in written.splitlines()]
            drafts.append([Draft(line[start:end], 0.0) for line in lines for start, end in split_sentences(line)])
        return drafts

    def rewrite(self, request: Request, passages: Sequence[Passage]) -> list[list[Draft]]:
        return self.write(request, passages)

    def fits(self, sentences: Sequence[str]) -> bool:
        return True


def load(own: OwnFunction) -> int:
    return bertsum.load()


def summarize(request: Request, own: OwnFunction) -> Summary:
    return compose(request, FunctionWriter(own))
