"""HEGEL's hyperedges: each joins the sentences that share a section, a topic or a keyword."""

from itertools import pairwise

import numpy as np

from summarizers.text.document import Document
from summarizers.text.keywords import keywords
from summarizers.text.terms import plain_words

SECTIONS, TOPICS, KEYWORDS = 24, 8, 24  # edges of each kind; unused ones stay empty
EDGES = SECTIONS + TOPICS + KEYWORDS


def incidence(document: Document, embeddings: np.ndarray) -> np.ndarray:
    """Whether each sentence lies on each edge: [sentences, EDGES]."""
    sentences = document.sentences
    headed = any(sentence.headings for sentence in sentences)
    parts = [sentence.headings if headed else sentence.paragraph for sentence in sentences]
    numbers = np.cumsum([0, *(above != here for above, here in pairwise(parts))])
    sections = numbers * min(numbers[-1] + 1, SECTIONS) // (numbers[-1] + 1)  # too many: neighbours share an edge

    # A topic is one end of a principal axis of the embeddings.
    centred = embeddings.astype(np.float32) - embeddings.mean(0, dtype=np.float32)
    axes = centred[np.linspace(0, len(centred) - 1, TOPICS // 2).astype(int)].T
    for _ in range(8):
        axes = np.linalg.qr(centred.T @ (centred @ axes))[0]
    topics = np.hstack([centred @ axes, -centred @ axes]).argmax(1)

    chosen = keywords(document, KEYWORDS)
    held = np.zeros((len(sentences), KEYWORDS), bool)
    for row, sentence in zip(held, sentences, strict=True):
        words = set(plain_words(sentence.text))
        row[: len(chosen)] = [keyword in words for keyword in chosen]
    return np.hstack([np.eye(SECTIONS, dtype=bool)[sections], np.eye(TOPICS, dtype=bool)[topics], held])
