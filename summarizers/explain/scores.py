"""An extractor's scores along the document; for one that only ranks, its ranks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from summarizers.methods.extractive.internals import Scores
from summarizers.methods.extractive.selection import Extract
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


def score_line(scores: Scores, summary: Extract, document: Document) -> ScoreLine:
    line = _line(scores.ranked_by, summary, scored=True)
    bars = [replace(bar, network=scores.network[bar.sentence]) for bar in line.bars]
    if scores.hyperedges is not None:
        joined = _hyperedges(scores.hyperedges, [bar.sentence for bar in bars], document)
        bars = [replace(bar, hyperedges=edges) for bar, edges in zip(bars, joined, strict=True)]
    return replace(line, bars=bars)


def rank_line(summary: Extract, document: Document) -> ScoreLine:
    heights = [0.0] * len(document.sentences)
    for place, index in enumerate(summary.ranking):
        heights[index] = 1 - place / len(summary.ranking)
    return _line(heights, summary, scored=False)


def _line(heights: Sequence[float], summary: Extract, scored: bool) -> ScoreLine:
    run, chosen = math.ceil(len(heights) / MOST_BARS), set(summary.selected)
    runs = (range(start, min(start + run, len(heights))) for start in range(0, len(heights), run))
    best = [max(indexes, key=lambda index: (index in chosen, heights[index])) for indexes in runs]
    return ScoreLine([Bar(index, heights[index]) for index in best], run, scored)


def _hyperedges(incidence: np.ndarray, sentences: list[int], document: Document) -> list[Hyperedges]:
    from summarizers.methods.extractive.learned.features import KEYWORDS, SECTIONS, TOPICS

    words, others = keywords(document, KEYWORDS), incidence.sum(0) - 1
    found = []
    for index in sentences:
        section, topic, *held = np.flatnonzero(incidence[index])
        named = [words[edge - SECTIONS - TOPICS] for edge in held]
        found.append(Hyperedges(int(others[section]), int(others[topic]), named))
    return found
