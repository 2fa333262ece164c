"""The side-by-side view, as HTML that the page and the report share: a frame, and the slots that fill in over time."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, TypedDict, get_args

from markupsafe import Markup

from summarizers.engine.comparison import Comparison
from summarizers.engine.result import Result
from summarizers.export import left_out
from summarizers.export.markup import asset, macros, marked
from summarizers.export.palette import Look, looks
from summarizers.methods.method import Family

STYLE, SCRIPT = asset("export/results_view.css"), asset("export/links.js")
MOST_EVIDENCE = 2
_html = macros("export/results_view.html", notice=left_out.notice, by_kind=left_out.by_kind, name=left_out.name)
_column_html = macros("export/column.html")


class ResultsView(TypedDict):
    frame: str
    slots: dict[str, str]


class _Column(NamedTuple):
    slot: str
    look: Look
    name: str
    title: str
    family: str
    blurb: str


def draw(comparison: Comparison, running: bool = False, filled: bool = False) -> ResultsView:
    """`filled` puts the slots into the frame, for a view that will not change."""
    look, document = looks(comparison.names), comparison.document
    entries: list[tuple[str, str, str, str]] = [(m.name, m.title, m.family, m.blurb) for m in comparison.methods]
    entries += [(name, name, "added", "") for name in comparison.others]
    columns = {entry[0]: _Column(f"m{number}", look[entry[0]], *entry) for number, entry in enumerate(entries)}
    ready = {result.method: result for result in comparison.results}
    slots = {"source": _source(comparison, columns), "points": _key_points(comparison, columns)}
    for name, column in columns.items():
        statements = _statements(comparison, ready[name]) if name in ready else ()
        slots[column.slot] = _column_html.column(column, ready.get(name), document, statements, running)
    words, any_grey = comparison.request.ceiling, document.asides or any(s.role != "body" for s in document.sentences)
    frame = _html.frame(list(columns.values()), words, document.unread, any_grey, slots if filled else {})
    return {"frame": frame, "slots": slots}


def to_static(comparison: Comparison) -> Markup:
    return Markup('<div class="results-view">{}</div>').format(draw(comparison, filled=True)["frame"])


def _statements(comparison: Comparison, result: Result) -> Iterator[tuple[object, ...]]:
    assessment, sentences = result.assessment, comparison.document.sentences
    for index, statement in enumerate(result.summary.statements):
        verdict = assessment.verdicts[index] if assessment and assessment.verdicts else None
        flags = verdict.flags if verdict else ()
        notes = [note for note in assessment.notes if note.sentence == index] if assessment else []
        cited = [source for flag in flags for source in flag.evidence]
        sources = list(dict.fromkeys([*cited, *(statement.sources or (verdict.evidence if verdict else ()))]))
        quotes = [sentences[source].quoted for source in sources[: max(MOST_EVIDENCE, len(statement.parts))]]
        copied = quotes == [part.text for part in statement.sentences]
        novel = assessment.novel_spans[index] if assessment and result.family != "extractive" else []
        text = marked(statement.text, novel=novel, doubt=[flag.span for flag in flags if flag.span])
        yield statement, text, flags, notes, " ".join(map(str, sources)), quotes, copied


def _key_points(comparison: Comparison, columns: dict[str, _Column]) -> str:
    verdicts = dict.fromkeys(columns, ()) | {result.method: result.key_points for result in comparison.results}
    in_view = sorted(columns.values(), key=lambda column: get_args(Family).index(column.family))
    return _html.key_points(points, in_view, verdicts) if (points := comparison.key_points) else ""


def _source(comparison: Comparison, columns: dict[str, _Column]) -> str:
    document, text = comparison.document, comparison.document.text
    choosers = defaultdict(list)
    for result in comparison.results:
        for index in result.summary.selected:
            choosers[index].append(result.method)
    marks = [aside for aside in reversed(document.asides) if aside.inline]
    spans = [(a.start, a.end, -1, str(a.kind)) for a in document.asides if not a.inline]
    spans += [(s.start, s.end, index, "" if s.role == "body" else s.role) for index, s in enumerate(document.sentences)]
    parts, position, picked = [], 0, cache(lambda name, depth: _html.picked(columns[name], columns[name].title, depth))
    for start, end, index, kind in sorted(spans):
        content, inside, picks = text[start:end], [], []
        while index >= 0 and marks and marks[-1].start < end:
            mark = marks.pop()
            inside.append((mark.start - start, mark.end - start))
        if names := choosers.get(index):
            picks = [picked(name, len(names) - place) for place, name in enumerate(names, 1)]
        parts.append((text[position:start], marked(content, aside=inside) if inside else content, index, kind, picks))
        position = end
    return _html.source(parts, text[position:])
