"""What the check says about a claim."""

from dataclasses import dataclass
from typing import Literal

Span = tuple[int, int]
FlagKind = Literal[
    "number", "unit", "sign", "attribution", "term", "contrast", "negation", "direction", "groups", "significance",
    "hedge", "heading", "entailment", "context", "omission",
]  # fmt: skip


@dataclass(frozen=True)
class Flag:
    kind: FlagKind
    reason: str  # plain text that quotes the source and the claim: escape it before showing it
    span: Span | None = None  # the doubtful words in the claim
    evidence: tuple[int, ...] = ()  # indexes of the document's sentences
    sentence: int | None = None  # for notes: the index of the summary sentence, if it is about one


@dataclass(frozen=True)
class Verdict:
    supported: bool  # no problem was found, which is not proof that there is none
    score: float  # 0 to 1; at least 0.5 when supported
    flags: tuple[Flag, ...] = ()
    evidence: tuple[int, ...] = ()  # best first
