"""A comparison's Plotly charts."""

from html import escape

import plotly.graph_objects as go

from summarizers.comparison import Comparison
from summarizers.export.palette import looks
from summarizers.export.tables import rouge_name
from summarizers.metrics.overlap import overlap
from summarizers.metrics.rouge import VARIANTS

PARTS = ("F1", "Precision", "Recall")
PLOT_OPTIONS = {"displayModeBar": False}
HEAT = {
    "colorscale": ["rgba(31,151,168,0.08)", "rgba(31,151,168,0.8)"],
    "showscale": False,
    "xgap": 3,
    "ygap": 3,
    "hoverinfo": "skip",
}
MARGIN = {"l": 10, "r": 10, "t": 40, "b": 10}


def label(name: str) -> str:
    """Plotly reads tags in its labels, and $...$ as mathematics."""
    return escape(name, quote=False).replace("$", "&#36;")


def rouge_chart(comparison: Comparison, part: str) -> go.Figure:
    look = looks(comparison.names)
    bars = [
        go.Bar(
            name=label(result.title),
            x=[rouge_name(variant) for variant in VARIANTS],
            y=[100 * getattr(result.rouge[variant], part.lower()) for variant in VARIANTS],
            marker={
                "color": look[result.method].colour,
                "pattern": {"shape": look[result.method].pattern, "fillmode": "overlay", "solidity": 0.12},
            },
            texttemplate="%{y:.1f}",
            textposition="outside",
            cliponaxis=False,
            hovertemplate="%{x}: %{y:.2f}",
        )
        for result in comparison.results
        if result.rouge
    ]
    legend = {"orientation": "h", "y": 1.05, "yanchor": "bottom"}
    return go.Figure(bars, {"yaxis_title": part, "height": 340, "margin": MARGIN, "legend": legend, "showlegend": True})


def overlap_chart(comparison: Comparison) -> go.Figure | None:
    results = [result for result in comparison.results if result.text]
    if len(results) < 2:
        return None
    names = [label(result.title) for result in results]
    shares = [[None if a is b else overlap(a.text, b.text) for b in results] for a in results]
    heatmap = go.Heatmap(
        x=names,
        y=names,
        z=shares,
        text=[["" if share is None else f"{share:.0%}" for share in row] for row in shares],
        texttemplate="%{text}",
        zmin=0,
        zmax=1,
        **HEAT,
    )
    layout = {
        "title": {"text": "Overlap between methods (shared word pairs)", "font_size": 14},
        "height": 110 + 38 * len(names),
        "margin": MARGIN,
        "xaxis": {"type": "category", "showgrid": False, "automargin": True},
        "yaxis": {"type": "category", "showgrid": False, "automargin": True, "autorange": "reversed"},
    }
    return go.Figure(heatmap, layout)
