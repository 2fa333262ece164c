"""BART (Lewis et al. 2020), tuned to reword and fuse medical text."""

from dataclasses import replace

from summarizers.methods.analysis import Analysis
from summarizers.methods.bart.news import BART_NEWS, BartMethod
from summarizers.methods.bart.writer import ProseWriter
from summarizers.methods.extractive.bertsum import BERTSUM
from summarizers.methods.generation.compose import compose
from summarizers.methods.method import Method
from summarizers.methods.summary import Request, Summary
from summarizers.text.document import Document

TRIMMED = "On notes and consultations it only trims sentences, as News BART does: its rewording is not yet safe there."


class CautiousBart(BartMethod):
    def summarize(self, request: Request, analysis: Analysis) -> Summary:
        summary = super().summarize(request, analysis)
        return replace(summary, note=f"{summary.note} {TRIMMED}".lstrip()) if summary.read else summary


class TunedBart(BartMethod):
    def for_document(self, document: Document) -> Method:
        """From shorthand and speech the adapter joins facts wrongly, in ways that the check lets pass."""
        return CautiousBart(**vars(BART_NEWS)) if document.genre in ("note", "dialogue") else self

    def load_models(self) -> int:
        from summarizers.knowledge.misspellings import english
        from summarizers.models.bart import bart

        english()
        return BERTSUM.load() + bart(self.weights[0]).weight_bytes

    def summarize(self, request: Request, analysis: Analysis) -> Summary:
        from summarizers.models.bart import bart

        return compose(request, analysis, ProseWriter(bart(self.weights[0]), request, analysis))


BART = TunedBart(
    name="bart",
    title="BART",
    blurb="A large model, tuned to reword papers.",
    explanation="BART is a large network, tuned here on medical text. It reads about three times as much as it writes, "
    "and joins and rewords that a token (a word or part of one) at a time; on notes and consultations it only trims, "
    "as News BART does. Confidence is not truth: it can be sure of a wrong word.",
    family="abstractive",
    priority="heavy",
    default=True,
    models=BERTSUM.models,
    weights=("bart", *BERTSUM.weights),
    strategy_tasks=("summary", "title"),
)
