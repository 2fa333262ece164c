"""A corpus comparison's charts."""

import math
from typing import Any

import plotly.graph_objects as go

from summarizers.corpus.tally import Tally
from summarizers.export.charts import MARGIN, label
from summarizers.export.palette import looks
from summarizers.export.records import Json
from summarizers.metrics.scores import METRICS

QUICKEST = 0.001  # seconds; a logarithmic axis has no zero
_METHOD_AXIS = {"type": "category", "autorange": "reversed", "showgrid": False}


def spread_chart(tally: Tally, metric: str) -> go.Figure:
    look = looks(list(tally.methods))
    boxes = [
        go.Box(
            name=label(method.title),
            x=[METRICS[metric].scale * score for score in method.scores[metric].values],
            customdata=list(method.scores[metric].numbers),
            marker={"color": look[name].colour, "size": 5},
            line_width=1.5,
            boxpoints="all",
            pointpos=0,
            hoveron="points",
            hovertemplate="Document %{customdata}: %{x:.1f}<extra></extra>",
        )
        for name, method in tally.methods.items()
        if method.scores[metric].values
    ]
    return _figure(boxes, "Spread: one dot a document", {"title": METRICS[metric].title}, _METHOD_AXIS, len(boxes))


def time_chart(summary: Json, metric: str) -> go.Figure:
    look = looks(list(summary["methods"]))
    dots = [
        go.Scatter(
            x=[max(method["seconds"], QUICKEST)],
            y=[METRICS[metric].scale * method[metric]],
            name=f"{label(look[name].letter)}: {label(method['title'])}",
            text=[label(look[name].letter)],  # whole names would run into each other
            mode="markers+text",
            textfont={"color": "#10181c", "size": 11},
            cliponaxis=False,
            marker={"color": look[name].colour, "size": 21},
            hovertemplate="%{fullData.name}: %{y:.1f} in %{x:.3f} s<extra></extra>",
        )
        for name, method in summary["methods"].items()
        if method[metric] is not None and method["seconds"] is not None
    ]
    seconds = {"title": "Seconds a document", "type": "log", "exponentformat": "none", "dtick": 1}
    powers = [math.log10(dot.x[0]) for dot in dots] or [0.0]
    seconds["range"] = [math.floor(min(powers)) - 0.3, math.ceil(max(powers)) + 0.3]
    title = METRICS[metric].title
    figure = _figure(dots, f"{title} against time", seconds, {"title": title}, len(dots))
    return figure.update_layout(showlegend=True, legend={"orientation": "h", "yref": "container", "y": 0})


def _figure(traces: list[Any], title: str, x: Json, y: Json, methods: int) -> go.Figure:
    layout = {"title": {"text": title, "font_size": 14}, "margin": MARGIN, "showlegend": False, "dragmode": False}
    axes = {"xaxis": x | {"automargin": True}, "yaxis": y | {"automargin": True}}
    return go.Figure(traces, layout | axes | {"height": max(360, 150 + 42 * methods)})
