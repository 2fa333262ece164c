"""The side-by-side view, as HTML that the page and the report share: a frame, and the slots that fill in over time."""

from collections import defaultdict
from typing import TypedDict

from markupsafe import Markup

from summarizers.engine.comparison import Comparison
from summarizers.export import column, left_out, scoreboard
from summarizers.export.column import Column
from summarizers.export.markup import asset, macros, marked
from summarizers.text.document import Document

STYLE, SCRIPT = asset("export/results_view.css") + asset("export/board.css"), asset("export/links.js")
_html = macros("export/results_view.html", notice=left_out.notice, by_kind=left_out.by_kind, name=left_out.name)


class ResultsView(TypedDict):
    frame: str
    slots: dict[str, str]


def draw(comparison: Comparison, running: bool = False, filled: bool = False) -> ResultsView:
    """`filled` puts the slots into the frame, for a view that will not change."""
    document, columns = comparison.document, column.columns_of(comparison)
    ready = {result.method: result for result in comparison.results}
    statements = {name: list(column.statements_of(result, document)) for name, result in ready.items()}
    drawn_from = {name: sorted({i for each in shown for i in each.sources}) for name, shown in statements.items()}
    slots = {
        "scores": scoreboard.draw(comparison, columns, drawn_from, running),
        "source": _source(document, columns, drawn_from),
        "points": _key_points(comparison, columns),
    }
    for each in columns:
        slots[each.slot] = column.draw(each, ready.get(each.name), document, statements.get(each.name, ()), running)
    any_grey = document.asides or any(sentence.role != "body" for sentence in document.sentences)
    return {"frame": _html.frame(columns, comparison.request, any_grey, slots if filled else {}), "slots": slots}


def to_static(comparison: Comparison) -> Markup:
    return Markup('<div class="results-view">{}</div>').format(draw(comparison, filled=True)["frame"])


def _key_points(comparison: Comparison, columns: list[Column]) -> str:
    verdicts = dict.fromkeys(comparison.names, ()) | {result.method: result.key_points for result in comparison.results}
    return _html.key_points(points, columns, verdicts) if (points := comparison.key_points) else ""


def _source(document: Document, columns: list[Column], drawn_from: dict[str, list[int]]) -> str:
    text, picks = document.text, defaultdict(list)
    for each in columns:
        opening = _html.picked(each)
        for index in drawn_from.get(each.name, ()):
            picks[index].append(opening)
    marks = [aside for aside in reversed(document.asides) if aside.inline]
    spans = [(a.start, a.end, -1, str(a.kind)) for a in document.asides if not a.inline]
    spans += [(s.start, s.end, index, "" if s.role == "body" else s.role) for index, s in enumerate(document.sentences)]
    parts, position = [], 0
    for start, end, index, kind in sorted(spans):
        content, inside = text[start:end], []
        while index >= 0 and marks and marks[-1].start < end:
            mark = marks.pop()
            inside.append((mark.start - start, mark.end - start))
        content = marked(content, aside=inside)
        parts.append((text[position:start], content, index, kind, picks.get(index, ())))
        position = end
    return _html.source(parts, text[position:])
