"""Measures that need no reference: a summary against its source, itself or another summary.

Shares run from 0 to 1, and are 0 for a summary too short to have anything to count.
"""

import re
import unicodedata
from collections.abc import Iterator

NGRAM_SIZES = (1, 2, 3)
_COPIED_RUN = 3

# Unlike ROUGE's tokens, these tell 50 μg from 50 g and 0.5 from 5.
_WORD = re.compile(
    r"""(?: (?<![\w.)\]%]) \.(?=\d) )?         # a dose typed without its zero: .5
        [^\W_]
        (?: [^\W_] | [\u0300-\u036f]           # combining accents
          | (?<=\d) [.·] (?=\d)                # decimals
          | (?<=\d) , (?=\d)                   # thousands and decimal commas
        )*""",
    re.VERBOSE,
)

Ngram = tuple[str, ...]


def words(text: str) -> list[str]:
    """The words of a text, in the form in which they are compared."""
    return [_fold(word) for word in _WORD.findall(text)]


class NgramIndex:
    """A source text, prepared once to measure many summaries."""

    def __init__(self, text: str) -> None:
        source_words = words(text)
        self._ngrams = {size: set(_ngrams(source_words, size)) for size in NGRAM_SIZES}

    def novelty(self, summary: str) -> dict[int, float]:
        """For each n-gram size, the share of the summary's n-grams that the source lacks.

        With one sentence a line, the seam between two extracted sentences does not count as new wording.
        """
        shares = {}
        for size, known in self._ngrams.items():
            ngrams = _line_ngrams(summary, size)
            shares[size] = _share(sum(ngram not in known for ngram in ngrams), len(ngrams))
        return shares

    def copied(self, summary: str) -> float:
        """The share of words in runs of three or more from the source, or in shorter lines taken whole."""
        copied = total = 0
        for line in _lines(summary):
            size = min(_COPIED_RUN, len(line))
            starts = [start for start, ngram in enumerate(_ngrams(line, size)) if ngram in self._ngrams[size]]
            copied += len({start + offset for start in starts for offset in range(size)})
            total += len(line)
        return _share(copied, total)

    def novel_spans(self, summary: str) -> list[tuple[int, int]]:
        """The start and end of each word in the summary that the source lacks."""
        return [word.span() for word in _WORD.finditer(summary) if (_fold(word[0]),) not in self._ngrams[1]]


def redundancy(summary: str) -> float:
    """The share of a summary's trigrams that repeat an earlier one."""
    trigrams = _line_ngrams(summary, 3)
    return _share(len(trigrams) - len(set(trigrams)), len(trigrams))


def overlap(first: str, second: str) -> float:
    """The F1 of two summaries' distinct bigrams."""
    left, right = set(_line_ngrams(first, 2)), set(_line_ngrams(second, 2))
    return _share(2 * len(left & right), len(left) + len(right))


def _fold(word: str) -> str:
    # NFC rather than NFKC, which would turn 10⁹ into 109. Case folding already unites the two signs for micro.
    return unicodedata.normalize("NFC", word.casefold())


def _lines(text: str) -> list[list[str]]:
    return [line_words for line in text.split("\n") if (line_words := words(line))]


def _ngrams(sequence: list[str], size: int) -> Iterator[Ngram]:
    return zip(*(sequence[offset:] for offset in range(size)), strict=False)


def _line_ngrams(text: str, size: int) -> list[Ngram]:
    return [ngram for line in _lines(text) for ngram in _ngrams(line, size)]


def _share(part: int, whole: int) -> float:
    return part / whole if whole else 0.0
