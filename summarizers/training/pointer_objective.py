"""Teaches a pointer-generator to write each target from its passage."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from summarizers.methods.pointer.background import Items, background_of
from summarizers.methods.pointer.network import PointerGenerator
from summarizers.methods.pointer.words import END, PAD, SPECIAL, START, UNKNOWN, Lexicon, SourceWords, keys_of
from summarizers.methods.summary import Background, Request
from summarizers.models import trained
from summarizers.models.device import device, padded
from summarizers.models.embeddings import encoder
from summarizers.training.corpora import Analysed
from summarizers.training.objective import Example, start_path
from summarizers.training.pairs import TextPair, pairs_of
from summarizers.training.recipe import Recipe

LEAST_USES = 5  # a rarer word may be someone's name, and the vocabulary is saved with the weights
Paired = tuple[Request, Background, list[TextPair]]


class PointerObjective:
    def __init__(
        self, requests: Iterable[Analysed], validation: Iterable[Analysed], recipe: Recipe, folder: Path
    ) -> None:
        self._recipe = recipe
        earlier = trained.read(PointerGenerator, start_path(recipe.start, folder)) if recipe.start else None
        training, held_out = self._paired(requests), self._paired(validation)
        fresh = {"vocabulary": _commonest(training, recipe.vocabulary), "width": recipe.width, "hidden": recipe.hidden}
        self.shape = (earlier.shape if earlier else fresh) | {"guidance": asdict(recipe.guidance)}
        torch.manual_seed(recipe.seed)  # only now: loading the extractor draws random numbers too
        self.network = PointerGenerator(**self.shape, dropout=recipe.dropout).to(device())
        self.started = set(earlier.state_dict()) if earlier else set()
        if earlier:
            self.network.load_state_dict(earlier.state_dict(), strict=False)
        lexicon = Lexicon(self.network.vocabulary)
        self.examples, self.validation = (self._examples(part, lexicon) for part in (training, held_out))
        self._vectors = encoder().word_vectors(lexicon.words)

    def _paired(self, requests: Iterable[Analysed]) -> list[Paired]:
        documents = [
            (request, background_of(analysis, request.task, self._recipe.guidance), pairs)
            for request, analysis in requests
            if (pairs := list(pairs_of(request)))
        ]
        if not self._recipe.shuffle_concepts:
            return documents
        concepts = [concept for _, background, _ in documents for _, concept in background.pairs]
        random.Random(self._recipe.seed).shuffle(concepts)
        return [
            (request, replace(background, pairs=tuple((term, concepts.pop()) for term, _ in background.pairs)), pairs)
            for request, background, pairs in documents
        ]

    def _examples(self, documents: Sequence[Paired], lexicon: Lexicon) -> list[Example]:
        examples: list[Example] = []
        for request, background, pairs in documents:
            items = Items(background, request.document, self._recipe.guidance, lexicon)
            for pair in pairs:
                source = SourceWords.of(pair.passage, request.task)
                target = np.array([START, *lexicon.number(keys_of(pair.target)), END])
                examples.append((lexicon.number(source.keys), source.features, items.rows, items.marks(source), target))
        return examples

    def losses(self, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
        words, features, items, marks, target = (padded(column).long() for column in zip(*batch, strict=True))
        memory, state = self.network.encode(words, features, items, marks, self._vectors)
        prediction = self.network.decode(memory, state, target[:, :-1], self._vectors)

        wanted = target[:, 1:]  # [B, T]
        matches = wanted[:, :, None] == words[:, None]  # [B, T, S]
        generable = wanted < len(self.network.vocabulary)
        generated = prediction.generate.gather(2, wanted.where(generable, UNKNOWN)[..., None])[..., 0]
        likelihood = (prediction.copy * matches).sum(-1) + generated * (generable | ~matches.any(-1))
        nll = -(likelihood + 1e-9).log()[wanted != PAD].mean()

        present = words != PAD
        salience = torch.nn.functional.binary_cross_entropy_with_logits(
            memory.salience[present], matches.any(1)[present].float()
        )
        coverage = prediction.overlap[wanted != PAD].mean()
        return nll + self._recipe.coverage_weight * coverage + self._recipe.salience_weight * salience, nll


def _commonest(documents: Sequence[Paired], size: int) -> list[str]:
    targets = (pair.target for _, _, pairs in documents for pair in pairs)
    counts = Counter(key for target in targets for key in set(keys_of(target)) if not any(map(str.isdigit, key)))
    ranked = sorted((word for word in counts if counts[word] >= LEAST_USES), key=lambda word: (-counts[word], word))
    return [*SPECIAL, *ranked[:size]]
