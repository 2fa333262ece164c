"""The tuned BART as a `Writer` of prose."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

from summarizers.methods.analysis import Analysis
from summarizers.methods.bart.lines import Line, LineDecoding
from summarizers.methods.bart.prompts import READS_A_WORD, Wording, prompt
from summarizers.methods.generation import prose
from summarizers.methods.generation.miscopied_words import has_miscopied_word
from summarizers.methods.generation.passages import halves, key_sentences_due
from summarizers.methods.generation.pieces import by_sentence, spell_out
from summarizers.methods.generation.prompt_lookup import Decoder, decode_all
from summarizers.methods.generation.writer import Candidate, Passage, can_end
from summarizers.methods.summary import Request
from summarizers.methods.tracing import stems

PASSAGE_WORDS = 380
GLOSS_ROOM = 1.15  # a prompt is this much longer than its sentences


class ProseWriter:
    passage_words = PASSAGE_WORDS
    writes_prose = True

    def __init__(self, model: Decoder, request: Request, analysis: Analysis) -> None:
        self.model, self.reads_a_word = model, READS_A_WORD[request.document.genre]
        self._defined = analysis.finder().abbreviations
        self._stressed = key_sentences_due(request, analysis)

    def write(self, request: Request, passages: Sequence[Passage]) -> list[list[Candidate]]:
        return self._candidates(request, passages, ["own"], request.one_line)

    def rewrite(self, request: Request, passages: Sequence[Passage]) -> list[list[Candidate]]:
        return self._candidates(request, passages, ["own", "close"], one_line=True)

    def fits(self, sentences: Sequence[str]) -> bool:
        text, most = " ".join(sentences), self.model.longest_input
        return len(text.split()) <= most and GLOSS_ROOM * len(self.model.tokenizer.encode(text)) <= most

    def _candidates(
        self, request: Request, passages: Sequence[Passage], wordings: list[Wording], one_line: bool
    ) -> list[list[Candidate]]:
        tokenizer, room = self.model.tokenizer, self.model.longest_input // 2
        decodings = [
            [
                LineDecoding(tokenizer, tokens, words, wording, partial(_is_sound, request, text), one_line, room)
                for text, tokens, words in self._prompts(request, passage)
                for wording in wordings
            ]
            for passage in passages
        ]
        decode_all(self.model, [part for parts in decodings for part in parts], "BART is writing")
        return [[self._candidate(line) for part in parts for line in part.lines] for parts in decodings]

    def _prompts(self, request: Request, passage: Passage) -> Iterator[tuple[str, list[int], int]]:
        """A passage is halved until its pieces fit the model, so that nothing is cut off."""
        text = prompt(request, passage, self._defined, self._stressed)
        tokens = self.model.tokenizer.encode(text).ids
        if len(tokens) <= self.model.longest_input:
            yield text, tokens, 0 if request.one_line else passage.words
            return
        sentences = [request.document.sentences[index] for index in passage.sentences]
        if len(sentences) == 1:
            sentences = [replace(sentences[0], text=half) for half in halves(sentences[0].text)]
            request = replace(request, document=replace(request.document, sentences=tuple(sentences)))
            passage = replace(passage, sentences=(0, 1))
        for piece in passage.halved():
            yield from self._prompts(request, piece)

    def _candidate(self, line: Line) -> Candidate:
        (pieces,) = by_sentence(spell_out(self.model.tokenizer, line.tokens, line.log_probabilities), [line.text])
        return Candidate(line.text, fmean(line.log_probabilities), pieces)


def _is_sound(request: Request, source: str, sentence: str, earlier: list[str]) -> bool:
    if prose.stutters(sentence, source) or has_miscopied_word(sentence, source) or "{" in sentence:
        return False
    if request.one_line:
        return can_end(sentence)
    has_new_name = (named := prose.names(sentence)) and not named <= stems(source)
    return not (
        has_new_name or prose.is_fragment(sentence) or prose.dangles(sentence) or prose.repeats(sentence, earlier)
    )
