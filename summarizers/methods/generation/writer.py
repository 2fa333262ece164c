"""What the shared long-document and repair steps need from a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from summarizers.methods.summary import Piece, Request
from summarizers.text.wordlists import CONNECTIVES

Place = Literal["whole", "start", "middle", "end"]


@dataclass(frozen=True)
class Passage:
    sentences: tuple[int, ...]  # indexes into the document, in its order
    words: int  # the writer may stop at the first sentence end past this many
    place: Place = "whole"  # in the summary, of what is written from it

    def halved(self) -> tuple["Passage", "Passage"]:
        middle, words = len(self.sentences) // 2, self.words // 2
        first: Place = "start" if self.place in ("whole", "start") else "middle"
        last: Place = "end" if self.place in ("whole", "end") else "middle"
        return Passage(self.sentences[:middle], words, first), Passage(
            self.sentences[middle:], self.words - words, last
        )


@dataclass(frozen=True)
class Candidate:
    text: str  # one whole sentence
    log_likelihood: float  # the mean over its tokens
    pieces: tuple[Piece, ...] = ()


class Writer(Protocol):
    passage_words: int  # how much to read at once after selection; 0 for a sentence at a time
    reads_a_word: float  # source words needed for each word written
    writes_prose: bool  # its sentences need no heading before them, and it meets a length by itself

    def write(self, request: Request, passages: Sequence[Passage]) -> list[list[Candidate]]:
        """For each passage, the sentences of its summary."""

    def rewrite(self, request: Request, passages: Sequence[Passage]) -> list[list[Candidate]]:
        """For each passage, other single sentences to choose among."""

    def fits(self, sentences: Sequence[str]) -> bool:
        """Whether the model can read all of these at once."""


def closed(sentence: str) -> str:
    return sentence if sentence.rstrip("\"”’')").endswith((".", "?", "!")) else f"{sentence.rstrip(';,:')}."


def can_end(text: str) -> bool:
    """False if a sentence that stopped here would be cut off: a bracket is open, or it ends in "of" or "<"."""
    words = text.rstrip(" .").split()
    if not words or (words[-1] in CONNECTIVES and words[-1] != "not") or words[-1][-1] in ",;:=<>≤≥±(/":
        return False
    return text.count("(") <= text.count(")") and text.count("[") <= text.count("]")
