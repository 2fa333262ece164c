"""What an extractor worked out on its way to a ranking. It stays with the summary, so that it can be shown."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Clusters:
    sentences: np.ndarray  # [N]: the indexes of those that were clustered
    vectors: np.ndarray  # [N, width]
    labels: np.ndarray  # [N]
    distances: np.ndarray  # [N]: from the sentence's own centroid
    centroids: np.ndarray  # [clusters, width]
    words: np.ndarray  # [clusters]


@dataclass(frozen=True, eq=False)
class Graph:
    """Sentence similarities as the sparse factor F of F @ F.T, with an entry for each term that sentences share."""

    rows: np.ndarray  # the entry's sentence
    columns: np.ndarray  # its term
    weights: np.ndarray
    scores: np.ndarray  # [sentences]: PageRank
    ranking: list[int]


@dataclass(frozen=True, eq=False)
class Scores:
    network: list[float]  # a sentence, from 0 to 1
    ranked_by: list[float]  # the same, lowered for sentences with little content, and 1 for key points
    hyperedges: np.ndarray | None  # [sentences, edges], for HEGEL
    ranking: list[int]
