"""BERTScore (Zhang et al. 2020): each token is matched with the most similar one of the other text, in context.

It equals bert-score 0.3.13 on its defaults: no idf weights and no rescaling. That package reads only a text's first 510
tokens; here a longer text is read in windows, and tokens are matched across all of them.
"""

import os
from typing import TYPE_CHECKING, Any

from summarizers import progress
from summarizers.errors import InputError
from summarizers.metrics.rouge import Score
from summarizers.models.hub import Pretrained
from summarizers.models.once import once

if TYPE_CHECKING:
    from torch import Tensor

VARIABLE = "SECOND_OPINION_BERTSCORE"
# Each model's repository, and the layer that the authors chose for it. The first is their default for English.
MODELS = {
    "roberta-large": ("FacebookAI/roberta-large", 17),
    "roberta-base": ("FacebookAI/roberta-base", 10),
    "distilroberta-base": ("distilbert/distilroberta-base", 5),
}
WINDOW = 510  # tokens, between a start token and an end token


def model_name() -> str:
    if (name := os.environ.get(VARIABLE) or next(iter(MODELS))) not in MODELS:
        raise InputError(f"{VARIABLE} must be one of {', '.join(MODELS)}.")
    return name


def signature() -> str:
    repository, layer = MODELS[model_name()]
    return f"{repository} at {Pretrained(repository).revision()}, layer {layer}, fp32, no idf, not rescaled"


class TokenEncoder:
    def __init__(self, name: str) -> None:
        from transformers import RobertaModel

        from summarizers.models.device import device
        from summarizers.models.tokenizer import load_tokenizer

        repository, layer = MODELS[name]
        folder = Pretrained(repository).folder()
        options: dict[str, Any] = {"num_hidden_layers": layer, "add_pooling_layer": False, "dtype": "float32"}
        network: Any = RobertaModel.from_pretrained(folder, local_files_only=True, **options)
        self._network = network.to(device()).eval()
        self._tokenizer = load_tokenizer(folder)

    def vectors(self, text: str) -> tuple["Tensor", "Tensor"]:
        """Unit vectors of all tokens, [tokens, width], and which are the text's own. Line breaks count as spaces."""
        import torch

        config, states, own = self._network.config, [], []
        tokens = self._tokenizer.encode(f" {' '.join(text.split())}", add_special_tokens=False).ids
        for window in torch.tensor(tokens).tensor_split(-(-len(tokens) // WINDOW)):
            progress.check()
            marked = torch.tensor([[config.bos_token_id, *window.tolist(), config.eos_token_id]])
            with torch.inference_mode():
                states.append(self._network(marked.to(self._network.device)).last_hidden_state[0].cpu())
            own += [False, *[True] * len(window), False]
        return torch.nn.functional.normalize(torch.cat(states)), torch.tensor(own)


_encoder = once(TokenEncoder)


def load_bertscore() -> TokenEncoder:
    progress.report("Loading BERTScore")
    return _encoder(model_name())


class BertScorer:
    """Scores summaries against one reference."""

    def __init__(self, reference: str) -> None:
        self._encoder = load_bertscore()
        self._reference, self._its_own = self._encoder.vectors(reference)

    def score(self, summary: str) -> Score:
        """As in the package, a start or end token may be another's match, but does not count itself."""
        if not summary.strip():
            return Score(0.0, 0.0, 0.0)
        vectors, own = self._encoder.vectors(summary)
        similarity = (vectors @ self._reference.T).clamp(0, 1)  # [summary's tokens, reference's tokens]
        precision, recall = float(similarity.amax(1)[own].mean()), float(similarity.amax(0)[self._its_own].mean())
        return Score(precision, recall, 2 * precision * recall / ((precision + recall) or 1))
