"""Teaches a T5 adapter to write each target from its prompt, and in the ranking stage to prefer its better drafts."""

import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import T5ForConditionalGeneration

from summarizers import progress
from summarizers.knowledge import ConceptFinder
from summarizers.methods.t5.message import message_of
from summarizers.methods.t5.prompts import LONGEST_INPUT, LONGEST_OUTPUT, Prompter
from summarizers.metrics.rouge import Reference, Stemmer
from summarizers.models import trained
from summarizers.models.adapter import Adapter
from summarizers.models.device import device, padded, precision
from summarizers.models.hub import Pretrained
from summarizers.models.t5 import END, PAD
from summarizers.training.corpora import Analysed
from summarizers.training.gap_sentences import gap_pairs
from summarizers.training.objective import Example, mixed_precision, start_path
from summarizers.training.pairs import TextPair, pairs_of
from summarizers.training.recipe import Recipe
from summarizers.training.variations import varied

LABEL_SMOOTHING = 0.1


def text_pairs(requests: Iterable[Analysed], recipe: Recipe, variations: int = 0) -> Iterator[TextPair]:
    rng = random.Random(recipe.seed)
    for request, _ in requests:
        if recipe.stage == "gap-sentences":
            yield from gap_pairs(request.document, recipe.factual)
        elif request.task == "question":
            _, message = message_of(request.document, ConceptFinder())
            question = " ".join((request.reference or "").split())
            yield TextPair([message], question)
            yield from (TextPair([varied(message, question, rng)], question) for _ in range(variations))
        else:
            yield from pairs_of(request)


class T5Objective:
    """An example is the prompt's tokens, the target's, and for ranking each candidate's, best first."""

    def __init__(self, pairs: Iterable[TextPair], validation: Iterable[TextPair], recipe: Recipe, folder: Path) -> None:
        self._recipe = recipe
        earlier = trained.read(Adapter, start_path(recipe.start, folder)) if recipe.start else None
        base = earlier.base if earlier else recipe.base
        self.prompter, self.model = Prompter(base), _frozen(base, recipe.dropout)
        self.examples, self.validation = (
            [example for example in map(self.example, part) if len(example[0]) <= LONGEST_INPUT]
            for part in (pairs, validation)
        )
        torch.manual_seed(recipe.seed)
        self.network = earlier or Adapter.fresh(base, recipe.rank, self.model).to(device())
        self.network.attach(self.model)
        self.shape, self.started = self.network.shape, set[str]()
        if recipe.stage == "ranking":
            self.examples = self._with_candidates(self.examples)

    def example(self, pair: TextPair) -> Example:
        kind = "gap" if self._recipe.stage == "gap-sentences" else self._recipe.task
        prompt = self.prompter.prompt(kind, " ".join(pair.passage))
        return np.array(prompt.tokens), np.array(self.prompter.target(pair.target))

    def losses(self, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
        self.model.train(self.network.training)
        prompts = padded([example[0] for example in batch])
        targets = padded([target for example in batch for target in example[1:]])  # [B + candidates, T]
        counts = [len(example) - 1 for example in batch]
        owners = torch.arange(len(batch)).repeat_interleave(torch.tensor(counts))
        states = self.model.encoder(prompts, prompts != PAD).last_hidden_state
        logits = self.model(
            encoder_outputs=(states[owners],),
            attention_mask=(prompts != PAD)[owners],
            decoder_input_ids=targets.roll(1, 1).index_fill(1, targets.new_zeros(1), PAD),
            use_cache=False,
        ).logits
        written = targets != PAD
        log_probabilities = logits.float().log_softmax(-1)
        taken = log_probabilities.gather(2, targets[..., None])[..., 0] * written
        references = np.cumsum([0, *counts[:-1]]).tolist()
        nll = -taken[references][written[references]].mean()
        smoothing = -log_probabilities.mean(-1)[references][written[references]].mean()
        loss = (1 - LABEL_SMOOTHING) * nll + LABEL_SMOOTHING * smoothing
        likelihoods = (taken.sum(1) / written.sum(1)).split(counts)
        ranking = sum(ranking_loss(scores[1:], self._recipe.ranking_margin) for scores in likelihoods)
        return loss + self._recipe.ranking_weight * ranking / len(batch), nll

    @torch.no_grad()
    def candidates(self, batch: Sequence[Example], count: int) -> list[list[list[int]]]:
        """Each prompt's best drafts by beam search."""
        prompts = padded([example[0] for example in batch])
        with mixed_precision():
            found = self.model.eval().generate(
                prompts,
                attention_mask=prompts != PAD,
                num_beams=count,
                num_return_sequences=count,
                max_new_tokens=LONGEST_OUTPUT,
                early_stopping=True,
                suppress_tokens=self.prompter.unwritable,
            )
        rows = found[:, 1:].view(len(batch), count, -1).tolist()
        return [[row[: row.index(END) + 1] for row in drafts if END in row] for drafts in rows]

    def _with_candidates(self, examples: list[Example]) -> list[Example]:
        ranked: list[Example] = []
        ordered, size, stemmer = sorted(examples, key=lambda e: len(e[0])), 4 * self._recipe.batch, Stemmer()
        for start in range(0, len(ordered), size):
            progress.report("Writing candidates to rank", start / len(ordered))
            batch = ordered[start : start + size]
            for example, drafts in zip(batch, self.candidates(batch, self._recipe.candidates), strict=True):
                reference = Reference(self.prompter.tokenizer.decode(example[1].tolist()), stemmer)
                scores = (reference.score(self.prompter.tokenizer.decode(draft)) for draft in drafts)
                # Keyed by quality, so that drafts which tie are not ranked against each other.
                by_quality = {sum(s.f1 for s in score.values()): d for score, d in zip(scores, drafts, strict=True)}
                ranked.append([*example, *(np.array(by_quality[q]) for q in sorted(by_quality, reverse=True))])
        return ranked


def ranking_loss(scores: Tensor, margin: float) -> Tensor:
    """BRIO's (Liu et al. 2022), as a mean: a candidate should lead a worse one by a margin a rank."""
    better, worse = torch.triu_indices(len(scores), len(scores), 1, device=scores.device)
    return (scores[worse] - scores[better] + margin * (worse - better)).relu().sum() / max(len(better), 1)


def _frozen(base: str, dropout: float) -> Any:
    model: Any = T5ForConditionalGeneration.from_pretrained(
        Pretrained(base).folder(), dropout_rate=dropout, dtype=torch.float32, local_files_only=True
    )
    for layer in model.modules():
        if isinstance(layer, nn.Linear) and precision() == torch.bfloat16:
            layer.bfloat16()  # once, where autocast would convert it at every step
    return model.requires_grad_(False).to(device())
