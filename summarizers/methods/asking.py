"""The questions that a patient's message asks in so many words."""

import re
from collections.abc import Iterable

from summarizers.methods.summary import Request
from summarizers.text.document import Document
from summarizers.text.terms import content_words

# People leave out the question mark, but not the order of the words.
_INVERTED = re.compile(
    r"(?:(?:what|when|where|why|how(?: long| much| often)?) )?"
    r"(?:do(?! it| this)|does|is|are|am|can|could|should|shall|will|would|must) "
    r"(?:i|we|he|she|they|it|this|there|my|our)\b",
    re.IGNORECASE,
)
_COURTESY = set(
    content_words(
        "hiya dear doctor doc dr nurse good morning afternoon evening hope well doing today quick question please pls "
        "plz help advise advice anyone anybody someone ideas suggestions thoughts think know ask"
    )
)


def explicit_questions(document: Document) -> list[int]:
    """Not "How are you?" or "Can you help?". In a consultation it is the clinician who asks, so there are none."""
    if document.genre == "dialogue":
        return []
    return [
        index
        for index, sentence in enumerate(document.sentences)
        if ("?" in sentence.text or _INVERTED.match(sentence.text)) and not _is_courtesy(sentence.text)
    ]


def questions_first(request: Request, ranking: Iterable[int]) -> list[int]:
    """For the task `question`: explicit questions, then statements, then courtesies, each in the ranking's order."""
    if request.task != "question":
        return list(ranking)
    asked, sentences = set(explicit_questions(request.document)), request.document.sentences
    return sorted(ranking, key=lambda index: (index not in asked, _is_courtesy(sentences[index].text)))


def _is_courtesy(text: str) -> bool:
    return _COURTESY.issuperset(content_words(text))
