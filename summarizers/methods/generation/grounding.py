"""Ties what a model wrote to the source sentences that it came from."""

from summarizers.methods.generation.writer import Candidate, Passage
from summarizers.methods.summary import Request, Statement
from summarizers.text.terms import content_words
from summarizers.text.tracing import trace

LEAST_GROUNDED = 0.6  # a sentence with fewer of its words in its passage is about something else
LEAST_GROUNDED_TITLE = 0.3  # "effects", "study" and "case report" weigh heavily in a few words


def ground(request: Request, candidate: Candidate, passage: Passage) -> Statement | None:
    """The candidate with its sources and under their heading, or None if it is not about the passage."""
    sentences, title = request.document.sentences, request.one_line
    known = {word for index in passage.sentences for word in content_words(sentences[index].quoted)}
    words = content_words(candidate.text)
    sources = trace(candidate.text, request.document, passage.sentences)
    least = LEAST_GROUNDED_TITLE if title else LEAST_GROUNDED
    if not sources or sum(word in known for word in words) < least * len(words):
        return None
    source = sentences[sources[0]]
    context = source.context
    headed = not context or (title and source.words > 12) or candidate.text.lower().startswith(context.lower())
    text = candidate.text if headed else f"{context}: {candidate.text}"
    statement = Statement(text, sources, passage=passage.sentences, pieces=candidate.pieces)
    return statement if statement.words <= request.ceiling else None


def quote(request: Request, index: int) -> Statement:
    return Statement(request.document.sentences[index].quoted, (index,), quoted=True)
