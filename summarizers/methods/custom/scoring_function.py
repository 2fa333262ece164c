"""A user's function that scores sentences, as an extractive method."""

import math

from summarizers.errors import ModelError
from summarizers.methods.custom.definitions import OwnFunction
from summarizers.methods.extractive.selection import best_first, extract
from summarizers.methods.summary import Request, Summary


def summarize(request: Request, own: OwnFunction) -> Summary:
    sentences = [sentence.quoted for sentence in request.document.sentences]
    given = own.function(sentences)
    try:
        scores = [float(score) for score in given]
    except (TypeError, ValueError):
        scores = []
    if len(scores) != len(sentences) or any(map(math.isnan, scores)):
        raise ModelError(f"The function of {own.name} must return one number for each sentence.")
    return extract(request, best_first(scores))
