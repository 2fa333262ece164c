"""One method's column: its summary, and for each line the source sentences behind it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from summarizers.engine.comparison import Comparison
from summarizers.engine.result import Result
from summarizers.export.markup import macros, marked
from summarizers.export.palette import Look, looks
from summarizers.facts.verdict import Flag
from summarizers.methods.method import Family
from summarizers.methods.summary import Statement
from summarizers.text.document import Document
from summarizers.text.tracing import trace

MOST_CITED = 2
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
        read = verdict.evidence if verdict else ()
        own = statement.sources or trace(statement.text, document, read) or read[:1]
        sources = list(dict.fromkeys([*cited, *own]))
        copied = [document.sentences[source].quoted for source in sources] == [s.text for s in statement.sentences]
        is_chatter = bool(verdict and verdict.supported and not sources)
        novel = assessment.novel_spans[index] if assessment and result.family != "extractive" and not is_chatter else []
        text = marked(statement.text, novel=novel, doubt=[flag.span for flag in flags if flag.span])
        yield ShownStatement(statement, text, flags, notes, sources, copied, is_chatter)


def draw(
    column: Column, result: Result | None, document: Document, statements: Sequence[ShownStatement], running: bool
) -> str:
    return _html.column(column, result, document, statements, running)
