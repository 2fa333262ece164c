"""What a pointer-generator may write."""

import re
from collections import Counter
from itertools import pairwise

from summarizers.methods.generation.writer import can_end
from summarizers.methods.pointer.words import SourceWords
from summarizers.methods.summary import Request
from summarizers.text.budget import window
from summarizers.text.wordlists import FUNCTION_WORDS, word_set

SHORTEST_TITLE, LONGEST_TITLE = 11, 30
SHORTEST_SENTENCE, LEAST_KEPT = 10, 0.6
# Words that claim nothing, and so may be written although the passage lacks them. Any other must be in it.
NEUTRAL = word_set(
    "a an the of in on for with and to from by at as is are was were has have had been be that we this it its their "
    "among between during , . : ; study effect effects role use patient patients evaluation analysis"
)
ONE_PATIENT = re.compile(r"\bcase\b|year[- ]old|\bwe (?:report|present|describe) (?:an?|on)\b", re.IGNORECASE)


class Rules:
    """What may come next in one passage's output. No word or pair is used more than the source uses it: no loops."""

    def __init__(self, source: SourceWords, request: Request) -> None:
        self._title, length = request.task == "title", len(source.keys)
        if self._title:
            low, high = window(request.words)
            self.shortest, self.longest = min(SHORTEST_TITLE, low, length // 3), min(LONGEST_TITLE, high)
        else:
            self.shortest, self.longest = min(length, max(SHORTEST_SENTENCE, round(LEAST_KEPT * length))), length + 3
        self.extra_words = NEUTRAL | {"case", "report"} if ONE_PATIENT.search(source.text) else NEUTRAL
        if not self._title and source.keys[-1] not in ".?!":  # a list entry must not be made into a sentence
            self.extra_words, self.shortest = word_set("."), length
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
