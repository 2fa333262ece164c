"""The sentences that state a document's key points, in the order that gets the most of them into a budget."""

import math
from collections import defaultdict
from collections.abc import Sequence

from summarizers.facts.points import KeyPoint
from summarizers.text.document import Document

STEEPNESS = 1.0  # how much more a weightier point is worth
THRIFT = 0.5  # the power of its length by which a sentence's worth is divided


def key_sentences(points: Sequence[KeyPoint], document: Document) -> list[int]:
    """The user's points come first, as they were given, and then the main diagnosis."""
    required = [point.sentences[0] for point in points if point.kind == "required" and point.sentences]
    diagnoses = [point for point in points if point.kind == "diagnosis"]
    weightiest = max((point.weight for point in diagnoses), default=0)
    diagnosis = sorted(point.sentences[0] for point in diagnoses if point.weight > weightiest - 1)[:1]
    worth: dict[int, float] = defaultdict(float)
    for point in points:
        if point.kind != "required":
            index = point.sentences[0]
            worth[index] += math.exp(STEEPNESS * point.weight) / document.sentences[index].words ** THRIFT
    return list(dict.fromkeys([*required, *diagnosis, *sorted(worth, key=lambda index: -worth[index])]))
