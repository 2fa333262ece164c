"""Orders a model's drafts of a question by likelihood, concepts kept, agreement and use of the patient's words."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from summarizers.abstractive.writer import Draft
from summarizers.facts.lexicon import stem
from summarizers.facts.rules.questions import is_question
from summarizers.knowledge import ConceptFinder
from summarizers.knowledge.misspellings import is_real, respells
from summarizers.text.terms import content_words, plain_words

COVERAGE_WEIGHT, AGREEMENT_WEIGHT, OWN_SHARE_WEIGHT, OWN_WORD_WEIGHT = 0.2, 0.5, 0.5, 0.04
SLIP_COST = 0.5  # of a mistyped word that another draft spells right
# The training pairs have "[NAME]" for names, and some ask "What are the latest research on".
_LEARNED_FAULT = re.compile(r"\[[A-Z]+\]|\bare the (?:latest )?(?:research|information) (?:on|for|about)\b")


def well_formed(text: str) -> bool:
    """One whole question that does not stutter."""
    stutters = max(Counter(pairwise(content_words(text))).values(), default=1) > 1
    return is_question(text) and text.count("(") == text.count(")") and not stutters and not _LEARNED_FAULT.search(text)


def rerank(drafts: Sequence[Draft], message: str, finder: ConceptFinder, most_words: int) -> list[Draft]:
    """The well-formed drafts, best first."""
    wanted = {mention.id for mention in finder.find(message)}
    typed = set(map(stem, content_words(message)))
    used = {word for draft in drafts for word in plain_words(draft.text)}
    doubtful = [word for word in used if not is_real(word)]
    mistyped = {word for word in doubtful if any(respells(other, [word]) for other in used.difference(doubtful))}
    pairs = {draft.text: set(pairwise(plain_words(draft.text))) for draft in drafts}

    def merit(draft: Draft) -> tuple[bool, float]:
        kept = wanted.intersection(mention.id for mention in finder.find(draft.text))
        own = pairs[draft.text]
        # What most drafts say is safer than what one says.
        agreement = fmean(2 * len(own & other) / max(len(own) + len(other), 1) for other in pairs.values())
        score = draft.log_likelihood + COVERAGE_WEIGHT * len(kept) / max(len(wanted), 1) + AGREEMENT_WEIGHT * agreement
        # Left to its likelihood, the model asks "What are the treatments for" whatever the patient asked.
        words = set(map(stem, content_words(draft.text)))
        score += len(words & typed) * (OWN_SHARE_WEIGHT / max(len(words), 1) + OWN_WORD_WEIGHT)
        score -= SLIP_COST * len(mistyped.intersection(plain_words(draft.text)))
        return len(draft.text.split()) <= most_words, score

    return sorted((draft for draft in drafts if well_formed(draft.text)), key=merit, reverse=True)
