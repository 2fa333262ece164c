"""Orders a model's drafts of a question by their likelihood, the concepts that they keep, and their form."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from summarizers.facts.rules.questions import is_question
from summarizers.knowledge import ConceptFinder
from summarizers.knowledge.misspellings import is_real, respells
from summarizers.methods.generation.writer import Draft
from summarizers.text.terms import content_words, plain_words

COVERAGE_WEIGHT = 0.2
SLIP_COST = 0.5  # of a word that is none: one that the model made up, or that another draft spells right
_PLACEHOLDER = re.compile(r"\[[A-Z]+\]")  # the training messages have "[NAME]" for names


def well_formed(text: str) -> bool:
    """One whole question that does not stutter."""
    stutters = max(Counter(pairwise(content_words(text))).values(), default=1) > 1
    return is_question(text) and text.count("(") == text.count(")") and not stutters and not _PLACEHOLDER.search(text)


def rerank(drafts: Sequence[Draft], message: str, finder: ConceptFinder, most_words: int) -> list[Draft]:
    """The well-formed drafts, best first."""
    wanted, typed = {mention.id for mention in finder.find(message)}, set(plain_words(message))
    used = {word for draft in drafts for word in plain_words(draft.text) if word.isalpha()}
    real = set(filter(is_real, used))
    slips = {word for word in used - real if word not in typed or any(respells(other, [word]) for other in real)}

    def merit(draft: Draft) -> tuple[bool, float]:
        coverage = len(wanted.intersection(mention.id for mention in finder.find(draft.text))) / max(len(wanted), 1)
        cost = SLIP_COST * len(slips.intersection(plain_words(draft.text)))
        return len(draft.text.split()) <= most_words, draft.log_likelihood + COVERAGE_WEIGHT * coverage - cost

    return sorted((draft for draft in drafts if well_formed(draft.text)), key=merit, reverse=True)
