"""From documents and their references to the passage-target pairs that a pointer-generator learns from."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from summarizers.methods.summary import Request
from summarizers.text.labels import LABEL
from summarizers.text.parse import parse
from summarizers.text.terms import plain_words

# A sentence that its passage does not hold would teach the model to invent.
LEAST_WORDS_SHARED, LEAST_BIGRAMS_SHARED = 0.75, 0.45
LONGEST_PASSAGE, LONGEST_TARGET = 400, 55


@dataclass(frozen=True)
class TextPair:
    passage: list[str]
    target: str


def pairs_of(request: Request) -> Iterator[TextPair]:
    sentences, reference = [sentence.text for sentence in request.document.sentences], request.reference or ""
    if request.task == "summary":
        yield from _aligned(sentences, reference)
    elif 0 < len(reference.split()) <= LONGEST_TARGET:
        while len(sentences) > 1 and sum(len(sentence.split()) for sentence in sentences) > LONGEST_PASSAGE:
            del sentences[len(sentences) // 2]  # titles draw on the opening and the close
        yield TextPair(sentences, reference.strip().rstrip("."))


def _aligned(sentences: list[str], reference: str) -> Iterator[TextPair]:
    """Each sentence of the reference with the source sentence that shares the most bigrams with it."""
    words = [plain_words(sentence) for sentence in sentences]
    bigrams = [set(pairwise(sentence)) for sentence in words]
    for sentence in parse(reference).sentences:
        label = LABEL.match(sentence.text)
        target = sentence.text[label.end() :].strip() if label else sentence.text
        wanted = plain_words(target)
        if not 6 <= len(wanted) <= LONGEST_TARGET:
            continue
        wanted_bigrams = set(pairwise(wanted))
        shared = [len(wanted_bigrams & found) for found in bigrams]
        best = shared.index(max(shared))
        words_shared = (Counter(wanted) & Counter(words[best])).total() / len(wanted)
        if words_shared >= LEAST_WORDS_SHARED and shared[best] >= LEAST_BIGRAMS_SHARED * len(wanted_bigrams):
            yield TextPair([sentences[best]], target)
