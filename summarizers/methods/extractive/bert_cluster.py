"""BERT clustering (Miller 2019): K-Means on sentence embeddings, and the sentence nearest each centroid."""

import warnings
from importlib import import_module
from typing import Any

import numpy as np

from summarizers.methods.analysis import Analysis
from summarizers.methods.asking import questions_first
from summarizers.methods.extractive.internals import Clusters
from summarizers.methods.extractive.selection import distinct, extract
from summarizers.methods.method import Method
from summarizers.methods.summary import TASKS, Request, Summary
from summarizers.models.embeddings import encoder
from summarizers.models.hub import MINILM

CLUSTERS_A_SENTENCE = 2  # side topics get small clusters of their own, which the budget then leaves out
MOST_CLUSTERS = 100  # past this, a cluster gives several sentences, and time stays linear


def cluster(request: Request, embeddings: np.ndarray) -> Summary:
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    sentences = request.document.sentences
    candidates = np.array(distinct(request.document, range(len(sentences))))
    vectors = embeddings[candidates]
    lengths = np.array([sentences[index].words for index in candidates])
    wanted = 1 if request.one_line else round(CLUSTERS_A_SENTENCE * request.words / lengths.mean())
    clusters = int(np.clip(wanted, 1, min(len(candidates), MOST_CLUSTERS)))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # sentences that differ only in case
        means = KMeans(clusters, n_init=3, random_state=0).fit(vectors, sample_weight=lengths)

    # Two sentences alone in a cluster are equally near; rounded, the earlier one always wins.
    distances = np.linalg.norm(vectors - means.cluster_centers_[means.labels_], axis=1).round(4)
    nearness = np.zeros(len(candidates))
    for label in range(clusters):
        members = np.flatnonzero(means.labels_ == label)
        nearness[members[distances[members].argsort(kind="stable")]] = np.arange(len(members))
    words = np.bincount(means.labels_, lengths, clusters)
    internals = Clusters(candidates, vectors, means.labels_, distances, means.cluster_centers_, words)
    # Each cluster's nearest sentence, largest cluster first; then the second nearest, should the budget have room.
    ranking = candidates[np.lexsort((-words[means.labels_], nearness))].tolist()
    return extract(request, questions_first(request, ranking), internals)


class BertCluster(Method):
    def encoder(self) -> Any:
        return encoder()

    def embeddings(self, analysis: Analysis) -> np.ndarray:
        return analysis.embeddings()

    def load_models(self) -> int:
        import_module("sklearn.cluster")
        return self.encoder().weight_bytes

    def summarize(self, request: Request, analysis: Analysis) -> Summary:
        return cluster(request, self.embeddings(analysis))


BERT_CLUSTER = BertCluster(
    name="bert-cluster",
    title="BERT clusters",
    blurb="A typical sentence a topic.",
    explanation="A sentence encoder turns each sentence into a list of numbers, so that like meanings lie close "
    "together. K-Means groups them into clusters, each around its mean, the centroid. The sentence nearest each "
    "centroid speaks for its cluster, largest cluster first, until the length is filled.",
    family="extractive",
    priority="light",
    tasks=TASKS,
    default=True,
    models=(MINILM,),
)
