"""The tuned T5 as a `Writer` of titles."""

from collections.abc import Sequence

from summarizers import progress
from summarizers.methods.generation.miscopied_words import has_miscopied_word
from summarizers.methods.generation.writer import Candidate, Passage, can_end
from summarizers.methods.summary import Request
from summarizers.methods.t5.beams import TunedT5
from summarizers.methods.t5.prompts import LONGEST_INPUT

BEAMS = 4


class TitleWriter:
    passage_words = 400
    reads_a_word = 1.0

    def __init__(self, model: TunedT5) -> None:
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
        return len(self._model.prompter.prompt("title", " ".join(sentences)).tokens) <= LONGEST_INPUT
