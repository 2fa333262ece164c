"""An extractor's scores along the document; for one that only ranks, its ranks."""

import math
from dataclasses import dataclass

import numpy as np

from summarizers.methods.extractive.internals import Scores
from summarizers.methods.summary import Summary
from summarizers.text.document import Document
from summarizers.text.keywords import keywords

MOST_BARS = 300


@dataclass(frozen=True)
class Hyperedges:
    """How many other sentences HEGEL joined one with, and by what."""

    section: int
    topic: int
    keywords: list[str]


@dataclass(frozen=True)
class Bar:
    sentence: int
    height: float  # from 0 to 1: the score that was ranked by, or the share of sentences that rank no higher
    network: float | None = None  # the score as the network gave it
    hyperedges: Hyperedges | None = None


@dataclass(frozen=True)
class ScoreLine:
    bars: list[Bar]  # in the document's order
    sentences_a_bar: int  # in a long text a bar is the best of a run of sentences, a chosen one first
    scored: bool


def score_line(summary: Summary, document: Document) -> ScoreLine:
    scores = summary.internals if isinstance(summary.internals, Scores) else None
    shares = {index: 1 - place / len(summary.ranking) for place, index in enumerate(summary.ranking)}
    heights = scores.ranked_by if scores else [shares.get(index, 0.0) for index in range(len(document.sentences))]
    run, chosen = math.ceil(len(heights) / MOST_BARS), set(summary.selected)
    runs = (range(start, min(start + run, len(heights))) for start in range(0, len(heights), run))
    best = [max(indexes, key=lambda index: (index in chosen, heights[index])) for indexes in runs]
    if not scores:
        return ScoreLine([Bar(index, heights[index]) for index in best], run, scored=False)
    joined = {} if scores.hyperedges is None else _hyperedges(scores.hyperedges, best, document)
    return ScoreLine([Bar(i, heights[i], scores.network[i], joined.get(i)) for i in best], run, scored=True)


def _hyperedges(incidence: np.ndarray, sentences: list[int], document: Document) -> dict[int, Hyperedges]:
    from summarizers.methods.extractive.learned.features import KEYWORDS, SECTIONS, TOPICS

    words, others = keywords(document, KEYWORDS), incidence.sum(0) - 1
    found = {}
    for index in sentences:
        section, topic, *held = np.flatnonzero(incidence[index])
        named = [words[edge - SECTIONS - TOPICS] for edge in held]
        found[index] = Hyperedges(int(others[section]), int(others[topic]), named)
    return found
