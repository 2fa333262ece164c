"""How likely a premise is to entail a claim, from a natural language inference model."""

import threading
from collections.abc import Callable, Sequence

from summarizers import progress
from summarizers.models.hub import NLI, Pretrained
from summarizers.models.once import once

Entailment = Callable[[Sequence[tuple[str, str]]], list[float]]
MAX_TOKENS = 512
PAIRS_A_PASS = 6


class EntailmentModel:
    def __init__(self, pretrained: Pretrained) -> None:
        from summarizers.models.checkpoint import Checkpoint
        from summarizers.models.device import precision
        from summarizers.models.entailment.deberta import Deberta
        from summarizers.models.tokenizer import load_tokenizer

        self._tokenizer = load_tokenizer(pretrained.folder(), MAX_TOKENS)
        self._network = Deberta(Checkpoint(pretrained, precision()))
        self._entailed = self._network.config["label2id"]["entailment"]
        self._lock = threading.Lock()

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """The probability of entailment for each (premise, claim)."""
        scores: list[float] = []
        for start in range(0, len(pairs), PAIRS_A_PASS):
            progress.report("Checking facts", start / len(pairs))
            with self._lock:
                inputs = [self._tokenizer.encode(*pair).ids for pair in pairs[start : start + PAIRS_A_PASS]]
                scores += self._network.logits(inputs).softmax(-1)[:, self._entailed].tolist()
        return scores


@once
def entailment_model() -> EntailmentModel:
    return EntailmentModel(NLI)
