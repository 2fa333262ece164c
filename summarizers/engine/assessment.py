"""Scores and checks the summaries of one document."""

from dataclasses import replace
from functools import cached_property

from summarizers.engine.result import Assessment, Measures, Replacement, Result
from summarizers.errors import describe
from summarizers.facts.lexicon import NEGATIONS, stem
from summarizers.facts.points import Retention
from summarizers.facts.verdict import Flag, Span, Verdict
from summarizers.knowledge import Mention
from summarizers.knowledge.misspellings import respells
from summarizers.knowledge.shorthand import find_shorthand
from summarizers.methods.analysis import Analysis
from summarizers.methods.summary import Request, Statement
from summarizers.metrics import overlap
from summarizers.metrics.concepts import concept_coverage
from summarizers.metrics.reading_grade import reading_grade
from summarizers.metrics.rouge import Reference
from summarizers.text.terms import plain_words
from summarizers.text.wordlists import FUNCTION_WORDS

_UNMARKED = FUNCTION_WORDS - NEGATIONS | {"s"}  # as in "patient's"


class Assessor:
    def __init__(self, request: Request, analysis: Analysis) -> None:
        self._request, self._analysis = request, analysis

    @cached_property
    def source(self) -> overlap.NgramIndex:
        """The text as typed and as quoted, so that neither a heading nor a dropped citation counts as new."""
        document = self._request.document
        changed = [s.quoted for s in document.sentences if s.quoted != document.text[s.start : s.end]]
        return overlap.NgramIndex("\n".join([document.text, *changed]))

    @cached_property
    def _reference(self) -> Reference | None:
        return Reference(self._request.reference) if self._request.reference else None

    def assess(self, result: Result) -> Result:
        summary = result.summary
        final = self._assess(summary.statements)
        if summary.raw is None:
            return replace(result, assessment=final)
        raw = final if summary.raw == summary.statements else self._assess(summary.raw)
        stand_ins = {statement.replaces: statement for statement in summary.statements if statement.replaces}
        doubted = (sentence for index, _ in raw.failed for sentence in summary.raw[index].sentences)
        gone = (s.text for s in doubted if s not in summary.sentences and not self._verdict(s).supported)
        failed = list(dict.fromkeys([*gone, *stand_ins]))
        verdicts = self._analysis.verdicts(failed)
        replacements = (
            Replacement(text, v.flags, stand_ins.get(text)) for text, v in zip(failed, verdicts, strict=True)
        )
        return replace(result, assessment=final, raw_assessment=raw, replacements=tuple(replacements))

    def _assess(self, statements: tuple[Statement, ...]) -> Assessment:
        request, lines = self._request, [statement.text for statement in statements]
        sentences = [sentence.text for statement in statements for sentence in statement.sentences]
        text, apart = "\n".join(lines), "\n".join(sentences)
        compression = sum(statement.words for statement in statements) / request.ceiling
        novelty = self.source.novelty(apart)
        measures = Measures(
            compression, self.source.copied(apart), novelty[1], novelty[2], novelty[3], overlap.redundancy(text)
        )
        rouge = self._reference.score(text) if self._reference else {}
        scored = Assessment(statements, rouge, measures, tuple(map(self._new_words, lines)))
        scored = replace(scored, reading_grade=None if request.one_line else reading_grade(text))
        try:
            analysis, find = self._analysis, self._analysis.finder().find
            if request.task == "summary":  # first, as these need no model that could be missing
                scored = replace(scored, key_points=analysis.key_points().judge(sentences))
                scored = replace(scored, notes=self._notes(statements, scored.key_points))
            found = find(text)
            analysis.verdicts(sentences)  # in one batch
            return replace(
                scored,
                verdicts=tuple(map(self._verdict, statements)),
                concepts=concept_coverage(found, analysis.mentions + self._respelled(found)),
                reference_concepts=concept_coverage(found, find(request.reference)) if request.reference else None,
            )
        except Exception as error:
            return replace(scored, check_error=describe(error))

    def _new_words(self, line: str) -> list[Span]:
        """Content words and negations. Another form of a source's word, its synonym or its shorthand is not new."""
        known = [short for short in find_shorthand(line) if any(map(self._has, short.senses))]
        spans = (span for span in self.source.novel_spans(line) if not self._has(line[slice(*span)]))
        return [span for span in spans if not any(short.start <= span[0] < short.end for short in known)]

    def _has(self, phrase: str) -> bool:
        return all(word in _UNMARKED or stem(word) in self._stems for word in phrase.lower().split())

    @cached_property
    def _stems(self) -> frozenset[str]:
        text = self._request.document.text
        spelt_out = " ".join([text, *(short.senses[0] for short in find_shorthand(text))])
        return frozenset(stem(word) for word in set(overlap.words(spelt_out)) if word.isalpha())

    def _verdict(self, line: Statement) -> Verdict:
        """A line is as good as the worst of its sentences, each judged under its heading."""
        verdicts = self._analysis.verdicts([sentence.text for sentence in line.sentences])
        flags = tuple(_in_line(flag, line, n) for n, verdict in enumerate(verdicts) for flag in verdict.flags)
        evidence = tuple(dict.fromkeys(index for verdict in verdicts for index in verdict.evidence))
        return replace(min(verdicts, key=lambda verdict: verdict.score), flags=flags, evidence=evidence)

    def _notes(self, lines: tuple[Statement, ...], retained: tuple[Retention, ...]) -> tuple[Flag, ...]:
        places = [(index, n) for index, line in enumerate(lines) for n in range(len(line.sentences))]
        notes = []
        for note in self._analysis.checker.notes([lines[index].sentences[n].text for index, n in places], retained):
            if note.sentence is not None:
                index, n = places[note.sentence]
                note = replace(_in_line(note, lines[index], n), sentence=index)
            notes.append(note)
        return tuple(notes)

    def _respelled(self, mentions: list[Mention]) -> list[Mention]:
        """A name that the patient mistyped is not one that a question added."""
        if self._request.task != "question":
            return []
        typed = set(plain_words(self._request.document.text))
        return [mention for mention in mentions if respells(mention.term.lower(), typed)]


def _in_line(flag: Flag, line: Statement, part: int) -> Flag:
    """The flag on one of a line's sentences, with its span as an offset into the line."""
    if not (flag.span and line.parts):
        return flag
    start, end = (max(line.ends[part] - len(line.parts[part].text) + offset, 0) for offset in flag.span)
    return replace(flag, span=(start, end or line.ends[part]))  # the doubt may lie in a heading on another line
