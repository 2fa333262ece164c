"""Random sentences: the floor that any method should clear."""

import random

from summarizers.methods.extractive.selection import extract
from summarizers.methods.summary import Request, Summary


def summarize(request: Request) -> Summary:
    count = len(request.document.sentences)
    # Seeded by the text: a document always gets the same draw, and no two documents share one.
    return extract(request, random.Random(request.document.text).sample(range(count), count))
