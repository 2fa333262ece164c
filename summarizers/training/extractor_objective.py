"""Teaches a sentence scorer which sentences the oracle takes."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from summarizers.methods.analysis import Analysis
from summarizers.methods.extractive import oracle
from summarizers.methods.extractive.learned.features import HEADING_FEATURES, LAYOUT_FEATURES
from summarizers.methods.extractive.learned.network import Mixing, SentenceScorer
from summarizers.methods.extractive.learned.ranking import WINDOW, inputs_of
from summarizers.methods.extractive.selection import extract
from summarizers.methods.summary import Request
from summarizers.models.device import device, padded
from summarizers.text.terms import plain_words
from summarizers.training.corpora import Analysed
from summarizers.training.objective import Example
from summarizers.training.recipe import Recipe

# The shares of documents that are shown without headings, and without any position at all.
WITHOUT_HEADINGS, WITHOUT_LAYOUT = 0.25, 0.08
OVERLAP_WEIGHT, TYPICAL_SENTENCES = 2.0, 1500


class ExtractorObjective:
    def __init__(self, requests: Iterable[Analysed], validation: Iterable[Analysed], recipe: Recipe) -> None:
        mixing: Mixing = "hypergraph" if recipe.model == "hypergraph" else "transformer"
        self.examples, self.validation = (
            [example_of(*each, mixing) for each in part] for part in (requests, validation)
        )
        torch.manual_seed(recipe.seed)
        self.network = SentenceScorer(recipe.width, mixing, recipe.dropout).to(device())
        self.shape = self.network.shape
        self.started: set[str] = set()

    def losses(self, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
        labels, embeddings, features, *rest = (padded(column) for column in zip(*batch, strict=True))
        if self.network.training:
            draws = torch.rand(len(batch), 1, 1, device=device())
            features[..., :HEADING_FEATURES] *= draws > WITHOUT_HEADINGS
            features[..., :LAYOUT_FEATURES] *= draws > WITHOUT_LAYOUT
        present = features.ne(0).any(-1)
        logits = self.network(embeddings, features, *rest)
        chosen, overlap = binary_cross_entropy_with_logits(logits[present], labels[present], reduction="none").mean(0)
        # Each sentence counts alike, or the many short abstracts would outweigh the reports.
        return (chosen + OVERLAP_WEIGHT * overlap) * present.sum() / TYPICAL_SENTENCES, chosen


def example_of(request: Request, analysis: Analysis, mixing: Mixing) -> Example:
    """The oracle takes only one of two near twins, so each sentence's overlap is a second, smoother label."""
    sentences = request.document.sentences
    labels = np.zeros((len(sentences), 2), np.float32)
    ranking = oracle.rank(request)
    labels[ranking[:1] if request.task == "title" else list(extract(request, ranking).selected), 0] = 1
    wanted = set(pairwise(plain_words(request.reference or "")))
    for row, sentence in zip(labels, sentences, strict=True):
        pairs = set(pairwise(plain_words(sentence.text)))
        row[1] = len(pairs & wanted) / max(len(pairs), 1)
    inputs = inputs_of(analysis, request.task, mixing)
    return [part[: 2 * WINDOW] for part in (labels, *inputs)]
