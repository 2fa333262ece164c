"""The check: exact rules and an entailment model, for every claim that is not a whole sentence of the source."""

import re
from collections.abc import Sequence
from dataclasses import replace

from summarizers.facts.addenda import with_addenda
from summarizers.facts.chatter import is_chatter
from summarizers.facts.judgement import judge
from summarizers.facts.notes import lost_context, omissions
from summarizers.facts.points import KeyPoints, Retention
from summarizers.facts.rules import apply_rules
from summarizers.facts.rules.questions import is_question
from summarizers.facts.source import Alignment, SourceIndex
from summarizers.facts.verdict import Flag, Verdict
from summarizers.knowledge import ConceptFinder, vocabulary
from summarizers.knowledge.misspellings import english
from summarizers.models.entailment import Entailment, entailment_model
from summarizers.text.claims import Claim, claims_of
from summarizers.text.document import Document
from summarizers.text.parse import parse
from summarizers.text.quoting import quotations
from summarizers.text.sentences import split_sentences

_LIST_NUMBER = re.compile(r"^\s*\(?\d{1,2}[.)](?=\s|$)|(?<=[a-z]{3}\. )\d{1,2}\.$")
_BEFORE_A_UNIT = re.compile(r"(?<=\d) (?=[a-z])")


def warm() -> None:
    """Load the vocabulary and the models."""
    from summarizers.models.embeddings import encoder

    vocabulary()
    english()
    encoder()
    entailment_model()([("The model is loaded.", "It is loaded.")])


class Checker:
    """Checks claims against one document. It holds the document's words, so keep it no longer than the document."""

    def __init__(
        self, document: Document, model: Entailment | None = None, finder: ConceptFinder | None = None
    ) -> None:
        self._model = model or (lambda pairs: entailment_model()(pairs))
        self.source = SourceIndex(document, finder)
        spelt = self.source.statements[: len(document.sentences)]
        self._copies = {_plain(statement.spelt): statement.index for statement in spelt}
        self._copies |= {_plain(sentence.quoted): index for index, sentence in enumerate(document.sentences)}
        self._copies |= {_plain(line.text): line.places[0] for line in quotations(document.sentences)}

    def check_claims(self, sentences: Sequence[str]) -> list[Verdict]:
        """A verdict on each sentence. Spans are offsets into that sentence."""
        screened = [self._screen(sentence) for sentence in sentences]
        judged = iter(judge(self._model, [(found, verdict.flags) for verdict, found in screened if found]))
        verdicts = [next(judged) if found else verdict for verdict, found in screened]
        if self.source.addenda:
            aligned = (found or self.source.align(text) for text, (_, found) in zip(sentences, screened, strict=True))
            verdicts = with_addenda(self._model, list(aligned), verdicts)
        return list(map(self._in_document, verdicts))

    def check(self, claim: str) -> Verdict:
        """One verdict on a text of any length, as good as its worst sentence. Spans are offsets into the text."""
        parts = [Claim(0, 0, len(claim), claim)] if _plain(claim) in self._copies else _cut(claim)
        verdicts = self.check_claims([part.text for part in parts])
        flags = tuple(_in_text(flag, part) for part, one in zip(parts, verdicts, strict=True) for flag in one.flags)
        evidence = tuple(dict.fromkeys(index for verdict in verdicts for index in verdict.evidence))
        return Verdict(not flags, min((verdict.score for verdict in verdicts), default=1.0), flags, evidence)

    def screen(self, sentence: str) -> Verdict:
        """The rules alone, without the model. What fails here fails `check_claims` too."""
        return self._in_document(self._screen(sentence)[0])

    def notes(self, sentences: Sequence[str], retained: Sequence[Retention] | None = None) -> list[Flag]:
        """Remarks on a whole summary: copied sentences that lost their context, and the key points that it omits."""
        retained = KeyPoints(self.source.document).judge(sentences) if retained is None else retained
        copied = [self._copies.get(_plain(sentence)) for sentence in sentences]
        return [*lost_context(self.source.document, copied), *omissions(retained)]

    def _screen(self, sentence: str) -> tuple[Verdict, Alignment | None]:
        """The rules' verdict, and the alignment if the model must still be asked."""
        if (copied := self._copies.get(_plain(sentence))) is not None:
            return Verdict(True, 1.0, (), (copied,)), None
        alignment = self.source.align(_LIST_NUMBER.sub(lambda number: " " * len(number[0]), sentence))
        if not alignment.claim.words or is_chatter(alignment.claim):
            return Verdict(True, 1.0), None
        flags = apply_rules(alignment)
        passing, to_ask = (1.0, None) if is_question(sentence) else ((1 + alignment.coverage) / 2, alignment)
        return Verdict(not flags, 0.1 / len(flags) if flags else passing, flags, alignment.indexes), to_ask

    def _in_document(self, verdict: Verdict) -> Verdict:
        """Tables and captions are evidence too, but have no index that a caller could look up."""

        def known(indexes: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(index for index in indexes if index < len(self.source.document.sentences))

        flags = tuple(replace(flag, evidence=known(flag.evidence)) for flag in verdict.flags)
        return replace(verdict, flags=flags, evidence=known(verdict.evidence))


def _plain(sentence: str) -> str:
    return _BEFORE_A_UNIT.sub("", " ".join(sentence.lower().split())).rstrip(". ")


def _cut(text: str) -> list[Claim]:
    if "\n" in text.strip():  # it may have headings and lists
        return list(claims_of(parse(text)))
    return [Claim(start, start, end, text[start:end]) for start, end in split_sentences(text)]


def _in_text(flag: Flag, claim: Claim) -> Flag:
    """The doubt may lie in a heading on another line."""
    span = flag.span or (0, len(claim.text))
    start, end = (max(claim.end - len(claim.text) + offset, claim.body) for offset in span)
    return replace(flag, span=(start, end if end > start else claim.end))
