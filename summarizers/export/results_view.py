"""The side-by-side view, as HTML that the page and the report share: a frame, and the slots that fill in over time."""

import re
from collections import defaultdict
from html import escape
from pathlib import Path
from typing import TypedDict

from summarizers.engine.comparison import Comparison
from summarizers.export.column import column_body
from summarizers.export.markup import chip, counted, marked
from summarizers.export.palette import Look, looks

STYLE = (Path(__file__).parent / "board.css").read_text("utf-8")
SCRIPT = (Path(__file__).parent / "links.js").read_text("utf-8")
GROUPS = {
    "extractive": ("Extractive", "picks the source's sentences"),
    "abstractive": ("Abstractive", "writes its own"),
    "added": ("From elsewhere", "checked like the rest"),
}


class Board(TypedDict):
    frame: str
    slots: dict[str, str]


def draw(comparison: Comparison, running: bool = False) -> Board:
    look = looks(comparison.names)
    entries: list[tuple[str, str, str, str]] = [(m.name, m.title, m.family, m.blurb) for m in comparison.methods]
    entries += [(name, name, "added", "") for name in comparison.others]
    ready = {result.method: result for result in comparison.results}
    slots, groups = {"source": _source(comparison, look)}, defaultdict(list)
    for number, (name, title, family, blurb) in enumerate(entries):
        result = ready.get(name)
        waiting = (
            f'<p class="status {"pending" * running}">{"Working…" if running else "Stopped before it finished"}</p>'
        )
        slots[f"m{number}"] = (
            f'<h4 title="{escape(blurb)}">{chip(look[name])}{escape(result.title if result else title)}</h4>'
            + (column_body(comparison, result, running) if result else waiting)
        )
        style = f"--hue:{look[name].colour}"
        groups[family].append(f'<article data-method="{escape(name)}" data-slot="m{number}" style="{style}"></article>')
    columns = "".join(
        f'<section class="group" style="--count:{len(groups[family])}"><h3>{title} <small>{meaning}</small></h3>'
        f'<div class="columns">{"".join(groups[family])}</div></section>'
        for family, (title, meaning) in GROUPS.items()
        if family in groups
    )
    frame = (
        f'<div class="groups">{columns}</div><p class="key"><label><input type="checkbox" class="show-novel" checked> '
        'Mark <span class="novel">words that are not in the source</span></label> '
        "<span>Point at a sentence to see where it came from; click it or press Enter to go there.</span></p>"
        f"<h3>Source <small>{counted(comparison.request.ceiling, 'word')}</small></h3>{_legend(comparison, look)}"
        '<div class="source" tabindex="0" role="region" aria-label="Source" data-slot="source"></div>'
    )
    return {"frame": frame, "slots": slots}


def to_static(board: Board) -> str:
    filled = re.sub(r'data-slot="(\w+)"[^>]*>', lambda slot: slot[0] + board["slots"][slot[1]], board["frame"])
    return f'<div class="board">{filled}</div>'


def _legend(comparison: Comparison, look: dict[str, Look]) -> str:
    extractive = [method for method in comparison.methods if method.family == "extractive"]
    switches = "".join(
        f'<label><input type="checkbox" checked data-shows="{m.name}"> '
        f"{_picked(m.name, escape(m.title), look[m.name], '')}</label>"
        for m in extractive
    )
    rules = "".join(
        f'.board:has([data-shows="{m.name}"]:not(:checked)) .source [data-by="{m.name}"]'
        "{--hue:transparent!important;--chip:none!important}"
        for m in extractive
    )
    agreed = '<span class="agreed">Bold: chosen by several</span>' * (len(extractive) > 1)
    aside = '<span class="aside">Grey text is kept out of summaries</span>' * bool(comparison.document.asides)
    return f'<style>{rules}</style><p class="key">{switches}{agreed}{aside}</p>'


def _picked(name: str, content: str, look: Look, title: str, depth: int = 0) -> str:
    style = f"--chip:inline-block;--hue:{look.colour};--line:{look.line};--depth:{depth}"
    badge = chip(look, title)
    return f'<span class="picked" data-by="{name}" style="{style}">{badge}{content}</span>'


def _source(comparison: Comparison, look: dict[str, Look]) -> str:
    document, text = comparison.document, comparison.document.text
    choosers = defaultdict(list)
    for result in comparison.results:
        for index in result.summary.selected:
            choosers[index].append(result)
    # A citation mark lies inside its sentence; any other aside lies between sentences.
    citations = [aside for aside in reversed(document.asides) if aside.kind == "citation"]
    parts = [
        (
            aside.start,
            aside.end,
            f'<span class="aside {aside.kind}" title="{aside.kind}">{escape(text[aside.start : aside.end])}</span>',
        )
        for aside in document.asides
        if aside.kind != "citation"
    ]
    for index, sentence in enumerate(document.sentences):
        inside = []
        while citations and citations[-1].start < sentence.end:
            mark = citations.pop()
            inside.append((mark.start - sentence.start, mark.end - sentence.start))
        html = marked(text[sentence.start : sentence.end], {"aside": inside})
        for depth, result in enumerate(reversed(choosers[index])):
            html = _picked(result.method, html, look[result.method], result.name, depth)
        agreed = ' class="agreed"' * (len(choosers[index]) > 1)
        parts.append((sentence.start, sentence.end, f'<span data-sentence="{index}"{agreed}>{html}</span>'))
    pieces, position = [], 0
    for start, end, html in sorted(parts):
        pieces += [escape(text[position:start]), html]
        position = end
    return "".join([*pieces, escape(text[position:])])
