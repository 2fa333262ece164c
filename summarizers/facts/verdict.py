"""What the check says about a claim."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Span = tuple[int, int]
FlagKind = Literal[
    "number", "unit", "sign", "attribution", "term", "contrast", "negation", "groups", "significance", "hedge",
    "heading", "excerpt", "addendum", "entailment", "context", "omission",
]  # fmt: skip


@dataclass(frozen=True)
class Flag:
    kind: FlagKind
    reason: str  # plain text that quotes the source and the claim: escape it before showing it
    span: Span | None = None  # the doubtful words in the claim
    evidence: tuple[int, ...] = ()  # indexes of the document's sentences
    sentence: int | None = None  # for notes: the index of the summary sentence, if it is about one
    conflict: str = ""  # the source's words that say otherwise

    @property
    def verdict(self) -> Literal["contradicted", "unverified"]:
        return "contradicted" if self.conflict else "unverified"


def distinct(flags: Iterable[Flag]) -> tuple[Flag, ...]:
    """One flag for each error: a contradiction if it has one, and else the first."""
    kept: list[Flag] = []
    for flag in sorted(flags, key=lambda flag: not flag.conflict):
        if not any(_is_same_error(flag, other) for other in kept):
            kept.append(flag)
    return tuple(kept)


def _is_same_error(flag: Flag, earlier: Flag) -> bool:
    if flag.span and earlier.span:
        return flag.span[0] < earlier.span[1] and earlier.span[0] < flag.span[1]
    return flag.kind == earlier.kind or (bool(earlier.conflict) and flag.evidence[:1] == earlier.evidence[:1])


@dataclass(frozen=True)
class Verdict:
    supported: bool  # no problem was found, which is not proof that there is none
    score: float  # 0 to 1; at least 0.5 when supported
    flags: tuple[Flag, ...] = ()
    evidence: tuple[int, ...] = ()  # best first

    @property
    def verdict(self) -> Literal["supported", "contradicted", "unverified"]:
        if self.supported:
            return "supported"
        return "contradicted" if any(flag.conflict for flag in self.flags) else "unverified"
