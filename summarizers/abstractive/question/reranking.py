"""Orders a model's drafts of a question by how likely, how complete and how well formed they are."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from summarizers.abstractive.writer import Draft
from summarizers.facts.rules.questions import is_question
from summarizers.knowledge import ConceptFinder
from summarizers.text.terms import content_words, plain_words

COVERAGE_WEIGHT, AGREEMENT_WEIGHT = 0.1, 0.5
_PLACEHOLDER = re.compile(r"\[[A-Z]+\]")  # the training messages have "[NAME]" for names


def well_formed(text: str) -> bool:
    """One whole question that does not stutter."""
    stutters = max(Counter(pairwise(content_words(text))).values(), default=1) > 1
    return is_question(text) and text.count("(") == text.count(")") and not stutters and not _PLACEHOLDER.search(text)


def rerank(drafts: Sequence[Draft], message: str, finder: ConceptFinder, most_words: int) -> list[Draft]:
    """The well-formed drafts, best first."""
    wanted = {mention.id for mention in finder.find(message)}
    pairs = {draft.text: set(pairwise(plain_words(draft.text))) for draft in drafts}

    def merit(draft: Draft) -> tuple[bool, float]:
        kept = wanted.intersection(mention.id for mention in finder.find(draft.text))
        own = pairs[draft.text]
        # What most drafts say is safer than what one says.
        agreement = fmean(2 * len(own & other) / max(len(own) + len(other), 1) for other in pairs.values())
        score = draft.log_likelihood + COVERAGE_WEIGHT * len(kept) / max(len(wanted), 1) + AGREEMENT_WEIGHT * agreement
        return len(draft.text.split()) <= most_words, score

    return sorted((draft for draft in drafts if well_formed(draft.text)), key=merit, reverse=True)
