"""The clusters of `bert-cluster`, laid out in two dimensions."""

from dataclasses import dataclass

import numpy as np

from summarizers.methods.extractive.internals import Clusters
from summarizers.methods.summary import Summary

MOST_SENTENCES = 300
FEWEST_FOR_TSNE = 8
# The defaults suit thousands of points; with these few they fling a fifth of them far from their cluster.
TSNE_OPTIONS = {"early_exaggeration": 3, "learning_rate": 10, "max_iter": 400, "method": "exact"}
Point = tuple[float, float]  # from 0 to 1


@dataclass(frozen=True)
class Member:
    sentence: int
    point: Point
    distance: float  # from the centroid, in all dimensions


@dataclass(frozen=True)
class Cluster:
    centroid: Point
    members: list[Member]  # nearest first; of a long text, only some
    sentences: int
    words: int


@dataclass(frozen=True)
class ClusterMap:
    clusters: list[Cluster]  # largest first
    dimensions: int


def map_clusters(found: Clusters, summary: Summary) -> ClusterMap:
    chosen = np.isin(found.sentences, summary.selected)
    others = _evenly(np.flatnonzero(~chosen), MOST_SENTENCES - min(int(chosen.sum()), MOST_SENTENCES // 2))
    shown = np.sort(np.concatenate([_evenly(np.flatnonzero(chosen), MOST_SENTENCES - len(others)), others]))
    labels = [label for label in np.argsort(-found.words, kind="stable") if found.words[label]]
    points = _flatten(np.vstack([found.centroids[labels], found.vectors[shown]]))
    members: dict[int, list[Member]] = {label: [] for label in labels}
    for row, point in zip(shown, points[len(labels) :], strict=True):
        members[found.labels[row]].append(Member(int(found.sentences[row]), point, float(found.distances[row])))
    clusters = [
        Cluster(
            point,
            sorted(members[label], key=lambda member: member.distance),
            int((found.labels == label).sum()),
            int(found.words[label]),
        )
        for label, point in zip(labels, points, strict=False)
    ]
    return ClusterMap(clusters, found.vectors.shape[1])


def _evenly(rows: np.ndarray, most: int) -> np.ndarray:
    return rows[np.linspace(0, len(rows) - 1, min(most, len(rows))).round().astype(int)]


def _flatten(vectors: np.ndarray) -> list[Point]:
    """t-SNE keeps neighbours together, which the two principal axes do only for a handful of points."""
    from sklearn.manifold import TSNE

    centred = vectors - vectors.mean(0, dtype=float)
    axes, sizes, _ = np.linalg.svd(centred, full_matrices=False)
    points = (axes[:, :2] * sizes[:2]).round(6)
    if len(vectors) >= FEWEST_FOR_TSNE and points.any():
        start = 1e-4 * points / points.std()
        points = TSNE(perplexity=min(7, len(vectors) / 4), init=start, **TSNE_OPTIONS).fit_transform(centred)
    middle, extent = (points.max(0) + points.min(0)) / 2, np.ptp(points, axis=0)
    return [(x, y) for x, y in (0.5 + (points - middle) / np.where(extent > 0, extent, 1)).tolist()]
