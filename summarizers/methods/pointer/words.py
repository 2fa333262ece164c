"""The pointer-generator reads and writes whole words, so it cannot misspell a drug or split a number."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from summarizers.methods.summary import Task

PAD, UNKNOWN, START, END = range(4)
SPECIAL = ("<pad>", "<unknown>", "<start>", "<end>")
TOKEN = re.compile(
    r"(?:(?<![\w)%])[-−.](?=\d))?\w+(?:(?:[-‐–'’./*^·+]|(?<=\d)[,:](?=\d))\w+)*(?:[+%]|-(?=[\s,.)]))?|\S"
)
# How many values each of a word's features takes: shape, count, sentence from the start and the end, task.
FEATURE_SIZES = (6, 8, 8, 6, 2)


def keys_of(text: str) -> list[str]:
    return [token.lower() for token in TOKEN.findall(text)]


def _shape(token: str) -> int:
    if not token[-1].isalnum() and not token[0].isalnum():
        return 0
    if not any(map(str.isalpha, token)):
        return 1
    return 2 if token.islower() else 3 if token.isupper() else 4 if token[1:].islower() else 5


@dataclass(frozen=True)
class SourceWords:
    """A passage as the model sees it, with the offsets by which words are copied out of it."""

    text: str
    spans: list[tuple[int, int]]
    keys: list[str]
    opens_sentence: list[bool]
    features: np.ndarray  # [words, features]

    @classmethod
    def of(cls, sentences: Sequence[str], task: Task) -> "SourceWords":
        spans, places, offset = [], [], 0
        for place, sentence in enumerate(sentences):
            found = [(offset + token.start(), offset + token.end()) for token in TOKEN.finditer(sentence)]
            spans += found
            places += [place] * len(found)
            offset += len(sentence) + 1
        text = " ".join(sentences)
        tokens = [text[start:end] for start, end in spans]
        keys = [token.lower() for token in tokens]
        counts = Counter(keys)
        rows = [
            (_shape(token), counts[key] - 1, place, len(sentences) - 1 - place, task == "title")
            for token, key, place in zip(tokens, keys, places, strict=True)
        ]
        features = np.minimum(np.array(rows), np.array(FEATURE_SIZES) - 1).astype(np.uint8)
        opens = [index == 0 or places[index - 1] != place for index, place in enumerate(places)]
        return cls(text, spans, keys, opens, features)


class Lexicon:
    """Numbers words: the generable ones first, then any other in order of meeting."""

    def __init__(self, generable: Sequence[str]) -> None:
        self.words = list(generable)
        self._numbers = {word: number for number, word in enumerate(generable)}

    def number(self, keys: Sequence[str]) -> np.ndarray:
        for key in keys:
            if key not in self._numbers:
                self._numbers[key] = len(self.words)
                self.words.append(key)
        return np.array([self._numbers[key] for key in keys], dtype=np.int32)
