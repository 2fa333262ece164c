"""A comparison as one HTML file that needs nothing else and may load nothing else."""

from summarizers.engine.comparison import Comparison
from summarizers.export import charts, measures, results_view
from summarizers.export.markup import macros
from summarizers.export.wording import NO_ROUGE

_html = macros("export/report.html", results_view=results_view, measures=measures, NO_ROUGE=NO_ROUGE)


def to_html(comparison: Comparison) -> str:
    chart = None
    if comparison.reference:
        figure = charts.rouge_chart(comparison, "F1").update_layout(template="plotly_white")
        chart = figure.to_html(full_html=False, include_plotlyjs=True, config=charts.PLOT_OPTIONS)
    chats = [(result.title, result.chat) for result in comparison.results if result.chat]
    return str(_html.report(comparison, chart, chats))
