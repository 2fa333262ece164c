"""What the shared long-document and repair steps need from a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from summarizers.methods.summary import Piece, Request
from summarizers.text.wordlists import CONNECTIVES


@dataclass(frozen=True)
class Passage:
    sentences: tuple[int, ...]  # indexes into the document, in its order
    words: int  # the writer may stop at the first sentence end past this many


@dataclass(frozen=True)
class Candidate:
    text: str  # one whole sentence
    log_likelihood: float  # the mean over its tokens
    pieces: tuple[Piece, ...] = ()


class Writer(Protocol):
    passage_words: int  # how much to read at once after selection; 0 for a sentence at a time
    reads_a_word: float  # source words needed for each word written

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
