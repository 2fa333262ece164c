"""Explanations as HTML. All that pointing and picking shows is in it already, so neither needs the server."""

from markupsafe import Markup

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
from summarizers.export.explain.transcript import draw_transcript
from summarizers.export.explain.writing import draw_writing
from summarizers.export.markup import asset, macros
from summarizers.methods.chat.author import Transcript

STYLE = results_view.STYLE + asset("export/explain/explain.css")
SCRIPT = results_view.SCRIPT + asset("export/explain/picking.js")
_html = macros("export/explain/page.html", STYLE=STYLE, SCRIPT=SCRIPT)


def draw(explanation: Explanation | RougeMatches) -> str:
    if isinstance(explanation, RougeMatches):
        return str(draw_rouge(explanation))
    match explanation.view:
        case ClusterMap() as view:
            figure = draw_clusters(explanation, view)
        case SimilarityGraph() as view:
            figure = draw_graph(explanation, view)
        case ScoreLine() as view:
            figure = draw_bars(explanation, view)
        case Transcript() as view:
            figure = draw_transcript(view)
        case view:
            figure = draw_writing(explanation, view)
    return str(Markup('<p class="about">{}</p>{}').format(explanation.about, figure))


def to_html(explanation: Explanation | RougeMatches) -> str:
    """One file that works offline."""
    title = "What ROUGE counted" if isinstance(explanation, RougeMatches) else f"How {explanation.result.title} worked"
    return str(_html.explained(title, draw(explanation)))
