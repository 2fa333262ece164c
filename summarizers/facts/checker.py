"""The check: exact rules first, then an entailment model for the claims that pass them and are not copies."""

import re
from collections.abc import Sequence
from dataclasses import replace

from summarizers.facts.notes import lost_context, omissions
from summarizers.facts.points import KeyPoints, Retention
from summarizers.facts.premise import model_input, short_premise, wide_premise
from summarizers.facts.rules import apply_rules
from summarizers.facts.rules.questions import is_question
from summarizers.facts.source import MOST_EVIDENCE, Alignment, Source
from summarizers.facts.verdict import Flag, Verdict
from summarizers.knowledge import ConceptFinder, vocabulary
from summarizers.models.entailment import Entailment, entailment_model
from summarizers.text.document import Document
from summarizers.text.quoting import quotations
from summarizers.text.sentences import split_sentences

ENTAILED = 0.3  # the model's probability at which a claim passes
REWORDED = 0.9  # with less of its weight in the evidence, a failed claim is read again with more of the source
_LIST_NUMBER = re.compile(r"^\s*\(?\d{1,2}[.)](?=\s|$)|(?<=[a-z]{3}\. )\d{1,2}\.$")


def warm() -> None:
    """Load the vocabulary and the models."""
    from summarizers.models.embeddings import encoder

    vocabulary()
    encoder()
    entailment_model()([("The model is loaded.", "It is loaded.")])


class Checker:
    """Checks claims against one document. It holds the document's words, so keep it no longer than the document."""

    def __init__(
        self, document: Document, model: Entailment | None = None, finder: ConceptFinder | None = None
    ) -> None:
        self._model = model or (lambda pairs: entailment_model()(pairs))
        self.source = Source(document, finder)
        self._copies = {_plain(sentence.quoted): index for index, sentence in enumerate(document.sentences)}
        self._copies |= {_plain(line.text): line.places[0] for line in quotations(document.sentences)}

    def check_claims(self, sentences: Sequence[str]) -> list[Verdict]:
        """A verdict on each sentence. Spans are offsets into that sentence."""
        screened = [self._screen(sentence) for sentence in sentences]
        verdicts = [verdict for verdict, _ in screened]
        open_claims = {index: alignment for index, (_, alignment) in enumerate(screened) if alignment}
        for index, verdict in zip(open_claims, _ask_model(self._model, list(open_claims.values())), strict=True):
            verdicts[index] = verdict
        return verdicts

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
        return self._screen(sentence)[0]

    def notes(self, sentences: Sequence[str], retained: Sequence[Retention] | None = None) -> list[Flag]:
        """Remarks on a whole summary: copied sentences that lost their context, and the key points that it omits."""
        retained = KeyPoints(self.source.document).judge(sentences) if retained is None else retained
        copied = [self._copies.get(_plain(sentence)) for sentence in sentences]
        return [*lost_context(self.source.document, copied), *omissions(retained)]

    def _screen(self, sentence: str) -> tuple[Verdict, Alignment | None]:
        """The rules' verdict, and the alignment if the model must still be asked."""
        if (copied := self._copies.get(_plain(sentence))) is not None:
            return Verdict(True, 1.0, (), (copied,)), None
        unnumbered = _LIST_NUMBER.sub(lambda number: " " * len(number[0]), sentence)
        alignment = self.source.align(self.source.reader.read(unnumbered))
        if flags := apply_rules(alignment):
            return Verdict(False, 0.1 / len(flags), flags, alignment.indexes), None
        is_lead_in = sentence.endswith(":") and not (alignment.claim.numbers or alignment.claim.mentions)
        if is_lead_in or is_question(sentence) or not alignment.claim.words or _is_excerpt(alignment):
            return Verdict(True, 1.0, (), alignment.indexes), None
        return Verdict(True, (1 + alignment.coverage) / 2, (), alignment.indexes), alignment


def _plain(sentence: str) -> str:
    return " ".join(sentence.lower().split()).rstrip(". ")


def _is_excerpt(alignment: Alignment) -> bool:
    """Whether the claim is one unbroken stretch of a statement that neither asks nor supposes."""
    claim = _plain(alignment.claim.text)
    for statement in alignment.evidence[:1]:
        before, found, _ = f" {_plain(statement.text)} ".replace(",", " ,").partition(f" {claim.replace(',', ' ,')} ")
        opens_clause = not before or before.endswith((",", ";", ":", " that", " and", " but"))
        return bool(found) and opens_clause and " if " not in before and not statement.text.endswith("?")
    return False


def _ask_model(model: Entailment, alignments: list[Alignment]) -> list[Verdict]:
    premises = [short_premise(alignment) for alignment in alignments]
    scores = _entailment(model, list(zip(alignments, premises, strict=True)))
    evidence = [alignment.indexes for alignment in alignments]
    again = {
        index: wide
        for index, alignment in enumerate(alignments)
        if scores[index] < ENTAILED and alignment.coverage < REWORDED
        if set(wide := wide_premise(alignment)) != set(premises[index])
    }
    for index, score in zip(again, _entailment(model, [(alignments[i], again[i]) for i in again]), strict=True):
        if score >= ENTAILED:
            evidence[index] = tuple(again[index][:MOST_EVIDENCE])
        scores[index] = max(scores[index], score)
    return list(map(_verdict, alignments, scores, evidence))


def _entailment(model: Entailment, cases: list[tuple[Alignment, list[int]]]) -> list[float]:
    pairs = [model_input(*case) for case in cases if case[1]]
    scores = iter(model(pairs) if pairs else ())
    return [next(scores) if premise else 0.0 for _, premise in cases]


def _verdict(alignment: Alignment, probability: float, evidence: tuple[int, ...]) -> Verdict:
    if probability >= ENTAILED:
        return Verdict(True, 0.5 + 0.5 * (probability - ENTAILED) / (1 - ENTAILED), (), evidence)
    found = set().union(*(statement.keys for statement in alignment.evidence))
    new = [word for word in alignment.claim.words if word.content and word.key not in found]
    reason = "The closest source sentences do not say this." if found else "Nothing in the source resembles this."
    flag = Flag("entailment", reason, (new[0].start, new[-1].end) if new else None, evidence)
    return Verdict(False, 0.5 * probability / ENTAILED, (flag,), evidence)
