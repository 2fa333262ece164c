"""Random sentences: the floor that any method should clear."""

import random

from summarizers.methods.analysis import Analysis
from summarizers.methods.extractive.selection import extract
from summarizers.methods.method import Method
from summarizers.methods.summary import TASKS, Request, Summary


class RandomBaseline(Method):
    def summarize(self, request: Request, analysis: Analysis) -> Summary:
        count = len(request.document.sentences)
        # Seeded by the text: a document always gets the same draw, and no two documents share one.
        return extract(request, random.Random(request.document.text).sample(range(count), count))


RANDOM = RandomBaseline(
    name="random",
    title="Random",
    blurb="Sentences by chance: a floor.",
    explanation="Random shuffles the sentences and takes them until the length is filled; the same text always gets "
    "the same shuffle. It shows what a score is worth, since any two passages on one subject share many words.",
    family="extractive",
    priority="plain",
    tasks=TASKS,
)
