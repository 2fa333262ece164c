"""The pointer-generator methods, which differ only in their weights."""

from summarizers.methods.analysis import Analysis
from summarizers.methods.extractive.bertsum import BERTSUM
from summarizers.methods.method import Method
from summarizers.methods.summary import Request, Summary

_POINTER = (
    "At each step a pointer-generator either copies the source word that it attends to or generates one from its own "
    "small vocabulary, and coverage reminds it where it has already looked."
)
_GUIDED = "In {} each source word also consults {}, and a gate decides how far they may steer its attention."


class PointerMethod(Method):
    def load_models(self) -> int:
        from summarizers.methods.pointer.writer import load

        return BERTSUM.load() + load(self.weights[0])

    def summarize(self, request: Request, analysis: Analysis) -> Summary:
        from summarizers.methods.pointer.writer import network_of, summarize

        return summarize(network_of(self.weights[0]), request, analysis)


def _pointer(name: str, title: str, blurb: str, explanation: str) -> PointerMethod:
    return PointerMethod(
        name=name,
        title=title,
        blurb=blurb,
        explanation=f"{_POINTER} {explanation}",
        family="abstractive",
        priority="heavy",
        default=name == "pg",
        models=BERTSUM.models,
        weights=(name, *BERTSUM.weights),
        strategy_tasks=("title",),
    )


PG = _pointer(
    "pg",
    "Pointer-generator",
    "A small model trained on medical papers.",
    "It was trained on medical papers, and may generate only words that its passage has or that claim nothing, such "
    "as “of” and “study”.",
)
KEYWORDS_PG = _pointer(
    "keywords-pg",
    "Keywords-PG",
    "A pointer-generator guided by keywords.",
    _GUIDED.format("Keywords-PG", "the text's keywords"),
)
PG_META = _pointer(
    "pg-meta",
    "PG-meta",
    "One guided by key sentences and their concepts.",
    _GUIDED.format("PG-meta", "the most important sentences and the medical concepts named in them"),
)
PG_META_ALL = _pointer(
    "pg-meta-all",
    "PG-meta (All)",
    "The same, with the whole text's concepts.",
    _GUIDED.format("PG-meta (All)", "the most important sentences and medical concepts from the whole text"),
)
