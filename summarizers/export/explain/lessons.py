"""A lesson's outcome as HTML."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from summarizers.engine.comparison import Comparison
from summarizers.explain.lessons import LESSONS
from summarizers.explain.lessons.blind_spots import REFERENCE
from summarizers.explain.lessons.lesson import Outcome
from summarizers.export.explain.parts import parts
from summarizers.export.explain.rouge import lit
from summarizers.export.markup import macros
from summarizers.export.results_view import to_static
from summarizers.text.samples import samples

MOST_EDITS = 4
_PIECE = re.compile(r"\s*(?:\w+|\S)")


def draw_setting(name: str) -> str:
    return _html.setting(LESSONS[name])


def draw_outcome(name: str, outcome: Outcome[Any]) -> str:
    return str(_html.outcome(name, LESSONS[name], outcome, samples()[LESSONS[name].sample]))


def _bart_edits(comparison: Comparison) -> list[Iterator[tuple[bool, str, str]]]:
    sentences = comparison.document.sentences
    pairs = [
        (" ".join(sentences[index].quoted for index in sorted(statement.sources)), statement.text)
        for statement in comparison["bart"].summary.statements
    ]
    return [_changes(source, written) for source, written in pairs if source != written][:MOST_EDITS]


def _changes(source: str, written: str) -> Iterator[tuple[bool, str, str]]:
    """Stretch by stretch: whether the two agree, and what each has."""
    before, after = _PIECE.findall(source), _PIECE.findall(written)
    old_keys, new_keys = ([piece.strip().lower() for piece in text] for text in (before, after))
    for change, start, end, new_start, new_end in SequenceMatcher(None, old_keys, new_keys).get_opcodes():
        yield change == "equal", "".join(before[start:end]), "".join(after[new_start:new_end])


_html = macros(
    "export/explain/lessons.html",
    parts=parts,
    bart_edits=_bart_edits,
    lit=lit,
    to_static=to_static,
    REFERENCE=REFERENCE,
)
