"""The pointer-generator methods, which differ only in their weights."""

from dataclasses import replace

from summarizers.methods.analysis import Analysis
from summarizers.methods.extractive.bertsum import BERTSUM
from summarizers.methods.method import Method
from summarizers.methods.summary import Request, Summary

_POINTER = (
    "At each step a pointer-generator either copies the source word that it attends to or generates one from its own "
    "small vocabulary, and coverage reminds it where it has already looked."
)


class PointerMethod(Method):
    def load_models(self) -> int:
        from summarizers.methods.pointer.writer import load

        return BERTSUM.load() + load(self.weights[0])

    def summarize(self, request: Request, analysis: Analysis) -> Summary:
        from summarizers.methods.pointer.writer import network_of, summarize

        return summarize(network_of(self.weights[0]), request, analysis)


PG = PointerMethod(
    name="pg",
    title="Pointer-generator",
    blurb="A small model trained on medical papers.",
    explanation=f"{_POINTER} It was trained on medical papers, and may generate only words that its passage has or "
    "that claim nothing, such as “of” and “study”.",
    family="abstractive",
    priority="heavy",
    default=True,
    models=BERTSUM.models,
    weights=("pg", *BERTSUM.weights),
    strategy_tasks=("title",),
)


def _guided(name: str, title: str, blurb: str, consults: str) -> PointerMethod:
    gate = "a gate decides how far they may steer its attention"
    explanation = f"{_POINTER} In {title} each source word also consults {consults}, and {gate}."
    weights = (name, *BERTSUM.weights)
    return replace(PG, name=name, title=title, blurb=blurb, explanation=explanation, weights=weights, default=False)


_CONTENT = "the most important sentences and the medical concepts named in"
KEYWORDS_PG = _guided("keywords-pg", "Keywords-PG", "A pointer-generator guided by keywords.", "the text's keywords")
PG_META = _guided("pg-meta", "PG-meta", "One guided by key sentences and their concepts.", f"{_CONTENT} them")
PG_META_ALL = _guided(
    "pg-meta-all", "PG-meta (All)", "The same, with the whole text's concepts.", f"{_CONTENT} the text"
)
