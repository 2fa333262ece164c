"""Pairs from unlabelled text: a passage with its most telling sentence taken out, and that sentence.

This is PEGASUS's objective (Zhang et al. 2020) with one gap. With `factual`, support by the rest of the passage counts
as well as ROUGE, as in FactPEGASUS (Wan and Bansal 2022).
"""

from collections.abc import Iterator

from summarizers.facts.checker import Checker
from summarizers.methods.generation.passages import divide
from summarizers.metrics.rouge import Reference, Stemmer
from summarizers.text.document import Document, count_words
from summarizers.text.parse import parse
from summarizers.training.pairs import LONGEST_TARGET, TextPair

GAP = "[MASK]"
PASSAGE_WORDS, SHORTEST_GAP, MOST_CHECKED = 300, 5, 3


def gap_pairs(document: Document, factual: bool) -> Iterator[TextPair]:
    for passage in divide(document, range(len(document.sentences)), PASSAGE_WORDS, 0):
        sentences = [document.sentences[index].text for index in passage.sentences]
        if (gap := _principal(sentences, factual)) is not None:
            yield TextPair([*sentences[:gap], GAP, *sentences[gap + 1 :]], sentences[gap])


def _principal(sentences: list[str], factual: bool) -> int | None:
    stemmer = Stemmer()
    rests = {
        place: " ".join(sentences[:place] + sentences[place + 1 :])
        for place, sentence in enumerate(sentences)
        if len(sentences) > 1 and SHORTEST_GAP <= count_words(sentence) <= LONGEST_TARGET
    }
    scores = {place: Reference(sentences[place], stemmer).score(rest)["rouge1"].f1 for place, rest in rests.items()}
    if factual:
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:MOST_CHECKED]
        scores = {place: scores[place] + Checker(parse(rests[place])).check(sentences[place]).score for place in best}
    return max(scores, key=scores.__getitem__, default=None)
