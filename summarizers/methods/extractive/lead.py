"""Lead: the first sentences."""

from summarizers.methods.extractive.selection import extract
from summarizers.methods.summary import Request, Summary


def summarize(request: Request) -> Summary:
    return extract(request, range(len(request.document.sentences)))
