"""FRSUM (Wu et al. 2022): a fact must stay likelier than its rivals in the input, even with the input perturbed.

It departs from the paper in that a fact is a number, drug, disease or side, and is compared at its first token only.
"""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import torch
from tokenizers import Encoding
from torch import Tensor

from summarizers.knowledge import ConceptFinder
from summarizers.models.device import padded
from summarizers.training.bart_examples import BartExample
from summarizers.training.bart_objective import BartObjective
from summarizers.training.objective import Example
from summarizers.training.seq2seq_objective import likelihood_loss, taken

MARGIN = 2.0  # in log probability
KINDS = {"number": 1, "side": 2, "drug": 3, "disease": 4}  # 0 is no fact
_NUMBER_OR_SIDE = re.compile(r"(?<![\w.,])(?:(?P<number>\d+)|(?P<side>left|right|bilateral)\b)")


class AdversarialObjective(BartObjective):
    """An example also has the kind of fact that each token of the prompt and of the target opens."""

    @cached_property
    def _finder(self) -> ConceptFinder:
        return ConceptFinder()

    def example(self, given: BartExample) -> Example:
        prompt, target = super().example(given)
        in_target = np.zeros_like(target)
        written = [kind for line in given.lines for kind in (*self._kinds(f" {line.text}")[1:-1], 0)]
        in_target[target > 0] = written
        return prompt, target, self._kinds(given.prompt), in_target

    def _kinds(self, text: str) -> np.ndarray:
        encoding: Encoding = self.tokenizer.encode(text)
        kinds = np.zeros(len(encoding), np.int64)
        facts = [(match.start(), match.lastgroup or "") for match in _NUMBER_OR_SIDE.finditer(text)]
        for start, kind in [*facts, *((mention.start, mention.kind) for mention in self._finder.find(text))]:
            kinds[encoding.char_to_token(start)] = KINDS.get(kind, 0)
        return kinds

    def losses(self, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
        prompts, targets, in_prompt, in_target = (padded(part) for part in zip(*batch, strict=True))
        states, is_token = self.encoded(batch)
        log_probabilities = self.decoded(states, is_token, targets)
        loss, nll = likelihood_loss(log_probabilities, targets)
        if not self.network.training:
            return loss, nll
        is_alike = (in_target[..., None] == in_prompt[:, None]) & (in_target[..., None] > 0)  # [B, T, S]
        is_rival = is_alike & (targets[..., None] != prompts[:, None])

        def shortfall(log_probabilities: Tensor) -> Tensor:
            rivals = log_probabilities.gather(2, prompts[:, None].expand_as(is_rival)).masked_fill(~is_rival, -1e4)
            lacking = (rivals.amax(2) + MARGIN - taken(log_probabilities, targets)).relu()
            return lacking.sum() / is_rival.any(2).sum().clamp(min=1)

        (gradient,) = torch.autograd.grad(shortfall(log_probabilities), states, retain_graph=True)
        direction = torch.nn.functional.normalize(gradient.flatten(1).float()).view_as(states)
        size = (states.detach() * is_token[..., None]).flatten(1).float().norm(dim=1)[:, None, None]
        perturbed = states + self.recipe.perturbation * size * direction
        return loss + self.recipe.adversarial_weight * shortfall(self.decoded(perturbed, is_token, targets)), nll
