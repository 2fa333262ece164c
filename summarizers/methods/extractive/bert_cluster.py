"""BERT clustering (Miller 2019): K-Means on sentence embeddings, and the sentence nearest each centroid."""

import warnings
from collections.abc import Callable

import numpy as np
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning

from summarizers.methods.extractive.internals import Clusters
from summarizers.methods.extractive.selection import distinct, extract
from summarizers.methods.summary import Request, Summary
from summarizers.models.embeddings import embed_document, encoder
from summarizers.text.document import Document

CLUSTERS_A_SENTENCE = 2  # side topics get small clusters of their own, which the budget then leaves out
MOST_CLUSTERS = 100  # past this, a cluster gives several sentences, and time stays linear


def load() -> int:
    return encoder().weight_bytes


def summarize(request: Request, embed: Callable[[Document], np.ndarray] = embed_document) -> Summary:
    sentences = request.document.sentences
    candidates = np.array(distinct(request.document, range(len(sentences))))
    vectors = request.shared(embed)[candidates]
    lengths = np.array([sentences[index].words for index in candidates])
    wanted = 1 if request.one_line else round(CLUSTERS_A_SENTENCE * request.words / lengths.mean())
    clusters = int(np.clip(wanted, 1, min(len(candidates), MOST_CLUSTERS)))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # sentences that differ only in case
        means = KMeans(clusters, n_init=3, random_state=0).fit(vectors, sample_weight=lengths)

    # Two sentences alone in a cluster are equally near; rounded, the earlier one always wins.
    distances = np.linalg.norm(vectors - means.cluster_centers_[means.labels_], axis=1).round(4)
    nearness = np.zeros(len(candidates))
    for cluster in range(clusters):
        members = np.flatnonzero(means.labels_ == cluster)
        nearness[members[distances[members].argsort(kind="stable")]] = np.arange(len(members))
    words = np.bincount(means.labels_, lengths, clusters)
    workings = Clusters(candidates, vectors, means.labels_, distances, means.cluster_centers_, words)
    # Each cluster's nearest sentence, largest cluster first; then the second nearest, should the budget have room.
    return extract(request, candidates[np.lexsort((-words[means.labels_], nearness))].tolist(), workings)
