"""A sequence-to-sequence model as a `Writer`: passages are cut to its input and decoded greedily."""

import re
from collections.abc import Sequence
from statistics import fmean

from summarizers.methods.generation.passages import halves
from summarizers.methods.generation.pieces import by_sentence, spell_out
from summarizers.methods.generation.prompt_lookup import LONGEST_OUTPUT, Decoder, Decoding, decode_all
from summarizers.methods.generation.unknown_chars import Spelling, StandIns
from summarizers.methods.generation.writer import Candidate, Passage, can_end, closed
from summarizers.methods.summary import Request
from summarizers.text.document import count_words
from summarizers.text.sentences import split_sentences

_LOST_STOP = re.compile(r"\S{0,12}[)\]”\"](?= +[A-Z]\w*| *$)")


class GreedyWriter:
    # Given longer passages, models trained on news keep their openings and drop the findings.
    passage_words = 50
    reads_a_word = 1.25
    writes_prose = False
    longest_output = LONGEST_OUTPUT
    prompt_lookup = True

    def __init__(self, model: Decoder, title: str, prefix: str = "") -> None:
        self.model, self._title, self._prefix = model, title, prefix
        self._stand_ins = StandIns(model.tokenizer)

    def write(self, request: Request, passages: Sequence[Passage]) -> list[list[Candidate]]:
        sources = [
            [
                (source, self._decoding(sentences, source, passage.words))
                for sentences in self._windows(
                    [closed(request.document.sentences[i].quoted) for i in passage.sentences]
                )
                for source in [self._stand_ins.spell(" ".join(sentences))]
            ]
            for passage in passages
        ]
        decode_all(self.model, [part for parts in sources for _, part in parts], f"{self._title} is writing")
        return [[c for source, part in parts for c in self._candidates(request, part, source)] for parts in sources]

    def rewrite(self, request: Request, passages: Sequence[Passage]) -> list[list[Candidate]]:
        return self.write(request, passages)

    def fits(self, sentences: Sequence[str]) -> bool:
        text, most = " ".join(map(closed, sentences)), self.model.longest_input
        return count_words(text) <= most and len(self._tokens(self._stand_ins.spell(text))) <= most

    def _tokens(self, source: Spelling) -> list[int]:
        return self.model.tokenizer.encode(self._prefix + source.text).ids

    def _windows(self, sentences: list[str]) -> list[list[str]]:
        """Halve a passage until its pieces fit the model, so that nothing is cut off."""
        if self.fits(sentences):
            return [sentences]
        if len(sentences) == 1:
            sentences = halves(sentences[0])
        return self._windows(sentences[: len(sentences) // 2]) + self._windows(sentences[len(sentences) // 2 :])

    def _decoding(self, sentences: list[str], source: Spelling, words: int) -> Decoding:
        def enough(tokens: list[int]) -> bool:
            return count_words(" ".join(filter(_is_whole, self._sentences(tokens, source)[:-1]))) >= words

        start = len(self.model.tokenizer.encode(self._prefix.rstrip())) - 1  # less the end token
        tokens, openers = self._tokens(source), self._openers(sentences)
        return Decoding(tokens, openers, enough, start, self.longest_output, self.prompt_lookup)

    def _openers(self, sentences: list[str]) -> list[int]:
        return []

    def _candidates(self, request: Request, part: Decoding, source: Spelling) -> list[Candidate]:
        sentences = self._sentences(part.tokens, source)
        sentences = self._finished(request, sentences) if part.ended else list(filter(_is_whole, sentences[:-1]))
        pieces = by_sentence(spell_out(self.model.tokenizer, part.tokens, part.log_probabilities), sentences)
        return [
            Candidate(text, fmean(part.log_probabilities), own) for text, own in zip(sentences, pieces, strict=True)
        ]

    def _finished(self, request: Request, sentences: list[str]) -> list[str]:
        """The usable sentences of a text that the model ended by itself."""
        return list(filter(_is_whole, sentences))

    def _sentences(self, tokens: list[int], source: Spelling) -> list[str]:
        def restore_stop(match: re.Match[str]) -> str:
            """News highlights, which most summarizers learned from, have no full stop after a bracket or quotation."""
            following = match.string[match.end() :].split()[:1]
            runs_on = following and f"{match[0]} {following[0].rstrip('.,')}" in source.text
            return match[0] if runs_on or match[0][-2:-1] == "." else f"{match[0]}."

        text = source.restore(_LOST_STOP.sub(restore_stop, self._text(tokens)))
        return [text[start:end] for start, end in split_sentences(text)]

    def _text(self, tokens: list[int]) -> str:
        return " ".join(self.model.tokenizer.decode(tokens).split())


def _is_whole(sentence: str) -> bool:
    return closed(sentence) == sentence and can_end(sentence)
