"""ROUGE-1, 2, L and Lsum (Lin 2004), equal to rouge-score 0.1.2 with stemming.

Longest common subsequences are bit-parallel (Crochemore et al. 2001): one integer holds a whole column of the
usual table, with bit i clear where the subsequence grows at the reference's token i.
"""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

VARIANTS = ("rouge1", "rouge2", "rougeL", "rougeLsum")
Match = tuple[int, int]  # the place of a token, or of a pair's first, in the summary and in the reference
_TOKEN = re.compile(r"[a-z0-9]+")
_LONGEST_UNSTEMMED = 3


@cache
def _porter() -> Callable[[str], str]:
    # NLTK takes a second to import, which a run without a reference should not pay.
    from nltk.stem.porter import PorterStemmer

    return PorterStemmer().stem


class Stemmer(dict[str, str]):
    """Maps a word to its stem, working each out once. It holds the user's words, so keep one per document."""

    def __missing__(self, word: str) -> str:
        stem = self[word] = _porter()(word) if len(word) > _LONGEST_UNSTEMMED else word
        return stem


def tokens(text: str, stemmer: Stemmer | None = None) -> list[str]:
    """Split as rouge-score does: ASCII letters and digits only, in lower case, Porter-stemmed."""
    stems = Stemmer() if stemmer is None else stemmer
    return [stems[word] for word in _TOKEN.findall(text.lower())]


def token_spans(text: str) -> list[tuple[int, int]]:
    """Where each of `tokens` stands in the text."""
    origins = [place for place, character in enumerate(text) for _ in character.lower()]  # "İ" becomes two
    return [(origins[word.start()], origins[word.end() - 1] + 1) for word in _TOKEN.finditer(text.lower())]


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

    def matches(self, summary: str) -> dict[str, list[Match]]:
        """Each hit that `score` counts. Of a repeated word, those on the longest subsequence count first."""
        sentences = self._tokenize(summary)
        ours, theirs = list(chain.from_iterable(sentences)), self._whole.tokens
        longest = sorted(self._whole.alignment(ours))
        our_starts = list(accumulate(map(len, sentences), initial=0))
        their_starts = accumulate((len(sentence.tokens) for sentence in self._sentences), initial=0)
        aligned = [
            (our_start + here, their_start + there)
            for their_start, target in zip(their_starts, self._sentences, strict=False)
            for our_start, sentence in zip(our_starts, sentences, strict=False)
            for here, there in target.alignment(sentence)
        ]
        on_a_subsequence = [(there, theirs[there]) for _, there in aligned]
        pairs = [match for match, following in pairwise(longest) if following == (match[0] + 1, match[1] + 1)]
        return {
            "rouge1": _paired(ours, enumerate(theirs), longest),
            "rouge2": _paired(pairwise(ours), enumerate(pairwise(theirs)), pairs),
            "rougeL": longest,
            "rougeLsum": _paired(ours, on_a_subsequence, aligned),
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
        return [self.tokens[place] for place in {place for other in others for _, place in self.alignment(other)}]

    def alignment(self, other: list[str]) -> Iterator[Match]:
        """The longest common subsequence, from its end."""
        column = self._all_places
        steps = []
        for token in other:
            matches = self._places.get(token, 0)
            if growth := column & matches:
                column = ((column + growth) | (column - growth)) & self._all_places
            steps.append((matches, column))

        # Ties break as in rouge-score: climb each column to the first match or growth, then move left.
        remaining = self._all_places
        while steps:
            matches, column = steps.pop()
            stops = (matches | ~column) & remaining
            if not stops:
                break
            stop = 1 << (stops.bit_length() - 1)
            if stop & matches:
                yield len(steps), stops.bit_length() - 1
                remaining = stop - 1
            else:
                remaining = 2 * stop - 1


def _paired(ours: Iterable[Hashable], offered: Iterable[tuple[int, Hashable]], preferred: list[Match]) -> list[Match]:
    """Pairs equal grams, each at most once, which is ROUGE's clipping."""
    theirs = dict(offered)
    found: dict[int, int] = {}
    for here, there in preferred:
        if here not in found and there in theirs:
            found[here] = there
            del theirs[there]
    free: dict[Hashable, deque[int]] = defaultdict(deque)
    for there, gram in sorted(theirs.items()):
        free[gram].append(there)
    for here, gram in enumerate(ours):
        if here not in found and free[gram]:
            found[here] = free[gram].popleft()
    return sorted(found.items())


def _score(hits: int, summary_length: int, reference_length: int) -> Score:
    if not hits:
        return Score(0.0, 0.0, 0.0)
    precision, recall = hits / summary_length, hits / reference_length
    return Score(precision, recall, 2 * precision * recall / (precision + recall))
