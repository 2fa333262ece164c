"""Whether a premise entails a claim, contradicts it or does neither, from a natural language inference model."""

import threading
from collections.abc import Callable, Sequence
from typing import NamedTuple

from summarizers import progress
from summarizers.models.hub import NLI
from summarizers.models.once import once

WEIGHTS = "entailment"
MAX_TOKENS = 512
PAIRS_A_PASS = 6


class Probabilities(NamedTuple):
    """In the order of the model's outputs."""

    entailment: float
    neutral: float
    contradiction: float


LABELS = Probabilities._fields
Entailment = Callable[[Sequence[tuple[str, str]]], list[Probabilities]]


class EntailmentModel:
    def __init__(self, tuned: bool = True) -> None:
        from summarizers.models.adapter import Adapter
        from summarizers.models.checkpoint import Checkpoint
        from summarizers.models.device import precision
        from summarizers.models.entailment.deberta import Deberta
        from summarizers.models.tokenizer import load_tokenizer
        from summarizers.models.trained import read, weights_path

        self._tokenizer = load_tokenizer(NLI.folder(), MAX_TOKENS)
        self._network = Deberta(Checkpoint(NLI, precision(), read(Adapter, weights_path(WEIGHTS)) if tuned else None))
        self._lock = threading.Lock()

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> list[Probabilities]:
        """For each (premise, claim)."""
        import torch

        rows: list[list[float]] = []
        for start in range(0, len(pairs), PAIRS_A_PASS):
            progress.report("Checking facts", start / len(pairs))
            with self._lock, torch.inference_mode():
                inputs = [self._tokenizer.encode(*pair).ids for pair in pairs[start : start + PAIRS_A_PASS]]
                rows += self._network.logits(inputs).softmax(-1).tolist()
        return [Probabilities(*row) for row in rows]


@once
def entailment_model() -> EntailmentModel:
    return EntailmentModel()
