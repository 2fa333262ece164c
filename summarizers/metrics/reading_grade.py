"""The Flesch-Kincaid grade level (Kincaid et al. 1975), by the formula and syllable counts of `readability`."""

import re
from collections import Counter

from summarizers.text.sentences import split_sentences

LOWEST, HIGHEST = -3.4, 60.0  # one-syllable sentences; a cap, so that one garbled summary does not decide a mean
_WORD = re.compile(r"[^\W_]+(?:['’.,][^\W_]+)*")
_LIST_NUMBER = re.compile(r"^\s*\d{1,2}[.)]\s")


class _Unchanging(dict[str, int]):
    def __setitem__(self, word: str, syllables: int) -> None:
        pass


def reading_grade(text: str) -> float | None:
    """The US school grade that can read it. A line's end is also a sentence's, as in a summary."""
    from readability import KincaidGradeLevel, langdata

    if not isinstance(langdata.fallback_cache, _Unchanging):  # it would keep users' words for the life of the process
        langdata.fallback_cache = _Unchanging(langdata.fallback_cache)
    lines = (_LIST_NUMBER.sub("", line) for line in text.splitlines())
    found = (_WORD.findall(line[start:end].lower()) for line in lines for start, end in split_sentences(line))
    if not (sentences := [words for words in found if words]):
        return None
    words = Counter(word for sentence in sentences for word in sentence)
    # The library gives "the", "mg" and numbers no syllable at all.
    syllables = sum(max(langdata.countsyllables_en(word), 1) * times for word, times in words.items())
    return min(KincaidGradeLevel(syllables, words.total(), len(sentences)), HIGHEST)
