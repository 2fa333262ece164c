"""Explanations as HTML. All that pointing and picking shows is in it already, so neither needs the server."""

from html import escape
from pathlib import Path

from summarizers.explain import Explanation
from summarizers.explain.clusters import ClusterMap
from summarizers.explain.graph import SimilarityGraph
from summarizers.explain.rouge import RougeMatches
from summarizers.explain.scores import ScoreLine
from summarizers.export import results_view
from summarizers.export.explain.bars import draw_bars
from summarizers.export.explain.clusters import draw_clusters
from summarizers.export.explain.graph import draw_graph
from summarizers.export.explain.rouge import draw_rouge
from summarizers.export.explain.writing import draw_writing

STYLE = (Path(__file__).parent / "explain.css").read_text("utf-8")
SCRIPT = results_view.SCRIPT + (Path(__file__).parent / "picking.js").read_text("utf-8")


def draw(explanation: Explanation | RougeMatches) -> str:
    if isinstance(explanation, RougeMatches):
        return draw_rouge(explanation)
    match explanation.view:
        case ClusterMap() as view:
            figure = draw_clusters(explanation, view)
        case SimilarityGraph() as view:
            figure = draw_graph(explanation, view)
        case ScoreLine() as view:
            figure = draw_bars(explanation, view)
        case view:
            figure = draw_writing(explanation, view)
    return f'<p class="about">{escape(explanation.about)}</p>{figure}'


def to_html(explanation: Explanation | RougeMatches) -> str:
    """One file that works offline."""
    from summarizers.export.report import standalone

    title = "What ROUGE counted" if isinstance(explanation, RougeMatches) else f"How {explanation.result.title} worked"
    return standalone(
        title,
        f'<style>{STYLE}</style><div class="board">{draw(explanation)}</div>'
        f"<script>{SCRIPT}const board = document.querySelector('.board'); picking(board); showHeld(board)</script>",
    )
