"""A corpus comparison's Plotly charts."""

import math
from typing import Any

import plotly.graph_objects as go

from summarizers.corpus.tally import Tally
from summarizers.export.charts import HEAT, MARGIN, label
from summarizers.export.palette import looks
from summarizers.export.records import Json
from summarizers.export.tables import rouge_name

QUICKEST = 0.001  # seconds; a logarithmic axis has no zero
_METHOD_AXIS = {"type": "category", "autorange": "reversed", "showgrid": False}


def spread_chart(tally: Tally, metric: str) -> go.Figure:
    look = looks(list(tally.methods))
    boxes = [
        go.Box(
            name=label(method.title),
            x=[100 * score for score in method.scores[metric]],
            customdata=list(method.scored),
            marker={"color": look[name].colour, "size": 5},
            line_width=1.5,
            boxpoints="all",
            pointpos=0,
            hoveron="points",
            hovertemplate="Document %{customdata}: %{x:.1f}<extra></extra>",
        )
        for name, method in tally.methods.items()
        if method.scored
    ]
    return _figure(boxes, "Spread: one dot a document", {"title": rouge_name(metric)}, _METHOD_AXIS, len(boxes))


def time_chart(summary: Json, metric: str) -> go.Figure:
    look = looks(list(summary["methods"]))
    dots = [
        go.Scatter(
            x=[max(method["seconds"], QUICKEST)],
            y=[100 * method[metric]],
            text=[label(method["title"])],
            mode="markers+text",
            textposition=("top center", "bottom center")[place % 2],
            cliponaxis=False,
            marker={"color": look[name].colour, "size": 12},
            hovertemplate="%{text}: %{y:.1f} in %{x:.3f} s<extra></extra>",
        )
        for place, (name, method) in enumerate(summary["methods"].items())
        if method[metric] is not None and method["seconds"] is not None
    ]
    seconds = {"title": "Seconds a document", "type": "log", "exponentformat": "none", "dtick": 1}
    powers = [math.log10(dot.x[0]) for dot in dots] or [0.0]
    seconds["range"] = [math.floor(min(powers)) - 0.3, math.ceil(max(powers)) + 0.3]
    return _figure(dots, "Quality against time", seconds, {"title": rouge_name(metric)}, len(dots))


def position_chart(summary: Json) -> go.Figure:
    methods = [method for method in summary["methods"].values() if method["positions"]]
    heatmap = go.Heatmap(
        x=list(range(5, 100, 10)),
        y=[label(method["title"]) for method in methods],
        z=[method["positions"] for method in methods],
        texttemplate="%{z:.0%}",
        zmin=0,
        **HEAT,
    )
    place = {"tickvals": [5, 50, 95], "ticktext": ["Start", "Middle", "End"], "showgrid": False, "zeroline": False}
    figure = _figure([heatmap], "Where in the document each method draws from", place, _METHOD_AXIS, len(methods))
    return figure.update_layout(height=90 + 38 * len(methods))


def _figure(traces: list[Any], title: str, x: Json, y: Json, methods: int) -> go.Figure:
    layout = {"title": {"text": title, "font_size": 14}, "margin": MARGIN, "showlegend": False, "dragmode": False}
    axes = {"xaxis": x | {"automargin": True}, "yaxis": y | {"automargin": True}}
    return go.Figure(traces, layout | axes | {"height": max(320, 110 + 42 * methods)})
