"""The stemmed tokens that ROUGE counts."""

import re
from collections.abc import Callable
from functools import cache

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
