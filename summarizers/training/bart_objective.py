"""Teaches a BART adapter to write each passage's lines, and in the ranking stage to prefer its truer drafts."""

import random
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from summarizers import progress
from summarizers.facts import Checker
from summarizers.methods.bart.lines import cue_tokens, plain_tokens
from summarizers.methods.generation.prose import repeats
from summarizers.metrics.rouge import Reference
from summarizers.models.device import padded
from summarizers.models.hub import BART_CNN
from summarizers.models.tokenizer import load_tokenizer
from summarizers.training.bart_examples import BartExample
from summarizers.training.objective import Example, mixed_precision
from summarizers.training.recipe import Recipe
from summarizers.training.seq2seq_objective import Seq2SeqObjective, by_quality

LONGEST_TARGET = 400  # tokens
LONGEST_LEAD, LONGEST_DRAFT = 70, 64  # tokens before a drafted line, and in it
TEMPERATURE = 0.8


class BartObjective(Seq2SeqObjective):
    def __init__(
        self, examples: Iterable[BartExample], validation: Iterable[BartExample], recipe: Recipe, folder: Path
    ) -> None:
        super().__init__(BART_CNN.repository, recipe, folder, dropout=recipe.dropout, attention_dropout=0.0)
        config, self.tokenizer = self.model.config, load_tokenizer(BART_CNN.folder())
        self.opening.append(config.bos_token_id)
        self._end, (self._line_break,) = config.eos_token_id, plain_tokens(self.tokenizer, "\n")
        learned, held_out = (
            [
                (given, example)
                for given, example in ((given, self.example(given)) for given in part)
                if len(example[0]) <= config.max_position_embeddings and len(example[1]) <= LONGEST_TARGET
            ]
            for part in (examples, validation)
        )
        self.examples, self.validation = ([example for _, example in part] for part in (learned, held_out))
        if recipe.stage == "ranking":
            self.examples = self._with_candidates(learned)

    def example(self, given: BartExample) -> Example:
        target = []
        for line in given.lines:
            target += [-token for token in cue_tokens(self.tokenizer, line.words_left, line.wording)]
            target += [*plain_tokens(self.tokenizer, f" {line.text}"), self._line_break]
        return np.array(self.tokenizer.encode(given.prompt).ids), np.array([*target[:-1], self._end])

    def _with_candidates(self, learned: list[tuple[BartExample, Example]]) -> list[Example]:
        """The model drafts one line of each example several times, after the reference's own lines up to there."""
        rng, size = random.Random(self.recipe.seed), 4 * self.recipe.batch
        learned = sorted(learned, key=lambda pair: len(pair[1][0]))
        leads = [self._lead(example[1], rng) for _, example in learned]
        drafts: list[list[list[int]]] = []
        for start in range(0, len(learned), size):
            progress.report("Writing candidates to rank", start / len(learned))
            drafts += self._drafts(
                [example for _, example in learned[start : start + size]], leads[start : start + size]
            )
        texts = [[self.tokenizer.decode(draft).strip() for draft in own] for own in drafts]
        before = [lead.count(self._line_break) for lead in leads]
        scores = map(qualities, (given for given, _ in learned), before, texts)
        return [
            [*example, *by_quality([[*(-token for token in lead), *draft] for draft in own], quality)]
            for (_, example), lead, own, quality in zip(learned, leads, drafts, scores, strict=True)
        ]

    def _lead(self, target: np.ndarray, rng: random.Random) -> list[int]:
        """The target up to the end of one of its cues."""
        ends = [n for n in range(1, min(len(target), LONGEST_LEAD)) if target[n - 1] < 0 < target[n]]
        return np.abs(target[: rng.choice(ends)]).tolist()

    @torch.no_grad()
    def _drafts(self, batch: Sequence[Example], leads: list[list[int]]) -> list[list[list[int]]]:
        """Sampled lines, without the token that ends each."""
        count, breaks = self.recipe.candidates, (self._line_break, self._end)
        given = padded([np.array(lead) for lead in leads]).repeat_interleave(count, 0)  # [B * count, lead]
        self.network.eval()
        with mixed_precision():
            states, is_token = (part.repeat_interleave(count, 0) for part in self.encoded(batch))
            fed, cache, steps = given.new_tensor(self.opening).expand(len(given), -1), None, []
            is_done = torch.zeros_like(given[:, 0], dtype=torch.bool)
            for wanted in torch.nn.functional.pad(given, (0, LONGEST_DRAFT)).T:
                output = self.model(
                    encoder_outputs=(states,),
                    attention_mask=is_token,
                    decoder_input_ids=fed,
                    cache=cache,
                    use_cache=True,
                )
                drawn: Tensor = (output.logits[:, -1].float() / TEMPERATURE).softmax(-1).multinomial(1)[:, 0]
                steps.append(wanted.where(wanted > 0, drawn))
                fed, cache = steps[-1][:, None], output.cache
                is_done |= (wanted == 0) & torch.isin(drawn, drawn.new_tensor(breaks))
                if is_done.all():
                    break
        rows = torch.stack(steps, 1).view(len(batch), count, -1).tolist()
        lines = [[row[len(lead) :] for row in own] for own, lead in zip(rows, leads, strict=True)]
        ends = [[next((n for n, token in enumerate(row) if token in breaks), 0) for row in own] for own in lines]
        return [[row[:end] for row, end in zip(*own, strict=True) if end] for own in zip(lines, ends, strict=True)]


def qualities(example: BartExample, lines_before: int, drafts: list[str]) -> list[float]:
    """A draft that passes the check and is no repeat beats any other. Then ROUGE with its nearest line decides."""
    lines = [line.text for line in example.lines]
    references = list(map(Reference, lines[lines_before:]))
    return [
        (verdict.supported and not repeats(draft, lines[:lines_before]))
        + round(max(sum(s.f1 for s in reference.score(draft).values()) for reference in references) / 5, 1)
        for draft, verdict in zip(drafts, Checker(example.read).check_claims(drafts), strict=True)
    ]
