"""Which sentences of the source a written sentence came from."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from summarizers.facts.lexicon import stem
from summarizers.knowledge import find_shorthand
from summarizers.text.document import Document
from summarizers.text.terms import content_words, plain_words

MOST_SOURCES = 5
TELLING_WORD = 6  # letters in a stem


def stems(text: str) -> set[str]:
    return set(map(stem, content_words(text)))


class Tracer:
    """It reads shorthand, so "hemoglobin" is traced to "Hgb"."""

    def __init__(self, document: Document) -> None:
        self._terms = cache(lambda index: _terms(document.sentences[index].quoted))

    def stems_in(self, index: int) -> set[str]:
        return self._terms(index)[0]

    def __call__(self, text: str, among: Iterable[int]) -> tuple[int, ...]:
        """The sentence that explains most of the text, then each that adds two words, a number or a rare word."""
        words, pairs = stems(text), set(pairwise(plain_words(text)))
        offers = {index: self._terms(index) for index in among}
        spread = Counter(word for own, _ in offers.values() for word in own & words)

        def shared(index: int) -> tuple[int, int]:
            own, own_pairs = offers[index]
            return len(own & words) + len(own_pairs & pairs), -len(own)

        def adds_enough(index: int) -> bool:
            new = offers[index][0] & words
            return len(new) > 1 or any(w[0].isdigit() or (spread[w] == 1 and len(w) >= TELLING_WORD) for w in new)

        sources: list[int] = []
        useful = [index for index in offers if shared(index)[0]]
        while useful and len(sources) < MOST_SOURCES:
            sources.append(best := max(useful, key=shared))
            words, pairs = words - offers[best][0], pairs - offers[best][1]
            useful = list(filter(adds_enough, useful))
        return tuple(sources)


def _terms(text: str) -> tuple[set[str], set[tuple[str, str]]]:
    senses = " ".join(sense for short in find_shorthand(text) for sense in short.senses)
    return stems(f"{text} {senses}"), set(pairwise(plain_words(text)))
