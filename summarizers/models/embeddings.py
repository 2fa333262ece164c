"""Sentence embeddings, from MiniLM unless another encoder is given."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from summarizers import progress
from summarizers.models.hub import MINILM
from summarizers.models.once import once

if TYPE_CHECKING:
    from torch import Tensor

    from summarizers.models.minilm import MiniLM

EMBEDDING_SIZE, SENTENCES_A_BATCH = 384, 32


@once
def encoder() -> "MiniLM":
    from summarizers.models.checkpoint import Checkpoint
    from summarizers.models.device import precision
    from summarizers.models.minilm import MiniLM

    return MiniLM(Checkpoint(MINILM, precision()))


def embed(sentences: Sequence[str], encode: "Callable[[Sequence[str]], Tensor] | None" = None) -> np.ndarray:
    """One unit vector a sentence."""
    vectors, encode = [], encode or encoder().sentence_vectors
    for start in range(0, len(sentences), SENTENCES_A_BATCH):
        progress.report("Embedding sentences", start / len(sentences))
        vectors.append(encode(sentences[start : start + SENTENCES_A_BATCH]).float().cpu().numpy())
    return np.concatenate(vectors)
