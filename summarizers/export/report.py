"""A comparison as one HTML file that needs nothing else and may load nothing else."""

from html import escape

from summarizers.engine.comparison import Comparison
from summarizers.export import charts, results_view, tables, wording

POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"


def standalone(title: str, body: str) -> str:
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}"><title>{escape(title)}</title>'
        f"<style>html{{font-size:15px}}body{{margin:2rem;font-family:system-ui,sans-serif}}{results_view.STYLE}</style></head>"
        f"<body><h1>{escape(title)}</h1><p>{wording.DISCLAIMER}</p>{body}</body></html>"
    )


def to_html(comparison: Comparison) -> str:
    scores = f"<p>{wording.NO_ROUGE}</p>"
    if comparison.reference:
        chart = charts.rouge_chart(comparison, "F1").update_layout(template="plotly_white")
        scores = (
            chart.to_html(full_html=False, include_plotlyjs=True, config={"displayModeBar": False})
            + f"<h3>Reference</h3><p>{escape(comparison.reference)}</p>{tables.rouge_table(comparison)}"
        )
    return standalone(
        f"Second Opinion: {comparison.id}",
        f'{results_view.to_static(results_view.draw(comparison))}<h2>Scores</h2><div class="board">{scores}'
        f"{tables.measures_table(comparison)}{tables.overlap_table(comparison)}<h2>Medical concepts</h2>"
        f"{tables.concepts_table(comparison)}<h2>How far to trust the check</h2>{wording.reliability()}</div>"
        f"<script>{results_view.SCRIPT}link(document.querySelector('.board'))</script>",
    )
