"""TextRank (Mihalcea and Tarau 2004): PageRank on the graph of sentence similarities.

It departs from the paper in the edge weight, which is TF-IDF overlap of words and word pairs and not a plain count.
"""

from itertools import pairwise

import numpy as np

from summarizers.methods.analysis import Analysis
from summarizers.methods.asking import questions_first
from summarizers.methods.extractive.internals import Graph
from summarizers.methods.extractive.selection import best_first, extract
from summarizers.methods.method import Method
from summarizers.methods.summary import TASKS, Request, Summary
from summarizers.text.document import Document
from summarizers.text.terms import content_words

DAMPING, ITERATIONS = 0.85, 30
LENGTH_NORM = 0.7  # 1 would be the cosine, which lets a two-word sentence be a hub


def graph_of(document: Document) -> Graph:
    count = len(document.sentences)
    numbers: dict[object, int] = {}
    terms: list[int] = []
    sizes, seen = [], set()
    for sentence in document.sentences:
        # Repeats do not vote, or "All right." would win a transcript.
        words = [] if sentence.text in seen else content_words(sentence.text)
        seen.add(sentence.text)
        found = dict.fromkeys([*words, *pairwise(words)])
        terms += [numbers.setdefault(term, len(numbers)) for term in found]
        sizes.append(len(found))
    rows, columns = np.repeat(np.arange(count), sizes), np.array(terms, dtype=int)
    frequency = np.bincount(columns)[columns]
    weights = np.log(count / frequency) + 1
    weights /= np.bincount(rows, weights**2, count)[rows] ** (LENGTH_NORM / 2)
    shared = frequency > 1
    rows, columns, weights = rows[shared], columns[shared], weights[shared]
    self_loops = np.bincount(rows, weights**2, count)

    def spread(values: np.ndarray) -> np.ndarray:
        """Multiply by the similarity matrix through its sparse factors, so time and memory stay linear."""
        by_term = np.bincount(columns, weights * values[rows], len(numbers))
        return np.bincount(rows, weights * by_term[columns], count) - self_loops * values

    scores = np.ones(count)
    degrees = spread(scores)
    degrees = np.where(degrees > 0, degrees, 1)
    for _ in range(ITERATIONS):
        scores = 1 - DAMPING + DAMPING * spread(scores / degrees)
    return Graph(rows, columns, weights, scores, best_first(scores.tolist()))


class TextRank(Method):
    def summarize(self, request: Request, analysis: Analysis) -> Summary:
        return extract(request, questions_first(request, analysis.textrank().ranking), analysis.textrank())


TEXTRANK = TextRank(
    name="textrank",
    title="TextRank",
    blurb="The sentences most like the rest.",
    explanation="TextRank links sentences that share words, more strongly the rarer those words are. Each sentence "
    "then passes its score along its links, round after round, as PageRank does with web pages. Sentences that many "
    "well-linked others resemble end highest, and fill the length.",
    family="extractive",
    priority="plain",
    tasks=TASKS,
    default=True,
)
