"""How likely a premise is to entail a claim, from a natural language inference model."""

import threading
from collections.abc import Callable, Sequence

from summarizers import progress
from summarizers.models.hub import Pretrained
from summarizers.models.once import once

NLI = Pretrained("MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", ("config.json", "model.safetensors", "tokenizer.json"))
Entailment = Callable[[Sequence[tuple[str, str]]], list[float]]
MAX_TOKENS = 512
PAIRS_A_PASS = 6


class EntailmentModel:
    def __init__(self, pretrained: Pretrained) -> None:
        from tokenizers import Tokenizer

        from summarizers.models.device import device, precision
        from summarizers.models.entailment.deberta import Deberta

        folder = pretrained.folder()
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._tokenizer.model._resize_cache(0)  # it would keep users' words for the life of the process
        self._network = Deberta(folder, device(), precision())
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
