"""Scores or ranks as bars along the document."""

from summarizers.explain import Explanation
from summarizers.explain.scores import Bar, ScoreLine
from summarizers.export.explain.extractor import Sentences
from summarizers.export.explain.parts import WIDTH, backdrop, label_width, parts, sections, spread
from summarizers.export.wording import counted

TOP, BASE, WIDEST = 44, 230, 60


def draw_bars(explanation: Explanation, view: ScoreLine) -> str:
    sentences = Sentences(explanation, [bar.sentence for bar in view.bars])
    count, run = len(explanation.document.sentences), view.sentences_a_bar
    highest = max(bar.height for bar in view.bars)
    marks, tips = [], {}
    for place, bar in enumerate(view.bars):
        left, room = WIDTH * place * run / count, WIDTH * min(run, count - place * run) / count
        width, height = min(0.78 * room, WIDEST), max(1.5, (BASE - TOP) * bar.height / (highest or 1))
        tips[bar.sentence] = left + room / 2, BASE - height
        shapes = (
            f'<rect class="slot" x="{left:.1f}" y="{TOP - 6}" width="{room:.1f}" height="{BASE - TOP + 6}"/>'
            f'<rect class="bar" x="{left + (room - width) / 2:.1f}" y="{BASE - height:.1f}" width="{width:.1f}" '
            f'height="{height:.1f}"/>'
        )
        marks.append(sentences.mark(bar.sentence, shapes, _details(bar)))
    gap = min(label_width(count), WIDTH / len(sentences.labelled))
    places = spread([tips[index][0] for index in sentences.labelled], gap, gap / 2, WIDTH - gap / 2)
    labels = "".join(
        f'<path class="leader" d="M{tips[index][0]:.1f} {tips[index][1]:.1f}V{TOP - 6}L{place:.1f} 22"/>'
        f'<text class="number" x="{place:.1f}" y="17" text-anchor="middle">{index + 1}</text>'
        for index, place in zip(sentences.labelled, places, strict=True)
    )
    notes = [
        f"The tallest bar is a score of {highest:.2f}, on a scale from 0 to 1."
        if view.scored
        else "This method gives an order and no scores.",
        f"A bar stands for {run} sentences in a row, and shows their best, a chosen one first." if run > 1 else "",
    ]
    sample = '<rect class="bar" x="-4" y="-10" width="8" height="20"/>'
    key = {
        f"sentence: taller {'scores higher' if view.scored else 'ranks earlier'}": sample,
        "chosen, with its number": f'<g class="chosen">{sample}</g>',
    }
    figure = "".join([*marks, backdrop([labels]), parts.axis(sections(explanation.document), BASE)])
    return sentences.stage(figure, (WIDTH, BASE + 28), "Sentences along the text", key, notes, wide=True)


def _details(bar: Bar) -> list[tuple[str, str]]:
    if bar.network is None:
        return []
    lowered = f", lowered from {bar.network:.2f} for having few content words"
    raised = f", raised from {bar.network:.2f} for stating a key point"
    change = "" if abs(bar.network - bar.height) <= 0.005 else lowered if bar.height < bar.network else raised
    details = [("Score", f"{bar.height:.2f}{change}")]
    if edges := bar.hyperedges:
        details += [
            ("Joined by section", f"with {counted(edges.section, 'other sentence')}"),
            ("Joined by topic", f"with {counted(edges.topic, 'other sentence')}"),
            ("Joined by keyword", ", ".join(edges.keywords) or "none"),
        ]
    return details
