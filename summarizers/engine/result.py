"""One method's summary with everything that was measured about it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from summarizers.facts.points import Retention
from summarizers.facts.verdict import Flag, Span, Verdict
from summarizers.methods.chat.author import Transcript
from summarizers.methods.method import Family
from summarizers.methods.summary import Statement, Summary
from summarizers.metrics.concepts import ConceptCoverage
from summarizers.metrics.rouge import Score
from summarizers.text.document import count_words


@dataclass(frozen=True)
class Measures:
    """Shares from 0 to 1 that need no reference."""

    compression: float
    copied: float
    novel_words: float
    novel_bigrams: float
    novel_trigrams: float
    redundancy: float


@dataclass(frozen=True)
class Assessment:
    """The scores and the fact check of one text."""

    statements: tuple[Statement, ...]
    rouge: dict[str, Score]  # empty without a reference
    measures: Measures
    novel_spans: tuple[Sequence[Span], ...]  # in each statement, the content words that are not from the source
    verdicts: tuple[Verdict, ...] | None = None  # one a statement; None if the check could not run
    notes: tuple[Flag, ...] = ()
    concepts: ConceptCoverage | None = None  # against the source
    reference_concepts: ConceptCoverage | None = None
    check_error: str | None = None
    key_points: tuple[Retention, ...] = ()  # the same points, in the same order, for every summary of a text
    reading_grade: float | None = None  # of a summary; a title has none
    bertscore: Score | None = None  # only on demand

    @property
    def missed(self) -> list[Retention]:
        return [each for each in self.key_points if not each.kept]

    @property
    def failed(self) -> list[tuple[int, Verdict]]:
        """The statements that the source does not support, by index."""
        return [(index, verdict) for index, verdict in enumerate(self.verdicts or ()) if not verdict.supported]

    @property
    def contradicted(self) -> int:
        """How many of those the source denies; the rest it only does not say."""
        return sum(verdict.verdict == "contradicted" for verdict in self.verdicts or ())


@dataclass(frozen=True)
class Replacement:
    raw: str
    flags: tuple[Flag, ...]
    by: Statement | None  # None if the summary does without it


@dataclass(frozen=True)
class Result:
    method: str
    name: str
    family: Family
    summary: Summary = field(default_factory=lambda: Summary(()))
    seconds: float = 0.0
    megabytes: float = 0.0  # the model's weights and the rise in memory while it worked
    error: str | None = None
    assessment: Assessment | None = None  # follows the text
    raw_assessment: Assessment | None = None  # of the text before repair
    replacements: tuple[Replacement, ...] = ()

    @property
    def title(self) -> str:
        return f"{self.summary.selector} → {self.name}" if self.summary.selector else self.name

    @property
    def text(self) -> str:
        return self.summary.text

    @property
    def words(self) -> int:
        return count_words(self.text)

    @property
    def chat(self) -> Transcript | None:
        """What a chat model was sent, and replied."""
        return self.summary.internals if isinstance(self.summary.internals, Transcript) else None

    @property
    def rouge(self) -> dict[str, Score]:
        return self.assessment.rouge if self.assessment else {}

    @property
    def key_points(self) -> tuple[Retention, ...]:
        return self.assessment.key_points if self.assessment else ()

    @property
    def flags(self) -> list[tuple[int, Flag]]:
        """Each problem found, with the index of its sentence in the summary."""
        failed = self.assessment.failed if self.assessment else []
        return [(index, flag) for index, verdict in failed for flag in verdict.flags]
