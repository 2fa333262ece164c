"""What the model reads to find the chief complaint: a whole message, or the telling part of a long one."""

import re
from collections.abc import Sequence
from itertools import groupby

from summarizers.abstractive.passages import best_sentences
from summarizers.extractive.selection import best_first, distinct
from summarizers.knowledge import ConceptFinder
from summarizers.text.document import Document, Sentence, count_words
from summarizers.text.lines import SPEAKER
from summarizers.text.terms import content_words

WHOLE_WORDS, SELECTED_WORDS, CONSULTATION_WORDS = 260, 200, 110
HALF_LIFE_WORDS = 250  # people say early why they have come
_REASON = re.compile(
    r"\b(?:here (?:today )?(?:for|with|because|to)|present(?:s|ing|ed)|complain|c(?:ome|omes|ame|oming) in|brings? you"
    r"|brought|referred|follow[- ]?up (?:of|for|on)|my question"
    r"|(?:like|want|need) to know|wondering|please (?:tell|help))",
    re.IGNORECASE,
)
_TROUBLE = re.compile(
    r"\b(?:pain|hurt|ach(?:e|ing|y)|sore|swell|swollen|injur|bother|trouble|problem|worr|numb\b|dizz|tired|breath|cough"
    r"|bleed|lump|rash|itch|sick|noticed|been having|symptom|twisted|fell)",
    re.IGNORECASE,
)
_HESITATION = re.compile(r"\b(?:u+[mh]+|mm-hmm|uh-huh|erm)\b ?,? ?", re.IGNORECASE)


def message_of(document: Document, finder: ConceptFinder) -> tuple[tuple[int, ...], str]:
    """The indexes of the sentences to read, and their text."""
    sentences = document.sentences
    if count_words(document.text) <= WHOLE_WORDS:
        return tuple(range(len(sentences))), " ".join(document.text.split())
    spoken = 2 * sum(bool(SPEAKER.match(sentence.quoted)) for sentence in sentences) > len(sentences)
    ranking = distinct(document, best_first(_scores(sentences, finder, spoken)))
    chosen = best_sentences(document, ranking, CONSULTATION_WORDS if spoken else SELECTED_WORDS)
    turns = (
        f"{context}: " * bool(context) + " ".join(sentence.text for sentence in turn)
        for context, turn in groupby((sentences[index] for index in chosen), lambda sentence: sentence.context)
    )
    return tuple(chosen), _HESITATION.sub("", " ".join(turns))


def _scores(sentences: Sequence[Sentence], finder: ConceptFinder, spoken: bool) -> list[float]:
    scores, before, invited = [], 0, False
    for sentence in sentences:
        text = sentence.text
        reason = bool(_REASON.search(text))
        medical = bool(_TROUBLE.search(text)) + bool(finder.find(text))
        earliness = HALF_LIFE_WORDS / (HALF_LIFE_WORDS + before)
        if spoken:
            # A clinician's "any fever?" names a trouble that the patient may not have.
            screening = not reason and (text.endswith("?") or " any " in f" {text.lower()}")
            scores.append((2 * reason + invited + medical * (not screening)) * earliness**2)
        else:
            scores.append(2 * (reason or text.endswith("?")) + (medical + 1) * earliness)
        invited = reason and len(content_words(text)) < 8
        before += sentence.words * bool(medical or not spoken)
    return scores
