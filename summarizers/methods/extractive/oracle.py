"""The greedy oracle (Nallapati et al. 2017): it sees the reference, so it is a ceiling for extractive methods."""

from collections import Counter
from itertools import pairwise

from summarizers.errors import InputError
from summarizers.methods.analysis import Analysis
from summarizers.methods.extractive.selection import best_first, extract
from summarizers.methods.method import Method
from summarizers.methods.summary import TASKS, Request, Summary
from summarizers.metrics.rouge import Stemmer, tokens

Grams = Counter[str | tuple[str, str]]


def _grams(words: list[str]) -> Grams:
    return Counter([*words, *pairwise(words)])


def rank(request: Request) -> list[int]:
    """Adds, one at a time, the sentence that most raises the F1 of words and word pairs shared with the reference."""
    if not request.reference:
        raise InputError("The oracle needs a reference summary.")
    sentences, stemmer = request.document.sentences, Stemmer()
    missing = _grams(tokens(request.reference, stemmer))
    grams = [_grams(tokens(sentence.quoted, stemmer)) for sentence in sentences]
    sizes = [found.total() for found in grams]
    offers = {index: found & missing for index, found in enumerate(grams)}
    hits, size, words = 0, missing.total() + 1, 0
    ranking: list[int] = []
    while True:
        left = list(offers)
        gains = [(offers[index] & missing).total() for index in left]
        # The budget must be filled, so a sentence that adds nothing never beats one that adds something.
        merit = [gain and (hits + gain) / (size + sizes[index]) for index, gain in zip(left, gains, strict=True)]
        rest = [left[place] for place in best_first(merit)]
        gain = offers.pop(rest[0]) & missing
        if words >= request.words or not offers or not gain:
            return ranking + rest
        ranking.append(rest[0])
        missing -= gain
        hits, size, words = hits + gain.total(), size + sizes[rest[0]], words + sentences[rest[0]].words


class Oracle(Method):
    def summarize(self, request: Request, analysis: Analysis) -> Summary:
        return extract(request, rank(request))


ORACLE = Oracle(
    name="oracle",
    title="Oracle",
    blurb="Sees the reference: a ceiling.",
    explanation="The oracle cheats: it reads the reference, and keeps adding the sentence that most raises the overlap "
    "with it. It shows about how high any choice of whole sentences could score, and its choices are what the learned "
    "extractors are trained on.",
    family="extractive",
    priority="plain",
    tasks=TASKS,
)
