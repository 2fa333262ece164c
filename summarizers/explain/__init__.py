"""How a method came to its summary, from its own internals. Nothing here runs unless it is asked for."""

from dataclasses import dataclass

from summarizers.engine.comparison import Comparison
from summarizers.engine.result import Result
from summarizers.errors import InputError
from summarizers.explain.clusters import ClusterMap, map_clusters
from summarizers.explain.graph import SimilarityGraph, similarity_graph
from summarizers.explain.rouge import RougeMatches, rouge_matches
from summarizers.explain.scores import ScoreLine, score_line
from summarizers.explain.writing import Writing, writing_of
from summarizers.methods.chat.author import Transcript
from summarizers.methods.extractive.bert_cluster import BertCluster
from summarizers.methods.extractive.internals import Clusters, Graph
from summarizers.methods.method import Method
from summarizers.methods.pointer.method import PointerMethod
from summarizers.progress import Priority
from summarizers.text.document import Document

__all__ = ["Explanation", "explain", "explain_rouge", "priority_of"]

View = ClusterMap | SimilarityGraph | ScoreLine | Writing | Transcript


@dataclass(frozen=True)
class Explanation:
    document: Document
    result: Result
    about: str  # the method in two or three plain sentences
    view: View


def explain(comparison: Comparison, name: str) -> Explanation:
    """How the method of this name made its summary in a comparison that has run."""
    result, method = _finished(comparison, name), _method(comparison, name)
    return Explanation(comparison.document, result, method.explanation, _view(comparison, method, result))


def explain_rouge(comparison: Comparison, name: str) -> RougeMatches:
    """The words of a summary and of the reference that ROUGE matched."""
    result = _finished(comparison, name)
    if not comparison.reference:
        raise InputError("ROUGE needs a reference summary.")
    return rouge_matches(result.text, comparison.reference)


def priority_of(comparison: Comparison, name: str) -> Priority:
    return "light" if isinstance(_method(comparison, name), BertCluster | PointerMethod) else "plain"


def _view(comparison: Comparison, method: Method, result: Result) -> View:
    summary, document = result.summary, comparison.document
    if isinstance(summary.internals, Transcript):
        return summary.internals
    if isinstance(summary.internals, Clusters):
        return map_clusters(summary.internals, summary)
    if isinstance(summary.internals, Graph):
        return similarity_graph(summary.internals, summary, document)
    if method.family == "extractive":
        return score_line(summary, document)
    writing = writing_of(summary)
    if isinstance(method, PointerMethod):
        from summarizers.explain.pointing import with_pointing

        return with_pointing(writing, comparison.request, summary.background, method.weights[0])
    return writing


def _finished(comparison: Comparison, name: str) -> Result:
    result = next((result for result in comparison.results if result.method == name), None)
    if not result or result.error:
        raise InputError(f"This comparison has no summary by {name!r}.")
    return result


def _method(comparison: Comparison, name: str) -> Method:
    if name in comparison.others:
        raise InputError(f"{name!r} was made elsewhere, so there is no telling how.")
    return next(method for method in comparison.methods if method.name == name)
