"""What a model read, and how sure it was of each token that it wrote."""

from dataclasses import dataclass

from summarizers.methods.summary import Statement, Summary

MOST_WORDS = 600


@dataclass(frozen=True)
class Pointing:
    """A pointer-generator at the moment of writing one word."""

    copy: float  # the word's probability by copying; with `generate` it adds up to the whole
    generate: float
    attention: list[float]  # a word of the passage
    coverage: list[float]  # the attention that each had received before
    knowledge: list[tuple[str, str, float]]  # the kind, name and share of the items consulted, heaviest first
    gate: float | None  # how far the background was let in, from 0 to 1
    unguided: float | None  # the word's probability with an empty background

    @property
    def copied(self) -> bool:
        return self.copy >= self.generate


@dataclass(frozen=True)
class Token:
    text: str  # with any space before it
    probability: float
    pointing: Pointing | None = None


@dataclass(frozen=True)
class Written:
    statement: Statement
    tokens: list[Token]  # none if the sentence is quoted, or the model keeps no probabilities
    source_words: tuple[str, ...] = ()  # the passage as a pointer-generator read it, each with any space before it

    @property
    def heading(self) -> str:
        """What was put before the model's own words."""
        return self.statement.text.removesuffix("".join(token.text for token in self.tokens)) if self.tokens else ""


@dataclass(frozen=True)
class Writing:
    sentences: list[Written]  # of a long summary, the first
    read: tuple[int, ...]
    note: str = ""


def writing_of(summary: Summary) -> Writing:
    sentences, words = [], 0
    for statement in summary.sentences:
        if words >= MOST_WORDS:
            break
        words += statement.words
        spelled = statement.text.endswith("".join(text for text, _ in statement.pieces))
        sentences.append(Written(statement, [Token(*piece) for piece in statement.pieces if spelled]))
    return Writing(sentences, summary.read)
