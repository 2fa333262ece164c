"""A corpus comparison's charts."""

import math
from typing import Any

import plotly.graph_objects as go

from summarizers.corpus.tally import Tally
from summarizers.export.charts import MARGIN, label
from summarizers.export.palette import looks
from summarizers.export.records import Json
from summarizers.export.wording import rouge_name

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
    figure = _figure(dots, f"{rouge_name(metric)} against time", seconds, {"title": rouge_name(metric)}, len(dots))
    return figure.update_layout(showlegend=True, legend={"orientation": "h", "yref": "container", "y": 0})


def _figure(traces: list[Any], title: str, x: Json, y: Json, methods: int) -> go.Figure:
    layout = {"title": {"text": title, "font_size": 14}, "margin": MARGIN, "showlegend": False, "dragmode": False}
    axes = {"xaxis": x | {"automargin": True}, "yaxis": y | {"automargin": True}}
    return go.Figure(traces, layout | axes | {"height": max(360, 150 + 42 * methods)})
