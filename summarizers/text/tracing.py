"""Which sentences of the source a written sentence came from."""

from collections.abc import Iterable
from itertools import pairwise

from summarizers.text.document import Document
from summarizers.text.terms import content_words, plain_words

LEAST_FURTHER_SHARE = 0.2


def _terms(text: str) -> set[object]:
    return {*content_words(text), *pairwise(plain_words(text))}


def trace(text: str, document: Document, among: Iterable[int]) -> tuple[int, ...]:
    """The sentence that explains most of the text, then any that explains a good part of the rest."""
    unexplained = _terms(text)
    least = max(2, LEAST_FURTHER_SHARE * len(unexplained))
    offers = {index: _terms(document.sentences[index].quoted) for index in among}
    sources: list[int] = []
    while offers:
        best = max(offers, key=lambda index: (len(offers[index] & unexplained), -len(offers[index])))
        explained = offers.pop(best) & unexplained
        if len(explained) < (least if sources else 1):
            break
        sources.append(best)
        unexplained -= explained
    return tuple(sources)
