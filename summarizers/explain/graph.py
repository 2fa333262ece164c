"""TextRank's similarity graph."""

from dataclasses import dataclass

import numpy as np

from summarizers.methods.extractive.internals import Graph
from summarizers.methods.summary import Summary
from summarizers.text.document import Document
from summarizers.text.terms import content_words, plain_words

MOST_SENTENCES, LINKS_A_SENTENCE = 200, 4


@dataclass(frozen=True)
class Link:
    sentence: int
    weight: float
    words: list[str]  # that the two sentences share


@dataclass(frozen=True)
class Node:
    sentence: int
    score: float  # PageRank; about 1 on average
    links: list[Link]  # its strongest, to sentences that are shown


@dataclass(frozen=True)
class SimilarityGraph:
    nodes: list[Node]  # in the document's order; of a long text, the best


def similarity_graph(graph: Graph, summary: Summary, document: Document) -> SimilarityGraph:
    chosen = set(summary.selected)
    shown = sorted(sorted(graph.ranking, key=lambda index: index not in chosen)[:MOST_SENTENCES])
    nodes = []
    for index, row in zip(shown, similarities(graph, shown), strict=True):
        strongest = [place for place in np.argsort(-row, kind="stable")[:LINKS_A_SENTENCE] if row[place] > 0]
        links = [Link(shown[place], float(row[place]), _shared(document, index, shown[place])) for place in strongest]
        nodes.append(Node(index, float(graph.scores[index]), links))
    return SimilarityGraph(nodes)


def similarities(graph: Graph, sentences: list[int]) -> np.ndarray:
    """The edge weights among these sentences, which are in ascending order."""
    entries = np.isin(graph.rows, sentences)
    terms, columns = np.unique(graph.columns[entries], return_inverse=True)
    factor = np.zeros((len(sentences), len(terms)))
    factor[np.searchsorted(sentences, graph.rows[entries]), columns] = graph.weights[entries]
    weights = factor @ factor.T
    np.fill_diagonal(weights, 0)
    return weights


def _shared(document: Document, first: int, second: int) -> list[str]:
    terms = set(content_words(document.sentences[second].text))
    words = dict.fromkeys(plain_words(document.sentences[first].text))
    return [word for word in words if terms.intersection(content_words(word))]
