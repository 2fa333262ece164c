"""One method's column: its summary, and for each line the source sentences behind it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from summarizers.engine.comparison import Comparison
from summarizers.engine.result import Result
from summarizers.export.markup import macros, marked
from summarizers.export.palette import Look, looks
from summarizers.facts.verdict import Flag, Verdict
from summarizers.methods.method import Family
from summarizers.methods.summary import Statement
from summarizers.text.document import Document
from summarizers.text.terms import content_words

MOST_CITED = 2
_DASH = re.compile(r"^[-*](?= [^\W\d])", re.MULTILINE)  # of a list; before a number it could be a minus
_html = macros("export/column.html")


class Column(NamedTuple):
    slot: str
    look: Look
    name: str
    title: str
    family: str
    blurb: str

    @property
    def place(self) -> int:
        """Of its family among the others."""
        return get_args(Family).index(self.family)


class ShownStatement(NamedTuple):
    statement: Statement
    marked_text: str
    flags: Sequence[Flag]
    notes: Sequence[Flag]
    sources: list[int]  # what a flag cites, then the closest first
    copied: bool
    is_chatter: bool  # a chatbot's greeting or offer, which claims nothing


def columns_of(comparison: Comparison) -> list[Column]:
    """In the order in which they are shown."""
    look = looks(comparison.names)
    entries: list[tuple[str, str, str, str]] = [(m.name, m.title, m.family, m.blurb) for m in comparison.methods]
    entries += [(name, name, "added", "") for name in comparison.others]
    columns = (Column(f"m{number}", look[entry[0]], *entry) for number, entry in enumerate(entries))
    return sorted(columns, key=lambda column: column.place)


def statements_of(result: Result, document: Document) -> Iterator[ShownStatement]:
    assessment = result.assessment
    for index, statement in enumerate(result.summary.statements):
        verdict = assessment.verdicts[index] if assessment and assessment.verdicts else None
        flags = verdict.flags if verdict else ()
        notes = [note for note in assessment.notes if note.sentence == index] if assessment else []
        cited = [source for flag in flags for source in flag.evidence][:MOST_CITED]
        own = statement.sources or list(_explaining(statement.text, verdict.evidence if verdict else (), document))
        sources = list(dict.fromkeys([*cited, *own]))
        copied = [document.sentences[source].quoted for source in sources] == [s.text for s in statement.sentences]
        # A row copied from a table is the other thing that passes outright and has no sentence to show.
        is_chatter = verdict == Verdict(True, 1.0) and not sources and statement.text not in _one_line(document.text)
        novel = assessment.novel_spans[index] if assessment and result.family != "extractive" and not is_chatter else []
        plain = _DASH.sub("•", statement.text) if result.family == "added" else statement.text
        text = marked(plain, novel=novel, doubt=[flag.span for flag in flags if flag.span])
        yield ShownStatement(statement, text, flags, notes, sources, copied, is_chatter)


def _explaining(text: str, evidence: Sequence[int], document: Document) -> Iterator[int]:
    """Of the sentences that the check read: the best, and each that accounts for a further word."""
    unexplained = set(content_words(text))
    for place, index in enumerate(evidence):
        explained = unexplained.intersection(content_words(document.sentences[index].quoted))
        if explained or not place:
            yield index
        unexplained -= explained


def _one_line(text: str) -> str:
    return " ".join(text.split())


def draw(
    column: Column, result: Result | None, document: Document, statements: Sequence[ShownStatement], running: bool
) -> str:
    return _html.column(column, result, document, statements, running)
