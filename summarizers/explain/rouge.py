"""The words of a summary and of its reference that ROUGE matched."""

from dataclasses import dataclass

from summarizers.metrics.rouge import Match, Reference, Score, Stemmer, token_spans, tokens


@dataclass(frozen=True)
class Tokenized:
    text: str
    stems: list[str]
    spans: list[tuple[int, int]]

    def size(self, variant: str) -> int:
        """What the hits are divided by."""
        return max(len(self.stems) - (variant == "rouge2"), 0)


@dataclass(frozen=True)
class RougeMatches:
    summary: Tokenized
    reference: Tokenized
    matches: dict[str, list[Match]]
    scores: dict[str, Score]


def rouge_matches(summary: str, reference: str) -> RougeMatches:
    stemmer = Stemmer()
    ours, theirs = (Tokenized(text, tokens(text, stemmer), token_spans(text)) for text in (summary, reference))
    scorer = Reference(reference, stemmer)
    return RougeMatches(ours, theirs, scorer.matches(summary), scorer.score(summary))
