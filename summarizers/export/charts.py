"""A comparison's Plotly chart, and what all charts share."""

from html import escape

import plotly.graph_objects as go

from summarizers.engine.comparison import Comparison
from summarizers.export.palette import looks
from summarizers.export.wording import rouge_name
from summarizers.metrics.rouge import VARIANTS

PARTS = ("F1", "Precision", "Recall")
PLOT_OPTIONS = {"displayModeBar": False}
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
