"""Teaches a T5 adapter to write each target from its prompt, and in the ranking stage to prefer its better drafts."""

import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch

from summarizers import progress
from summarizers.knowledge import ConceptFinder
from summarizers.methods.t5.message import message_of
from summarizers.methods.t5.prompts import LONGEST_INPUT, LONGEST_OUTPUT, Prompter
from summarizers.metrics.rouge import Reference, Stemmer
from summarizers.models.t5 import END
from summarizers.training.corpora import Analysed
from summarizers.training.gap_sentences import gap_pairs
from summarizers.training.objective import Example, mixed_precision
from summarizers.training.pairs import TextPair, pairs_of
from summarizers.training.recipe import Recipe
from summarizers.training.seq2seq_objective import Seq2SeqObjective, by_quality
from summarizers.training.variations import varied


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


class T5Objective(Seq2SeqObjective):
    def __init__(self, pairs: Iterable[TextPair], validation: Iterable[TextPair], recipe: Recipe, folder: Path) -> None:
        super().__init__(recipe.base, recipe, folder, dropout_rate=recipe.dropout)
        self.prompter = Prompter(self.network.base)
        self.examples, self.validation = (
            [example for example in map(self.example, part) if len(example[0]) <= LONGEST_INPUT]
            for part in (pairs, validation)
        )
        if recipe.stage == "ranking":
            self.examples = self._with_candidates(self.examples)

    def example(self, pair: TextPair) -> Example:
        kind = "gap" if self.recipe.stage == "gap-sentences" else self.recipe.task
        prompt = self.prompter.prompt(kind, " ".join(pair.passage))
        return np.array(prompt.tokens), np.array(self.prompter.target(pair.target))

    @torch.no_grad()
    def candidates(self, batch: Sequence[Example], count: int) -> list[list[list[int]]]:
        """Each prompt's best drafts by beam search."""
        prompts, is_token = self.prompts(batch)
        with mixed_precision():
            found = self.model.eval().generate(
                prompts,
                attention_mask=is_token,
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
        ordered, size, stemmer = sorted(examples, key=lambda e: len(e[0])), 4 * self.recipe.batch, Stemmer()
        for start in range(0, len(ordered), size):
            progress.report("Writing candidates to rank", start / len(ordered))
            batch = ordered[start : start + size]
            for example, drafts in zip(batch, self.candidates(batch, self.recipe.candidates), strict=True):
                reference = Reference(self.prompter.tokenizer.decode(example[1].tolist()), stemmer)
                scores = (reference.score(self.prompter.tokenizer.decode(draft)) for draft in drafts)
                ranked.append([*example, *by_quality(drafts, [sum(s.f1 for s in score.values()) for score in scores])])
        return ranked
