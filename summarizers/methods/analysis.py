"""The work on one document that several methods need. Each piece is made when first asked for, once, and timed."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar

from summarizers import progress
from summarizers.methods.summary import Task
from summarizers.text.document import Document

if TYPE_CHECKING:
    from numpy import ndarray

    from summarizers.facts import Checker, KeyPoints, Verdict
    from summarizers.knowledge import ConceptFinder, Mention
    from summarizers.methods.extractive.internals import Graph, Scores
    from summarizers.methods.tracing import Tracer

Value = TypeVar("Value")
Costs = dict[Hashable, float]  # the seconds of each piece of shared work, without those of the pieces that it used


class Analysis:
    """It holds the document's words, so keep it no longer than the document. `embed` stands in for MiniLM."""

    def __init__(
        self,
        document: Document,
        embed: "Callable[[Sequence[str]], ndarray] | None" = None,
        must_mention: Sequence[str] = (),
    ) -> None:
        self.document, self._embed, self._must_mention = document, embed, must_mention
        self._made: dict[Hashable, tuple[Any, Costs]] = {}
        self._verdicts: dict[str, Verdict] = {}
        self._used: Costs = {}  # by the work that is being timed
        self._accounted = 0.0  # seconds that timed work has already claimed

    def embeddings(self) -> "ndarray":
        """One unit vector a sentence."""
        from summarizers.models.embeddings import embed

        return self.shared("embeddings", lambda: (self._embed or embed)([s.quoted for s in self.document.sentences]))

    def textrank(self) -> "Graph":
        from summarizers.methods.extractive.textrank import graph_of

        return self.shared("textrank", partial(graph_of, self.document))

    def bertsum(self, task: Task, weights: str = "bertsum") -> "Scores":
        from summarizers.methods.extractive.learned.ranking import score

        return self.shared((weights, task), partial(score, self, task, weights))

    def finder(self) -> "ConceptFinder":
        from summarizers.knowledge import ConceptFinder

        return self.shared("finder", partial(ConceptFinder, self.document.text))

    def key_points(self) -> "KeyPoints":
        from summarizers.facts import KeyPoints

        return self.shared("key points", lambda: KeyPoints(self.document, self._must_mention, self.finder))

    @cached_property
    def checker(self) -> "Checker":
        from summarizers.facts import Checker

        return self._measured(lambda: Checker(self.document, finder=self.finder()))[0]

    @cached_property
    def trace(self) -> "Tracer":
        from summarizers.methods.tracing import Tracer

        return Tracer(self.document)

    @cached_property
    def mentions(self) -> "list[Mention]":
        return [mention for sentence in self.document.sentences for mention in self.finder().find(sentence.quoted)]

    def verdicts(self, sentences: Sequence[str]) -> "list[Verdict]":
        """Each sentence is judged once, so the verdict that repair acted on is the one shown."""
        new = [sentence for sentence in dict.fromkeys(sentences) if sentence not in self._verdicts]
        self._verdicts.update(zip(new, self._measured(lambda: self.checker.check_claims(new))[0], strict=True))
        return [self._verdicts[sentence] for sentence in sentences]

    def shared(self, key: Hashable, make: Callable[[], Value]) -> Value:
        if key not in self._made:
            value, seconds, used = self._measured(make)
            self._made[key] = value, used | {key: seconds}
        value, costs = self._made[key]
        self._used |= costs
        return value

    def timed(self, work: Callable[[], Value]) -> tuple[Value, float]:
        """The seconds that it would take alone: with shared work that another did before, and without fact checks."""
        value, seconds, used = self._measured(work)
        return value, seconds + sum(used.values())

    def _measured(self, work: Callable[[], Value]) -> tuple[Value, float, Costs]:
        outer, self._used, started = self._used, {}, progress.clock() - self._accounted
        try:
            value = work()
            seconds = progress.clock() - self._accounted - started
            self._accounted += seconds
            return value, seconds, self._used
        finally:
            self._used = outer
