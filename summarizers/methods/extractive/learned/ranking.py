"""From a trained scorer to a ranking of a document's sentences."""

import heapq
from itertools import pairwise

import numpy as np
import torch

from summarizers.methods.analysis import Analysis
from summarizers.methods.extractive.internals import Scores
from summarizers.methods.extractive.key_sentences import key_sentences
from summarizers.methods.extractive.learned.features import describe, incidence
from summarizers.methods.extractive.learned.network import Mixing, SentenceScorer
from summarizers.methods.summary import Task
from summarizers.models.device import padded
from summarizers.models.trained import trained
from summarizers.text.document import Document
from summarizers.text.terms import content_words, plain_words

WINDOW = 600  # sentences that attend to each other; a longer text is read in even windows, so time stays linear
REPETITION_PENALTY = 1.0
FULL_SENTENCE = 10  # content words


def inputs_of(analysis: Analysis, task: Task, mixing: Mixing) -> list[np.ndarray]:
    edges = [incidence(analysis.document, analysis.embeddings())] if mixing == "hypergraph" else []
    return [*describe(analysis, task), *edges]


@torch.inference_mode()
def scores_of(scorer: SentenceScorer, inputs: list[np.ndarray]) -> list[float]:
    windows = zip(*(np.array_split(part, 1 + len(part) // WINDOW) for part in inputs), strict=True)
    logits = torch.cat([scorer(*(padded([part]) for part in window))[0] for window in windows])
    return logits.sigmoid().prod(-1).sqrt().tolist()


def rank_by(scores: list[float], document: Document) -> list[int]:
    """Best first, where a sentence loses score for the word pairs that better ones already hold."""
    pairs = [set(pairwise(plain_words(sentence.text))) for sentence in document.sentences]
    waiting = [(-round(score, 5), index) for index, score in enumerate(scores)]
    heapq.heapify(waiting)
    ranking: list[int] = []
    said: set[tuple[str, str]] = set()
    reconsidered = [0] * len(scores)
    while waiting:
        _, index = heapq.heappop(waiting)
        repeated = len(pairs[index] & said) / max(len(pairs[index]), 1)
        entry = (-round(scores[index] * (1 - REPETITION_PENALTY * repeated), 5), index)
        reconsidered[index] += 1
        if waiting and entry > waiting[0] and reconsidered[index] < 8:  # bounded, so that time stays linear
            heapq.heappush(waiting, entry)
        else:
            ranking.append(index)
            said |= pairs[index]
    return ranking


def score(analysis: Analysis, task: Task, weights: str) -> Scores:
    scorer, document = trained(SentenceScorer, weights), analysis.document
    inputs = inputs_of(analysis, task, scorer.mixing)
    scores = scores_of(scorer, inputs)
    # Papers have no small talk, so the scorer never learned to pass over "Okay, all right."
    substance = [
        1 if s.headings else min(1, len(set(content_words(s.text))) / FULL_SENTENCE) for s in document.sentences
    ]
    lowered = [score * share**2 for score, share in zip(scores, substance, strict=True)]
    first = key_sentences(analysis.key_points().points, document) if (weights, task) == ("bertsum", "summary") else []
    for index in first:
        lowered[index] = 1.0
    ranking = list(dict.fromkeys([*first, *rank_by(lowered, document)]))
    return Scores(scores, lowered, inputs[-1] if scorer.mixing == "hypergraph" else None, ranking)
