"""BART (Lewis et al. 2020), as tuned on CNN/DailyMail, decoded greedily with copy drafts."""

import re
from collections.abc import Sequence
from statistics import fmean

from summarizers import progress
from summarizers.abstractive.compose import compose
from summarizers.abstractive.drafting import Decoding, decode
from summarizers.abstractive.pieces import by_sentence, spell_out
from summarizers.abstractive.writer import Draft, Passage, can_end
from summarizers.extractive import bertsum
from summarizers.models.bart import Bart, bart
from summarizers.summary import Request, Summary
from summarizers.text.document import count_words
from summarizers.text.sentences import split_sentences

TOKENS_A_BATCH, PARTS_A_BATCH = 2048, 8
_LOST_STOP = re.compile(r"\S{0,12}[)\]”\"](?= +[A-Z]\w*| *$)")


class BartWriter:
    # Given longer passages, BART keeps their openings and drops the findings.
    passage_words = 50
    reads_a_word = 1.25

    def __init__(self, model: Bart) -> None:
        self._model = model

    def write(self, request: Request, passages: Sequence[Passage]) -> list[list[Draft]]:
        drafts: list[list[Draft]] = [[] for _ in passages]
        queue = [
            (drafts[number], text, self._decoding(sentences, text, passage.words))
            for number, passage in enumerate(passages)
            for sentences in self._windows([_closed(request.document.sentences[i].quoted) for i in passage.sentences])
            for text in [" ".join(sentences)]
        ]
        done = 0
        while done < len(queue):
            progress.report("BART is writing", done / len(queue))
            batch = queue[done : done + PARTS_A_BATCH]
            while len(batch) > 1 and sum(len(part.source) for _, _, part in batch) > TOKENS_A_BATCH:
                batch.pop()
            decode(self._model, [part for _, _, part in batch])
            for found, text, part in batch:
                found += self._drafts(part, text)
            done += len(batch)
        return drafts

    def rewrite(self, request: Request, passages: Sequence[Passage]) -> list[list[Draft]]:
        return self.write(request, passages)

    def _windows(self, sentences: list[str]) -> list[list[str]]:
        """Halve a passage until its pieces fit the model, so that nothing is cut off."""
        if len(self._model.tokenizer.encode(" ".join(sentences))) <= self._model.longest_input:
            return [sentences]
        if len(sentences) == 1:
            text = sentences[0]
            middle = max(text.rfind(" ", 0, len(text) // 2), len(text) // 4)
            sentences = [text[:middle], text[middle:]]
        return self._windows(sentences[: len(sentences) // 2]) + self._windows(sentences[len(sentences) // 2 :])

    def _decoding(self, sentences: list[str], text: str, words: int) -> Decoding:
        tokenizer = self._model.tokenizer

        def enough(tokens: list[int]) -> bool:
            return count_words(" ".join(_whole(self._sentences(tokens, text), ended=False))) >= words

        # Left free, greedy BART may open in mid-sentence or with a stray full stop.
        openers = [tokenizer.encode(sentence[:40]).ids[1] for sentence in sentences]
        return Decoding(tokenizer.encode(text).ids, sorted(set(openers)), enough)

    def _drafts(self, part: Decoding, source: str) -> list[Draft]:
        sentences = self._sentences(part.tokens, source)
        pieces = by_sentence(spell_out(self._model.tokenizer, part.tokens, part.log_probabilities), sentences)
        whole = _whole(sentences, part.ended)
        likelihood = fmean(part.log_probabilities or [0])
        return [Draft(s, likelihood, spelled) for s, spelled in zip(sentences, pieces, strict=True) if s in whole]

    def _sentences(self, tokens: list[int], source: str) -> list[str]:
        def restore_stop(match: re.Match[str]) -> str:
            """News highlights, which BART learned from, have no full stop after a bracket or quotation mark."""
            following = match.string[match.end() :].split()[:1]
            runs_on = following and f"{match[0]} {following[0].rstrip('.,')}" in source
            return match[0] if runs_on or match[0][-2:-1] == "." else f"{match[0]}."

        text = _LOST_STOP.sub(restore_stop, " ".join(self._model.tokenizer.decode(tokens).split()))
        return [text[start:end] for start, end in split_sentences(text)]


def _whole(sentences: list[str], ended: bool) -> list[str]:
    return [s for s in (sentences if ended else sentences[:-1]) if _closed(s) == s and can_end(s)]


def _closed(sentence: str) -> str:
    return sentence if sentence.rstrip("\"”’')").endswith((".", "?", "!")) else f"{sentence.rstrip(';,:')}."


def load() -> int:
    return bertsum.load() + bart().weight_bytes


def summarize(request: Request) -> Summary:
    return compose(request, BartWriter(bart()))
