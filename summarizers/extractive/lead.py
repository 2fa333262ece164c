"""Lead: the first sentences."""

from summarizers.extractive.selection import extract
from summarizers.summary import Request, Summary


def summarize(request: Request) -> Summary:
    return extract(request, range(len(request.document.sentences)))
