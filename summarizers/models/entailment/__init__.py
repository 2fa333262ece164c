"""How likely a premise is to entail a claim, from a natural language inference model."""

import threading
from collections.abc import Iterator, Sequence
from typing import Any

from summarizers import progress
from summarizers.models.hub import Pretrained
from summarizers.models.once import once

FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")
NLI = Pretrained("MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", FILES)
MAX_TOKENS = 512
PASS_COST_IN_TOKENS = 60  # what one more pass through the model costs, against padding


class EntailmentModel:
    def __init__(self, pretrained: Pretrained) -> None:
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        from summarizers.models.device import device, precision

        folder = pretrained.folder()
        self._tokenizer: Any = AutoTokenizer.from_pretrained(folder, local_files_only=True)
        model = AutoModelForSequenceClassification.from_pretrained(folder, local_files_only=True, dtype=precision())
        self._model = model.to(device()).eval()
        self._entailed = model.config.label2id["entailment"]
        self._lock = threading.Lock()

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """The probability of entailment for each (premise, claim)."""
        import torch

        with self._lock:
            encoded = [self._tokenizer(*pair, truncation=True, max_length=MAX_TOKENS) for pair in pairs]
        scores: dict[int, float] = {}
        for batch in _batches([len(pair["input_ids"]) for pair in encoded]):
            progress.report("Checking facts", len(scores) / len(pairs))
            with self._lock, torch.inference_mode():
                inputs = self._tokenizer.pad([encoded[index] for index in batch], return_tensors="pt")
                logits = self._model(**inputs.to(self._model.device)).logits  # [pairs, labels]
            scores.update(zip(batch, logits.float().softmax(-1)[:, self._entailed].tolist(), strict=True))
        return [scores[index] for index in range(len(pairs))]


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Indexes in groups of like length, none of much more than a thousand tokens."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        padding = sum(lengths[index] - lengths[other] for other in batch)
        if batch and (padding > PASS_COST_IN_TOKENS or len(batch) * lengths[index] > 2 * MAX_TOKENS):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


@once
def entailment_model() -> EntailmentModel:
    return EntailmentModel(NLI)
