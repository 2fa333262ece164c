"""Scores and checks the summaries of one document."""

from dataclasses import replace
from functools import cached_property

from summarizers.engine.result import Assessment, Measures, Replacement, Result
from summarizers.errors import describe
from summarizers.knowledge import Mention
from summarizers.knowledge.misspellings import respells
from summarizers.methods.analysis import Analysis
from summarizers.methods.summary import Request, Statement
from summarizers.metrics import overlap
from summarizers.metrics.concepts import concept_coverage
from summarizers.metrics.rouge import Reference
from summarizers.text.terms import plain_words


class Assessor:
    def __init__(self, request: Request, analysis: Analysis) -> None:
        self._request, self._analysis = request, analysis

    @cached_property
    def source(self) -> overlap.NgramIndex:
        """The text as typed and as quoted, so that neither a heading nor a dropped citation counts as new."""
        document = self._request.document
        changed = [s.quoted for s in document.sentences if s.quoted != document.text[s.start : s.end]]
        return overlap.NgramIndex("\n".join([document.text, *changed]))

    @cached_property
    def _reference(self) -> Reference | None:
        return Reference(self._request.reference) if self._request.reference else None

    def assess(self, result: Result) -> Result:
        summary = result.summary
        final = self._assess(summary.statements)
        if summary.raw is None:
            return replace(result, assessment=final)
        raw = final if summary.raw == summary.statements else self._assess(summary.raw)
        stand_ins = {statement.replaces: statement for statement in summary.statements if statement.replaces}
        gone = (summary.raw[index].text for index, _ in raw.failed if summary.raw[index] not in summary.statements)
        failed = list(dict.fromkeys([*gone, *stand_ins]))
        verdicts = self._analysis.verdicts(failed)
        replacements = (
            Replacement(text, v.flags, stand_ins.get(text)) for text, v in zip(failed, verdicts, strict=True)
        )
        return replace(result, assessment=final, raw_assessment=raw, replacements=tuple(replacements))

    def _assess(self, statements: tuple[Statement, ...]) -> Assessment:
        request, sentences = self._request, [statement.text for statement in statements]
        text = "\n".join(sentences)
        compression = sum(statement.words for statement in statements) / request.ceiling
        novelty = self.source.novelty(text)
        measures = Measures(
            compression, self.source.copied(text), novelty[1], novelty[2], novelty[3], overlap.redundancy(text)
        )
        rouge = self._reference.score(text) if self._reference else {}
        scored = Assessment(statements, rouge, measures, tuple(map(self.source.novel_spans, sentences)))
        try:
            analysis, find = self._analysis, self._analysis.finder().find
            found = find(text)
            return replace(
                scored,
                verdicts=tuple(analysis.verdicts(sentences)),
                notes=tuple(analysis.checker.notes(sentences)) if request.task == "summary" else (),
                concepts=concept_coverage(found, analysis.mentions + self._respelled(found)),
                reference_concepts=concept_coverage(found, find(request.reference)) if request.reference else None,
            )
        except Exception as error:
            return replace(scored, check_error=describe(error))

    def _respelled(self, mentions: list[Mention]) -> list[Mention]:
        """A name that the patient mistyped is not one that a question added."""
        if self._request.task != "question":
            return []
        typed = set(plain_words(self._request.document.text))
        return [mention for mention in mentions if respells(mention.term.lower(), typed)]
