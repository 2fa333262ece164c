"""A text and some methods -> results. The page, the command line and the API all come this way."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import get_args

from summarizers import facts, progress
from summarizers.engine.assessment import Assessor
from summarizers.engine.result import Assessment, Result
from summarizers.engine.settings import Settings
from summarizers.errors import InputError, describe
from summarizers.facts.points import KeyPoint
from summarizers.knowledge import Mention
from summarizers.methods import registry
from summarizers.methods.analysis import Analysis
from summarizers.methods.given import as_statements
from summarizers.methods.method import Method
from summarizers.methods.summary import Request, Summary, Task
from summarizers.metrics.bertscore import BertScorer, load_bertscore
from summarizers.models.memory import Growth
from summarizers.models.once import once
from summarizers.text.budget import default_budget
from summarizers.text.intake import accept, as_sentences

_load_fact_check = once(facts.warm)


class Comparison:
    """Making one checks the input and runs no model; `steps` or `run` fills `results`."""

    def __init__(
        self,
        text: str,
        settings: Settings | None = None,
        reference: str | None = None,
        others: Mapping[str, str] | None = None,
        id: str = "text",
    ) -> None:
        self.id, self.settings = id, settings or Settings()
        self.methods = self.settings.line_up()
        self.document = document = accept(text)
        self.reference = "\n".join(as_sentences(reference or "", "The reference")) or None
        self.others = {
            registry.marked_if_taken(name) if registry.named(name) else name: statements
            for name, summary in (others or {}).items()
            if (statements := as_statements(summary, "The added summary"))
        }
        if not self.methods and not self.others:
            raise InputError("Choose at least one method.")
        request = Request(document, 0, self.settings.task, repair=self.settings.repair, reference=self.reference)
        usual = request.ceiling if request.one_line else default_budget(document.words)
        self.request = replace(request, words=min(self.settings.words or usual, request.ceiling))
        self.mentions: list[Mention] = []  # the source's concepts, once a summary has been checked
        self.analysis = Analysis(document, must_mention=self.settings.must_mention)
        self._results: dict[str, Result] = {}

    @property
    def names(self) -> list[str]:
        return [*(method.name for method in self.methods), *self.others]

    @property
    def results(self) -> list[Result]:
        """Those that are ready, in the order asked for."""
        return [self._results[name] for name in self.names if name in self._results]

    @property
    def key_points(self) -> tuple[KeyPoint, ...]:
        """Once a summary has been checked."""
        judged = (result.key_points for result in self.results if result.key_points)
        return tuple(each.point for each in next(judged, ()))

    @cached_property
    def assessor(self) -> Assessor:
        return Assessor(self.request, self.analysis)

    def __getitem__(self, name: str) -> Result:
        return self._results[name]

    def run(self) -> "Comparison":
        for _ in self.steps():
            pass
        return self

    def slim(self) -> None:
        """Once it has ended: free the indexes and embeddings of its text, which no result needs."""
        self.analysis = Analysis(self.document, must_mention=self.settings.must_mention)
        vars(self).pop("assessor", None)

    def steps(self) -> Iterator[None]:
        """Pauses whenever there is something new to show. A summary's text never changes once it is in `results`.

        Run again, it writes only the summaries that are missing.
        """
        if self.settings.bertscore and self.reference:
            load_bertscore()  # if it cannot be had, say so before the work and not after
        for name, statements in self.others.items():
            self._results.setdefault(name, Result(name, name, "added", Summary(statements)))
            yield
        for priority in get_args(progress.Priority):
            methods = [method for method in self.methods if method.priority == priority]
            extractive = [method for method in methods if method.family == "extractive"]
            for method in extractive:
                self._results[method.name] = self._summarize(method)
                yield
            for method in extractive:
                progress.turn("scoring")  # a copied sentence is checked without a model
                self._results[method.name] = self._assessed(self[method.name])
                yield
            for name in self.others if priority == "light" else ():
                progress.turn(priority)
                self._results[name] = self._assessed(self[name])
                yield
            for method in methods:
                if method.family == "abstractive":
                    self._results[method.name] = self._assessed(self._summarize(method))
                    yield
        if self.settings.bertscore and self.reference:
            yield from self.bertscore_steps()

    def add_bertscore(self) -> "Comparison":
        """For a comparison that has run without it."""
        for _ in self.bertscore_steps():
            pass
        return self

    def bertscore_steps(self) -> Iterator[None]:
        if not self.reference:
            raise InputError("BERTScore needs a reference summary.")
        progress.turn("heavy")
        score = cache(BertScorer(self.reference).score)  # repair often changes nothing

        def scored(assessment: Assessment | None) -> Assessment | None:
            if not assessment or assessment.bertscore:
                return assessment
            return replace(assessment, bertscore=score("\n".join(line.text for line in assessment.statements)))

        self.settings = replace(self.settings, bertscore=True) if not self.settings.bertscore else self.settings
        for number, result in enumerate(results := self.results):
            progress.report("Working out BERTScore", number / len(results))
            self._results[result.method] = replace(
                result, assessment=scored(result.assessment), raw_assessment=scored(result.raw_assessment)
            )
            yield

    def _summarize(self, method: Method) -> Result:
        if (earlier := self._results.get(method.name)) and not earlier.error:
            return earlier
        result = Result(method.name, method.title, method.family)
        progress.turn(method.priority)
        try:
            progress.report(f"Loading {method.title}")
            weight_bytes = method.for_document(self.document).load()
            if method.family == "abstractive" and self.request.repair:
                progress.report("Loading the fact check")
                _load_fact_check()
            progress.report(f"Running {method.title}")
            with Growth() as growth:
                summary, seconds = self.analysis.timed(partial(self._by_strategy, method))
        except Exception as error:
            return replace(result, error=describe(error))
        return replace(result, summary=summary, seconds=seconds, megabytes=(weight_bytes + growth.bytes) / 1e6)

    def _by_strategy(self, method: Method) -> Summary:
        strategy = method.strategy or self.settings.strategy or method.usual_strategy
        summary = method.for_document(self.document).summarize(replace(self.request, strategy=strategy), self.analysis)
        if method.family == "extractive" or summary.strategy or strategy == method.usual_strategy:
            return summary
        return replace(summary, note=f"{summary.note} The strategy {strategy} does not apply to it.".lstrip())

    def _assessed(self, result: Result) -> Result:
        progress.report("Scoring and checking")
        if not result.error and (not result.assessment or result.assessment.check_error):
            result = self.assessor.assess(result)
        if result.assessment and result.assessment.concepts:
            self.mentions = self.analysis.mentions
        return result


def compare(
    text: str,
    methods: Sequence[str] | None = None,
    *,
    words: int | None = None,
    task: Task = "summary",
    reference: str | None = None,
    others: Mapping[str, str] | None = None,
    strategy: str | None = None,
    repair: bool = True,
    must_mention: Sequence[str] = (),
    prompts: Mapping[str, str] | Sequence[str] = (),
    repair_chat: bool = False,
    bertscore: bool = False,
) -> Comparison:
    """Summarize a text with each method, then score and check the summaries, and `others` made elsewhere too."""
    settings = Settings(methods, words, task, strategy, repair, must_mention, prompts, repair_chat, bertscore)
    return Comparison(text, settings, reference, others).run()
