"""ROUGE-1, 2, L and Lsum (Lin 2004), equal to rouge-score 0.1.2 with stemming.

Longest common subsequences are bit-parallel (Crochemore et al. 2001): one integer holds a whole column of the
usual table, with bit i clear where the subsequence grows at the reference's token i.
"""

from collections import Counter
from itertools import chain, pairwise
from typing import NamedTuple

from summarizers.metrics.tokens import Stemmer, tokens

__all__ = ["VARIANTS", "Reference", "Score", "Stemmer", "tokens"]

VARIANTS = ("rouge1", "rouge2", "rougeL", "rougeLsum")


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float


class Reference:
    """A reference summary, prepared once to score many summaries. All texts come one sentence a line."""

    def __init__(self, text: str, stemmer: Stemmer | None = None) -> None:
        self._stemmer = Stemmer() if stemmer is None else stemmer
        sentences = self._tokenize(text)
        self._sentences = [_Sequence(sentence) for sentence in sentences]
        self._whole = _Sequence(list(chain.from_iterable(sentences)))
        self._unigrams = Counter(self._whole.tokens)
        self._bigrams = Counter(pairwise(self._whole.tokens))

    def score(self, summary: str) -> dict[str, Score]:
        sentences = self._tokenize(summary)
        whole = list(chain.from_iterable(sentences))
        unigrams, bigrams = Counter(whole), Counter(pairwise(whole))
        lengths = len(whole), len(self._whole.tokens)
        aligned = Counter(token for sentence in self._sentences for token in sentence.union_lcs(sentences))
        return {
            "rouge1": _score((unigrams & self._unigrams).total(), *lengths),
            "rouge2": _score((bigrams & self._bigrams).total(), bigrams.total(), self._bigrams.total()),
            "rougeL": _score(self._whole.lcs_length(whole), *lengths),
            # A summary token earns credit once, however many reference sentences align with it.
            "rougeLsum": _score((aligned & unigrams).total(), *lengths),
        }

    def _tokenize(self, text: str) -> list[list[str]]:
        return [sentence for line in text.split("\n") if (sentence := tokens(line, self._stemmer))]


class _Sequence:
    """Reference tokens, with a bit mask of the places where each occurs."""

    def __init__(self, sequence: list[str]) -> None:
        self.tokens = sequence
        self._all_places = (1 << len(sequence)) - 1
        self._places: dict[str, int] = {}
        for place, token in enumerate(sequence):
            self._places[token] = self._places.get(token, 0) | 1 << place

    def lcs_length(self, other: list[str]) -> int:
        column = self._all_places
        for token in other:
            if growth := column & self._places.get(token, 0):
                column = ((column + growth) | (column - growth)) & self._all_places
        return len(self.tokens) - column.bit_count()

    def union_lcs(self, others: list[list[str]]) -> list[str]:
        """The tokens that lie on the longest common subsequence with any of `others`."""
        union = 0
        for other in others:
            union |= self._lcs_places(other)
        return [token for place, token in enumerate(self.tokens) if union >> place & 1]

    def _lcs_places(self, other: list[str]) -> int:
        column = self._all_places
        steps = []
        for token in other:
            matches = self._places.get(token, 0)
            if growth := column & matches:
                column = ((column + growth) | (column - growth)) & self._all_places
            steps.append((matches, column))

        # Ties break as in rouge-score: climb each column to the first match or growth, then move left.
        found, remaining = 0, self._all_places
        for matches, column in reversed(steps):
            stops = (matches | ~column) & remaining
            if not stops:
                break
            stop = 1 << (stops.bit_length() - 1)
            found |= stop & matches
            remaining = stop - 1 if stop & matches else 2 * stop - 1
        return found


def _score(hits: int, summary_length: int, reference_length: int) -> Score:
    if not hits:
        return Score(0.0, 0.0, 0.0)
    precision, recall = hits / summary_length, hits / reference_length
    return Score(precision, recall, 2 * precision * recall / (precision + recall))
