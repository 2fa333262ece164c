"""BERTSum (Liu 2019): sentence embeddings, inter-sentence Transformer layers and a classifier taught by the oracle.

It departs from the paper in that the encoder is frozen and reads a sentence at a time, so no text is cut off.
"""

from summarizers.methods.extractive.internals import Scores
from summarizers.methods.extractive.learned import ranking
from summarizers.methods.extractive.learned.network import SentenceScorer
from summarizers.methods.extractive.selection import extract
from summarizers.methods.summary import Request, Summary
from summarizers.models.embeddings import embed_document, encoder
from summarizers.models.trained import trained, weight_bytes


def load(weights: str = "bertsum") -> int:
    return encoder().weight_bytes + weight_bytes(trained(SentenceScorer, weights))


def _ranked(request: Request, weights: str) -> tuple[list[int], Scores]:
    scorer = trained(SentenceScorer, weights)
    scores = ranking.score(scorer, request.document, request.shared(embed_document), request.task)
    return ranking.rank_by(scores.ranked_by, request.document), scores


def rank(request: Request, weights: str = "bertsum") -> list[int]:
    return _ranked(request, weights)[0]


def summarize(request: Request, weights: str = "bertsum") -> Summary:
    return extract(request, *_ranked(request, weights))
