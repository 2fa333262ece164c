"""A patient's message or a consultation -> its chief complaint as one question."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from summarizers.facts.rules.questions import is_question
from summarizers.knowledge import ConceptFinder
from summarizers.knowledge.misspellings import corrected, is_real, respells
from summarizers.methods.analysis import Analysis
from summarizers.methods.asking import explicit_questions
from summarizers.methods.generation.grounding import quote
from summarizers.methods.generation.repair import repair
from summarizers.methods.generation.writer import Candidate
from summarizers.methods.summary import Request, Statement, Summary
from summarizers.methods.t5.beams import TunedT5
from summarizers.methods.t5.message import complaint_first, message_of
from summarizers.text.document import Document
from summarizers.text.terms import content_words, plain_words

BEAMS = 8
COVERAGE_WEIGHT = 0.2
SLIP_COST = 0.5  # of a word that is none: one that the model made up, or that another candidate spells right
_PLACEHOLDER = re.compile(r"\[[A-Z]+\]")  # the training messages have "[NAME]" for names
_DECISION = re.compile(r"should (?:i|we)\b|do (?:i|we) (?:need|have to)\b", re.IGNORECASE)
_WORD = re.compile(r"\b[A-Za-z]+\b")


def ask(request: Request, analysis: Analysis, model: TunedT5) -> Summary:
    document, finder = request.document, analysis.finder()
    read, typed = message_of(document, finder)
    corrections = {word: name for word in dict.fromkeys(_WORD.findall(typed)) if (name := corrected(word))}
    message = _WORD.sub(lambda word: corrections.get(word[0], word[0]), typed)
    candidates = model.candidates(model.prompter.prompt("question", message), BEAMS, own_opening(document))

    def stated(candidate: Candidate) -> Statement:
        sources = analysis.trace(candidate.text, read) or read[:1]
        return Statement(candidate.text, sources, passage=read, pieces=candidate.pieces)

    def own_words() -> Statement:
        return quote(request, complaint_first(document, finder)[0])

    most_words = request.words if request.words < request.ceiling else sys.maxsize
    ranked = [stated(candidate) for candidate in rerank(candidates, message, finder, most_words)]
    raw = final = ranked[0] if ranked else own_words()
    if request.repair:
        final = repair(analysis, [raw], lambda _: [[*ranked, own_words()]]).get(raw, raw)

    notes = [f"Read “{word}” as “{name}”." for word, name in corrections.items() if name in final.text.lower()]
    if any(sentence.role == "body" and index not in read for index, sentence in enumerate(document.sentences)):
        notes.append("It read only the sentences that seem to state the complaint.")
    before = (raw,) if request.repair else None
    return Summary((final,), share_read=request.share_of(read), raw=before, note=" ".join(notes), read=read)


def own_opening(document: Document) -> str:
    """If the message's one question asks for a decision, its first words. Left to itself, the model asks for facts."""
    asked = [document.sentences[index].text for index in explicit_questions(document)]
    if len(asked) != 1 or not (found := _DECISION.match(asked[0])):
        return ""
    return re.sub(r"\bi\b", "I", found[0].capitalize())


def well_formed(text: str) -> bool:
    """One whole question that does not stutter."""
    stutters = max(Counter(pairwise(content_words(text))).values(), default=1) > 1
    return is_question(text) and text.count("(") == text.count(")") and not stutters and not _PLACEHOLDER.search(text)


def rerank(candidates: Sequence[Candidate], message: str, finder: ConceptFinder, most_words: int) -> list[Candidate]:
    """The well-formed candidates, best first by likelihood, the concepts that they keep, and spelling."""
    wanted, typed = {mention.id for mention in finder.find(message)}, set(plain_words(message))
    used = {word for candidate in candidates for word in plain_words(candidate.text) if word.isalpha()}
    real = set(filter(is_real, used))
    slips = {word for word in used - real if word not in typed or any(respells(other, [word]) for other in real)}

    def merit(candidate: Candidate) -> tuple[bool, float]:
        coverage = len(wanted.intersection(mention.id for mention in finder.find(candidate.text))) / max(len(wanted), 1)
        cost = SLIP_COST * len(slips.intersection(plain_words(candidate.text)))
        return len(candidate.text.split()) <= most_words, candidate.log_likelihood + COVERAGE_WEIGHT * coverage - cost

    return sorted((candidate for candidate in candidates if well_formed(candidate.text)), key=merit, reverse=True)
