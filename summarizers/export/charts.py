"""A comparison's Plotly chart, and what all charts share."""

from html import escape

import plotly.graph_objects as go
from plotly.subplots import make_subplots

from summarizers.engine.comparison import Comparison
from summarizers.export.column import columns_of
from summarizers.export.palette import looks
from summarizers.export.wording import rouge_name, shortened
from summarizers.metrics.rouge import VARIANTS

PARTS = ("F1", "Precision", "Recall")
PLOT_OPTIONS = {"displayModeBar": False}
MARGIN = {"l": 10, "r": 10, "t": 40, "b": 10}
LONGEST_LABEL = 45


def label(name: str) -> str:
    """Plotly reads tags in its labels, and $...$ as mathematics."""
    return escape(name, quote=False).replace("$", "&#36;")


def rouge_chart(comparison: Comparison, part: str) -> go.Figure:
    """A row a method and a panel a variant, so that any number of methods stays readable."""
    look, ready = looks(comparison.names), {result.method: result for result in comparison.results if result.rouge}
    results = [ready[column.name] for column in columns_of(comparison) if column.name in ready]
    scores = {v: [100 * getattr(result.rouge[v], part.lower()) for result in results] for v in VARIANTS}
    rows, longest = list(range(len(results))), max([1, *scores["rouge1"]])
    figure = make_subplots(cols=len(VARIANTS), shared_yaxes=True, horizontal_spacing=0.02)
    for panel, variant in enumerate(VARIANTS, 1):
        colours = [look[result.method].colour for result in results]
        bars = go.Bar(x=scores[variant], y=rows, orientation="h", marker_color=colours, hoverinfo="skip")
        figure.add_trace(bars.update(texttemplate="%{x:.1f}", textposition="outside", cliponaxis=False), 1, panel)
        figure.update_xaxes(title=f"{rouge_name(variant)} {part}", col=panel)
    figure.update_xaxes(range=[0, 1.35 * longest], side="top", showticklabels=False, showgrid=False, fixedrange=True)
    names = [label(shortened(result.title, LONGEST_LABEL)) for result in results]
    figure.update_yaxes(tickvals=rows, ticktext=names, autorange="reversed", automargin=True, fixedrange=True)
    figure.update_yaxes(showgrid=False, zeroline=False)
    figure.update_layout(plot_bgcolor="rgba(128, 128, 128, 0.07)")
    return figure.update_layout(height=60 + 30 * len(results), margin=MARGIN, showlegend=False, bargap=0.3)
