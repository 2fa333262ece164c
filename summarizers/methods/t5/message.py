"""What the model reads to find the chief complaint: a whole message, or the telling part of a long one."""

import re
from itertools import groupby, pairwise

from summarizers.knowledge import ConceptFinder
from summarizers.methods.extractive.selection import best_first, distinct
from summarizers.methods.generation.passages import best_sentences
from summarizers.text.document import Document, count_words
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
# "With a past medical history of gout, who presents with a cough": the model would ask about both.
_BACKGROUND = re.compile(
    r"(?:with )?(?:a )?past medical history\b[^.?:]{0,200}?(?=\bwho (?!.{0,40}follow))", re.IGNORECASE
)
_SCREENING = re.compile(r"\?$|\bany\b|\bhistory\b", re.IGNORECASE)
_HESITATION = re.compile(r"\b(?:u+[mh]+|mm-hmm|uh-huh|erm)\b ?,? ?", re.IGNORECASE)


def message_of(document: Document, finder: ConceptFinder) -> tuple[tuple[int, ...], str]:
    """The indexes of the sentences to read, and their text."""
    sentences = document.sentences
    if count_words(document.text) <= WHOLE_WORDS:
        return _without_greetings(document)
    words = CONSULTATION_WORDS if document.genre == "dialogue" else SELECTED_WORDS
    chosen = best_sentences(document, complaint_first(document, finder), words)
    turns = (
        (f"{context}: " if context else "") + " ".join(sentence.text for sentence in turn)
        for context, turn in groupby((sentences[index] for index in chosen), lambda sentence: sentence.context)
    )
    return tuple(chosen), _BACKGROUND.sub("", _HESITATION.sub("", " ".join(turns)))


def _without_greetings(document: Document) -> tuple[tuple[int, ...], str]:
    sentences = document.sentences
    read = tuple(index for index, sentence in enumerate(sentences) if sentence.role not in ("greeting", "sign-off"))
    read = read or tuple(range(len(sentences)))
    cuts = [edge for index, s in enumerate(sentences) if index not in read for edge in (s.start, s.end)]
    kept = list(pairwise([0, *cuts, len(document.text)]))[::2]
    return read, " ".join(word for start, end in kept for word in document.text[start:end].split())


def complaint_first(document: Document, finder: ConceptFinder) -> list[int]:
    """The sentences, by how likely each is to say why the patient has come."""
    return distinct(document, best_first(_scores(document, finder)))


def _scores(document: Document, finder: ConceptFinder) -> list[float]:
    scores, before, invited, spoken = [], 0, False, document.genre == "dialogue"
    for sentence in document.sentences:
        text = sentence.text
        reason = bool(_REASON.search(text))
        medical = bool(_TROUBLE.search(text)) + bool(finder.find(text))
        earliness = HALF_LIFE_WORDS / (HALF_LIFE_WORDS + before)
        if spoken:
            # A clinician's "any fever?" or "a history of" names a trouble that the patient may not have now.
            screening = not reason and bool(_SCREENING.search(text))
            scores.append((2 * reason + invited + medical * (not screening)) * earliness**2)
        else:
            scores.append(2 * (reason or text.endswith("?")) + (medical + 1) * earliness)
        invited = reason and len(content_words(text)) < 8
        before += sentence.words * bool(medical or not spoken)
    return scores
