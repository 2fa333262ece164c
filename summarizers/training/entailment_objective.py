"""Teaches an adapter of the entailment model to judge a claim by the premise that the fact check builds for it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import gelu

from summarizers.facts.premise import model_input, select_premise
from summarizers.models import trained
from summarizers.models.adapter import Adapter
from summarizers.models.checkpoint import Checkpoint, Norm
from summarizers.models.device import device, precision
from summarizers.models.entailment import LABELS, MAX_TOKENS
from summarizers.models.entailment.deberta import Deberta
from summarizers.models.hub import NLI
from summarizers.models.linear import Linear
from summarizers.models.tokenizer import load_tokenizer
from summarizers.training.claims import LabelledClaim
from summarizers.training.objective import Example, start_path
from summarizers.training.recipe import Recipe

LABEL_SMOOTHING = 0.03
# Queries and keys stay as they are, so the relative positions need projecting only once.
_ADAPTED = ("attention.self.value_proj", "attention.output.dense", "intermediate.dense", "output.dense")


class EntailmentObjective:
    """An example is the tokens of a premise and a claim, and which of the model's labels are right."""

    def __init__(
        self, claims: Iterable[LabelledClaim], validation: Iterable[LabelledClaim], recipe: Recipe, folder: Path
    ) -> None:
        self._tokenizer = load_tokenizer(NLI.folder(), MAX_TOKENS)
        self.examples, self.validation = ([self._example(claim) for claim in part] for part in (claims, validation))
        torch.manual_seed(recipe.seed)
        self.network = trained.read(Adapter, start_path(recipe.start, folder)) if recipe.start else _fresh(recipe)
        self.shape, self.started = self.network.shape, set[str]()
        self._model = Deberta(_Trainable(self.network))

    def _example(self, claim: LabelledClaim) -> Example:
        pair = model_input(claim.alignment, select_premise(claim.alignment))
        return np.array(self._tokenizer.encode(*pair).ids), np.array([label in claim.labels for label in LABELS])

    def losses(self, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
        chances = self._model.logits([example[0].tolist() for example in batch]).log_softmax(-1)  # [B, labels]
        is_right = torch.from_numpy(np.stack([example[1] for example in batch])).to(device())
        nll = -chances.masked_fill(~is_right, -torch.inf).logsumexp(-1).mean()
        return (1 - LABEL_SMOOTHING) * nll - LABEL_SMOOTHING * chances.mean(), nll


def _fresh(recipe: Recipe) -> Adapter:
    checkpoint = Checkpoint(NLI, precision())
    layers = range(checkpoint.config["num_hidden_layers"])[-recipe.layers :]
    names = [*(f"deberta.encoder.layer.{n}.{part}" for n in layers for part in _ADAPTED), "pooler.dense", "classifier"]
    shapes = {name: list(checkpoint.tensor(f"{name}.weight").shape) for name in names}
    return Adapter(NLI.repository, recipe.rank, shapes).to(device())


class _Trainable(Checkpoint):
    """Its layers pass gradients back, and add the adapter's output to their own."""

    def __init__(self, adapter: Adapter) -> None:
        super().__init__(NLI, precision())
        self._trained = adapter

    def linear(self, *layers: str, bias: bool = True, gelu: bool = False, after: Norm | None = None) -> Linear:
        (name,) = layers
        return _TrainableLinear(self, name, self._trained, gelu)


class _TrainableLinear(Linear):
    def __init__(self, checkpoint: Checkpoint, name: str, adapter: Adapter, activated: bool) -> None:
        weight = checkpoint.tensor(f"{name}.weight")
        self.forward, self.backward = Linear(weight, checkpoint.tensor(f"{name}.bias")), Linear(weight.T.contiguous())
        self._name, self._adapter, self._activated = name, adapter, activated

    def __call__(self, values: Tensor) -> Tensor:
        output = _Frozen.apply(values, self)
        if self._name in self._adapter.shape["layers"]:
            output = self._adapter.added(self._name, values, output)
        return gelu(output) if self._activated else output


class _Frozen(torch.autograd.Function):
    """Both ways through weights that are laid out for the device once."""

    @staticmethod
    def forward(context: Any, values: Tensor, layer: _TrainableLinear) -> Tensor:
        context.layer = layer
        return layer.forward(values)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return context.layer.backward(gradients[0].contiguous()), None
