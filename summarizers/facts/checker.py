"""The check: exact rules and an entailment model, for every claim that is not a whole sentence of the source."""

import re
from collections.abc import Sequence
from dataclasses import replace

from summarizers.facts.addenda import with_addenda
from summarizers.facts.judgement import judge
from summarizers.facts.lexicon import LEAD_IN
from summarizers.facts.notes import lost_context, omissions
from summarizers.facts.points import KeyPoints, Retention
from summarizers.facts.reading import Statement, content_keys
from summarizers.facts.rules import apply_rules
from summarizers.facts.rules.questions import is_question
from summarizers.facts.source import Alignment, SourceIndex
from summarizers.facts.verdict import Flag, Verdict
from summarizers.knowledge import ConceptFinder, vocabulary
from summarizers.knowledge.misspellings import english
from summarizers.models.entailment import Entailment, entailment_model
from summarizers.text.document import Document
from summarizers.text.quoting import quotations
from summarizers.text.sentences import split_sentences

_LIST_NUMBER = re.compile(r"^\s*\(?\d{1,2}[.)](?=\s|$)|(?<=[a-z]{3}\. )\d{1,2}\.$")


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
        self._copies = {_plain(sentence.quoted): index for index, sentence in enumerate(document.sentences)}
        self._copies |= {_plain(line.text): line.places[0] for line in quotations(document.sentences)}

    def check_claims(self, sentences: Sequence[str]) -> list[Verdict]:
        """A verdict on each sentence. Spans are offsets into that sentence."""
        screened = [self._screen(sentence) for sentence in sentences]
        judged = iter(judge(self._model, [(found, verdict.flags) for verdict, found in screened if found]))
        verdicts = [next(judged) if found else verdict for verdict, found in screened]
        if self.source.addenda:
            aligned = (found or self.source.align(text) for text, (_, found) in zip(sentences, screened, strict=True))
            verdicts = [with_addenda(self._model, *pair) for pair in zip(aligned, verdicts, strict=True)]
        return list(map(self._in_document, verdicts))

    def check(self, claim: str) -> Verdict:
        """One verdict on a text of any length, as good as its worst sentence. Spans are offsets into the text."""
        spans = [(0, len(claim))] if _plain(claim) in self._copies else split_sentences(claim)
        verdicts = self.check_claims([claim[start:end] for start, end in spans])
        flags = tuple(
            replace(flag, span=(flag.span[0] + start, flag.span[1] + start) if flag.span else (start, end))
            for (start, end), verdict in zip(spans, verdicts, strict=True)
            for flag in verdict.flags
        )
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
        if not alignment.claim.words or _is_lead_in(alignment.claim):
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
    return " ".join(sentence.lower().split()).rstrip(". ")


def _is_lead_in(claim: Statement) -> bool:
    """ "Key findings:" claims nothing, but "She died after the following:" does."""
    return claim.text.rstrip().endswith(":") and content_keys(claim.words) <= LEAD_IN
