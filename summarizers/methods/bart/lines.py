"""Decodes a sentence a line. Each opens with a cue of ours, and a faulty one is taken back and begun otherwise."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tokenizers import Tokenizer

from summarizers.methods.bart.prompts import Wording, cue
from summarizers.methods.generation.prompt_lookup import Decoding
from summarizers.text.document import count_words

if TYPE_CHECKING:
    from torch import Tensor

ATTEMPTS = 3  # at one line
LONGEST_LINE = 160  # tokens
TOKENS_A_WORD = 3  # at most, in a whole summary
SHORTEST_LINE, NEAR_ENOUGH = 6, 0.08  # with fewer words left, or less than this share of them, it stops


@dataclass(frozen=True)
class Line:
    text: str
    tokens: list[int]
    log_probabilities: list[float]


def cue_tokens(tokenizer: Tokenizer, words_left: int, wording: Wording) -> list[int]:
    return [token for part in cue(words_left, wording) for token in plain_tokens(tokenizer, part)]


def plain_tokens(tokenizer: Tokenizer, text: str) -> list[int]:
    return tokenizer.encode(text, add_special_tokens=False).ids


class LineDecoding(Decoding):
    """`is_sound` judges a line by its text and the lines before it. With `one_line`, the first sound line is all."""

    def __init__(
        self,
        tokenizer: Tokenizer,
        source: Sequence[int],
        words: int,
        wording: Wording,
        is_sound: Callable[[str, list[str]], bool],
        one_line: bool,
        room: int,
    ) -> None:
        super().__init__(source, longest=min(room, LONGEST_LINE + TOKENS_A_WORD * words))
        self._tokenizer, self._words, self._wording = tokenizer, words, wording
        self._is_sound, self._one_line = is_sound, one_line
        (self._line_break,) = plain_tokens(tokenizer, "\n")
        self.lines: list[Line] = []
        self._begin_line()

    def choose(self, logits: "Tensor", likeliest: int) -> int:
        if len(self.tokens) > self._line_start or likeliest not in self._failed_openers:
            return likeliest
        logits = logits.clone()
        logits[self._failed_openers] = -math.inf
        return int(logits.argmax())

    def accept(self, token: int, log_probability: float) -> bool:
        if token == self._line_break:
            self._end_line(is_last=False)
        elif self.loops(token) or len(self.tokens) - self._line_start >= LONGEST_LINE:
            self._take_back(token)
        else:
            self.append(token, log_probability)
            return True
        return False

    def end(self) -> None:
        self._end_line(is_last=True)

    def _continuation(self) -> list[int]:
        return super()._continuation() if len(self.tokens) > self._line_start else []

    @property
    def _words_left(self) -> int:
        return self._words - sum(count_words(line.text) for line in self.lines)

    def _begin_line(self) -> None:
        for token in cue_tokens(self._tokenizer, self._words_left, self._wording):
            self.append(token, 0.0)
        self._line_start = len(self.tokens)
        self._failed_openers: list[int] = []

    def _end_line(self, is_last: bool) -> None:
        tokens = self.tokens[self._line_start :]
        text = " ".join(self._tokenizer.decode(tokens).split())
        if not text or not self._is_sound(text, [line.text for line in self.lines]):
            self._take_back(self._line_break)
            return
        self.lines.append(Line(text, tokens, self.log_probabilities[self._line_start :]))
        self.ended = is_last or self._one_line or self._words_left < max(SHORTEST_LINE, NEAR_ENOUGH * self._words)
        if not self.ended:
            self.append(self._line_break, 0.0)
            self._begin_line()

    def _take_back(self, refused: int) -> None:
        self._failed_openers.append([*self.tokens, refused][self._line_start])
        self.ended = len(self._failed_openers) >= ATTEMPTS
        self.rewind(self._line_start)
