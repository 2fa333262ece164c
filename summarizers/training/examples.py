"""Pairs as numbers, their batches, and the pointer-generator's loss on a batch."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from summarizers.abstractive.pointer.network import PointerGenerator, padded
from summarizers.abstractive.pointer.words import END, PAD, SPECIAL, START, UNKNOWN, Lexicon, Source, keys_of
from summarizers.training.pairs import Pair
from summarizers.training.recipe import Recipe

LEAST_USES = 5  # a rarer word may be someone's name, and the vocabulary is saved with the weights


class Example(NamedTuple):
    words: np.ndarray
    features: np.ndarray
    target: np.ndarray


def commonest_words(pairs: Sequence[Pair], size: int) -> list[str]:
    counts = Counter(key for pair in pairs for key in set(keys_of(pair.target)) if not any(map(str.isdigit, key)))
    ranked = sorted((word for word in counts if counts[word] >= LEAST_USES), key=lambda word: (-counts[word], word))
    return [*SPECIAL, *ranked[:size]]


def example_of(pair: Pair, lexicon: Lexicon) -> Example:
    source = Source.of(pair.passage, pair.task)
    target = np.array([START, *lexicon.number(keys_of(pair.target)), END])
    return Example(lexicon.number(source.keys), source.features, target)


def batches(examples: Sequence[Example], size: int, seed: int) -> list[list[Example]]:
    """Batches of like length, in an order that the seed fixes."""
    chance = random.Random(seed)
    ordered = sorted(examples, key=lambda example: len(example.words) + 4 * chance.random())
    grouped = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    chance.shuffle(grouped)
    return grouped


def losses(
    network: PointerGenerator, batch: Sequence[Example], vectors: Tensor, recipe: Recipe
) -> tuple[Tensor, Tensor]:
    """The loss to minimise, and the negative log-likelihood of a word, which is part of it."""
    words, features, target = (padded(column, vectors.device) for column in zip(*batch, strict=True))
    memory, state = network.encode(words, features, vectors)
    prediction = network.decode(memory, state, target[:, :-1], vectors)

    wanted = target[:, 1:]  # [B, T]
    matches = wanted[:, :, None] == words[:, None]  # [B, T, S]
    generable = wanted < len(network.vocabulary)
    generated = prediction.generate.gather(2, wanted.where(generable, UNKNOWN)[..., None])[..., 0]
    likelihood = (prediction.copy * matches).sum(-1) + generated * (generable | ~matches.any(-1))
    surprise = -(likelihood + 1e-9).log()[wanted != PAD].mean()

    present = words != PAD
    salience = torch.nn.functional.binary_cross_entropy_with_logits(
        memory.salience[present], matches.any(1)[present].float()
    )
    coverage = prediction.overlap[wanted != PAD].mean()
    return surprise + recipe.coverage_weight * coverage + recipe.salience_weight * salience, surprise
