"""What tuning T5 and tuning BART share: an adapter on a frozen model, likelihood, and BRIO's ranking loss."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModelForSeq2SeqLM

from summarizers.models import trained
from summarizers.models.adapter import Adapter
from summarizers.models.device import device, padded, precision
from summarizers.models.hub import Pretrained
from summarizers.training.objective import Example, start_path
from summarizers.training.recipe import Recipe

LABEL_SMOOTHING = 0.1


class Seq2SeqObjective:
    """An example is the prompt's tokens, the target's, and for ranking each candidate's, best first.

    A target token that is negative is given to the decoder, and not learned.
    """

    examples: list[Example]
    validation: list[Example]

    def __init__(self, base: str, recipe: Recipe, folder: Path, **dropout: float) -> None:
        self.recipe = recipe
        earlier = trained.read(Adapter, start_path(recipe.start, folder)) if recipe.start else None
        base = earlier.base if earlier else base
        self.model = _frozen(base, **dropout)
        torch.manual_seed(recipe.seed)
        self.network = earlier or Adapter.fresh(base, recipe.rank, self.model).to(device())
        self.network.attach(self.model)
        self.shape, self.started = self.network.shape, set[str]()
        self.opening: list[int] = [self.model.config.decoder_start_token_id]

    def losses(self, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
        states, is_token = self.encoded(batch)
        targets = padded([target for example in batch for target in example[1:]])  # [B + candidates, T]
        counts = [len(example) - 1 for example in batch]
        owners = torch.arange(len(batch)).repeat_interleave(torch.tensor(counts))
        log_probabilities = self.decoded(states[owners], is_token[owners], targets)
        references = np.cumsum([0, *counts[:-1]]).tolist()
        loss, nll = likelihood_loss(log_probabilities[references], targets[references])
        if self.recipe.stage != "ranking":
            return loss, nll
        likelihoods = (taken(log_probabilities, targets).sum(1) / (targets > 0).sum(1)).split(counts)
        ranking = sum(ranking_loss(scores[1:], self.recipe.ranking_margin) for scores in likelihoods)
        return loss + self.recipe.ranking_weight * ranking / len(batch), nll

    def prompts(self, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
        """Their tokens, and which are not padding: each [B, S]."""
        tokens = padded([example[0] for example in batch])
        return tokens, padded([np.ones(len(example[0]), bool) for example in batch])

    def encoded(self, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
        self.model.train(self.network.training)
        tokens, is_token = self.prompts(batch)
        return self.model.get_encoder()(tokens, is_token).last_hidden_state, is_token

    def decoded(self, states: Tensor, is_token: Tensor, targets: Tensor) -> Tensor:
        """The log probabilities at each place of the targets: [B, T, vocabulary]."""
        fed = torch.cat([targets.new_tensor(self.opening).expand(len(targets), -1), targets[:, :-1].abs()], 1)
        output: Any = self.model(
            encoder_outputs=(states,), attention_mask=is_token, decoder_input_ids=fed, use_cache=False
        )
        return output.logits[:, len(self.opening) - 1 :].log_softmax(-1, dtype=torch.float32)


def taken(log_probabilities: Tensor, targets: Tensor) -> Tensor:
    """Of each token that is to be learned; 0 elsewhere."""
    return log_probabilities.gather(2, targets.abs()[..., None])[..., 0] * (targets > 0)


def likelihood_loss(log_probabilities: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
    """With label smoothing, and without."""
    learned = targets > 0
    nll = -taken(log_probabilities, targets).sum() / learned.sum()
    smoothing = -(log_probabilities.mean(-1) * learned).sum() / learned.sum()
    return (1 - LABEL_SMOOTHING) * nll + LABEL_SMOOTHING * smoothing, nll


def ranking_loss(scores: Tensor, margin: float) -> Tensor:
    """BRIO's (Liu et al. 2022), as a mean: a candidate should lead a worse one by a margin a rank."""
    better, worse = torch.triu_indices(len(scores), len(scores), 1, device=scores.device)
    return (scores[worse] - scores[better] + margin * (worse - better)).relu().sum() / max(len(better), 1)


def by_quality(drafts: Sequence[Sequence[int]], qualities: Sequence[float]) -> list[np.ndarray]:
    """Best first. Drafts that tie count once, so that they are not ranked against each other."""
    keyed = dict(zip(qualities, drafts, strict=True))
    return [np.array(keyed[quality]) for quality in sorted(keyed, reverse=True)]


def _frozen(base: str, **config: Any) -> Any:
    attention = "eager" if device().type == "cpu" else None  # the fused kernel is slow backwards on a CPU
    model = AutoModelForSeq2SeqLM.from_pretrained(
        Pretrained(base).folder(), dtype=torch.float32, attn_implementation=attention, local_files_only=True, **config
    )
    for layer in model.modules():
        if isinstance(layer, nn.Linear) and precision() == torch.bfloat16:
            layer.bfloat16()  # once, where autocast would convert it at every step
    return model.requires_grad_(False).to(device())
