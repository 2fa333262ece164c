"""From a string to a Document. Nothing else sets any of a text aside."""

import re
from collections.abc import Iterator
from dataclasses import replace

from summarizers.text.citations import find_citations
from summarizers.text.document import Aside, Document, Role, Sentence, count_words
from summarizers.text.genre import genre_of
from summarizers.text.headings import CAPTION
from summarizers.text.labels import TIMED_TURN, turn_at
from summarizers.text.layout import Layout
from summarizers.text.lines import Line, logical_lines
from summarizers.text.outline import Outline
from summarizers.text.paperwork import courtesy, paperwork
from summarizers.text.scopes import Scope
from summarizers.text.sentences import Span, split_sentences
from summarizers.text.source_text import SourceText
from summarizers.text.ticks import BOX, TYPED_TICK, unticked
from summarizers.text.wrapping import DOSED, is_row

LONGEST_ROW = 60  # words
# The hyphen stays: "anti-\ninflammatory" and "treat-\nment" look alike unless the text spells the word elsewhere.
_BROKEN_WORD = re.compile(r"\b([^\W\d_]{2,30})-[^\S\n]*\n\s*(?!(?:and|or|to)\b)([^\W\d_]+)")


def parse(text: str) -> Document:
    return _Parser(SourceText.of(text)).document()


class _Parser:
    def __init__(self, source: SourceText) -> None:
        self._source, self._text, self._genre = source, str(source), source.genre or genre_of(source)
        self._lines = logical_lines(source, self._genre)
        self._outline = Outline(self._text, self._lines, self._genre)
        self._spelled = set(re.findall(r"\w+", source.lower())) if _BROKEN_WORD.search(source) else set()
        self._typed_ticks = bool(TYPED_TICK.search(source))
        self._sentences: list[tuple[Sentence, Scope | None]] = []
        self._asides: list[Aside] = []
        self._paragraph = 0

    def document(self) -> Document:
        roles = paperwork([self._text[line.body : line.end] for line in self._lines], self._genre)
        for index, kind in enumerate(Layout(self._text, self._lines, self._genre, roles).kinds):
            line = self._lines[index]
            if kind == "content":
                self._read(index, roles.get(index))
                continue
            self._asides.append(Aside(line.start, line.end, kind))
            if kind == "heading":
                self._outline.open(index)
        sentences = tuple(
            replace(sentence, opens=scope.title) if scope and scope.governs else sentence
            for sentence, scope in self._sentences
        )
        return Document(self._source, sentences, tuple(self._asides), self._genre, self._source.left_out)

    def _read(self, index: int, role: Role | None) -> None:
        text, line, outline = self._text, self._lines[index], self._outline
        self._paragraph += not line.runs_on
        if role:
            outline.close()
        outline.enter(index)
        start = line.body
        if self._genre == "dialogue" and (turn := turn_at(text, start, line.end)):
            outline.speak(turn.speaker, index)
            self._asides.append(Aside(start, turn.end, "heading"))
            start = turn.end
        spans = [(start, line.end)] if role or self._is_one_entry(line) else split_sentences(text, start, line.end)
        for number, (first, last) in enumerate(spans):
            raw = text[first:last]
            first = line.quoted_from if first == line.body else first
            marks = sorted(self._marks(first, last), key=lambda mark: mark.start)
            plain = self._on_one_line(first, last, marks)
            if not any(map(str.isalnum, plain)):
                self._asides.append(Aside(first, last, marks[0].kind if marks else "debris"))
                continue
            self._asides += marks
            if role:
                self._sentences.append((Sentence(first, last, plain, paragraph=self._paragraph, role=role), None))
                continue
            place = outline.place(plain, raw, opens_line=not (number or line.runs_on))
            own_role = (self._genre != "article" and courtesy(plain)) or "body"
            sentence = Sentence(first, last, plain, place.headings, place.needs, self._paragraph, role=own_role)
            self._sentences.append((sentence, place.opens))

    def _is_one_entry(self, line: Line) -> bool:
        """A row, a tick box or a prescription is not cut at its full stops: its end may say "stopped"."""
        body = self._text[line.body : line.end]
        if self._genre in ("article", "dialogue") or count_words(body) > LONGEST_ROW:
            return False
        prescribed = self._outline.section == "drugs" and DOSED.match(body)
        is_whole = line.label == "table" or CAPTION.match(body)
        return bool(is_whole or (is_row(body) and "   " not in body) or BOX.search(body) or prescribed)

    def _marks(self, start: int, end: int) -> Iterator[Aside]:
        """What a summary leaves out of the sentence. A note's brackets hold data, never citations."""
        sentence = self._text[start:end]
        if self._genre == "dialogue":
            yield from (Aside(*turn.span(), "heading", True) for turn in TIMED_TURN.finditer(self._text, start, end))
            return
        boxes: list[Span] = unticked(sentence, typed=self._typed_ticks and self._outline.section != "plan")
        yield from (Aside(start + first, start + last, "unticked", True) for first, last in boxes)
        if not boxes and self._genre in ("article", "other"):
            yield from (
                Aside(start + first, start + last, "citation", True) for first, last in find_citations(sentence)
            )

    def _on_one_line(self, start: int, end: int, marks: list[Aside]) -> str:
        def mend(word: re.Match[str]) -> str:
            whole = word[1] + word[2]
            return whole if whole.lower() in self._spelled else f"{word[1]}-{word[2]}"

        kept = []
        for mark in marks:
            before = self._text[start : mark.start]
            kept.append(before.rstrip() if mark.kind == "citation" else f"{before.rstrip().rstrip(';,|')} ")
            start = mark.end
        sentence = "".join([*kept, self._text[start:end]])
        plain = " ".join((_BROKEN_WORD.sub(mend, sentence) if self._spelled else sentence).split())
        plain = plain.replace(" ;", ";").lstrip(";, ") if marks and marks[0].kind == "unticked" else plain
        return plain[:-1] if plain.endswith(".;") else plain
