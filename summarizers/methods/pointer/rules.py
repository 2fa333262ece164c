"""What a pointer-generator may write."""

import re
from collections import Counter
from itertools import pairwise

from summarizers.methods.generation.writer import can_end
from summarizers.methods.pointer.words import SourceWords
from summarizers.text.wordlists import FUNCTION_WORDS, word_set

# Words that claim nothing, and so may be written although the passage lacks them. Any other must be in it.
NEUTRAL = word_set(
    "a an the of in on for with and to from by at as is are was were has have had been be that we this it its their "
    "among between during , . : ; study effect effects role use patient patients evaluation analysis"
)
ONE_PATIENT = re.compile(r"\bcase\b|year[- ]old|\bwe (?:report|present|describe) (?:an?|on)\b", re.IGNORECASE)


class Rules:
    """What may come next in one passage's output. No word or pair is used more than the source uses it: no loops."""

    def __init__(self, source: SourceWords, shortest: int, longest: int, title: bool) -> None:
        self.shortest, self.longest, self._title = shortest, longest, title
        self.extra_words = NEUTRAL | {"case", "report"} if ONE_PATIENT.search(source.text) else NEUTRAL
        if not title and source.keys[-1] not in ".?!":  # a list entry is no sentence, and must not be made into one
            self.extra_words, self.shortest = word_set("."), len(source.keys)
        self._words, self._pairs = Counter(source.keys), Counter(pairwise(source.keys))

    def may_end(self, keys: tuple[str, ...]) -> bool:
        closed = self._title or keys[-1:] in ((".",), ("?",), ("!",))
        return len(keys) >= self.shortest and closed and can_end(" ".join(keys))

    def may_add(self, keys: tuple[str, ...], key: str) -> bool:
        if len(keys) >= self.longest or (not keys and not (key[-1].isalnum() and (self._title or key in self._words))):
            return False
        if key in (")", "]") and keys.count(key) >= keys.count("(" if key == ")" else "["):
            return False
        if key not in keys:
            return True
        meaningful = key not in FUNCTION_WORDS and key[-1].isalnum()
        if meaningful and keys.count(key) >= (1 if self._title else self._words[key]):
            return False
        pair = (keys[-1], key)
        most = max(key != keys[-1], 0 if self._title else self._pairs[pair])
        return list(pairwise(keys)).count(pair) < most
