"""A pointer-generator's attention, coverage and knowledge, by feeding it the words that its search chose.

The search keeps only each word's probability. Given the same words before, the network takes the same step again.
"""

from dataclasses import replace
from itertools import pairwise

import torch
from torch import Tensor

from summarizers import progress
from summarizers.explain.writing import Pointing, Writing, Written
from summarizers.methods.pointer.background import CONTENT, KEYWORD, NOTHING, PAIR, Items
from summarizers.methods.pointer.network import PointerGenerator, Prediction
from summarizers.methods.pointer.search import inputs_of
from summarizers.methods.pointer.words import START, Lexicon, SourceWords
from summarizers.methods.pointer.writer import network_of, source_of
from summarizers.methods.summary import Background, Request

TOLERANCE, MOST_SOURCE_WORDS = 0.01, 2000
UNTRACED = "Attention is left out where the model read its own earlier sentences, or a very long passage."
KINDS = {NOTHING: "nothing", KEYWORD: "keyword", CONTENT: "content", PAIR: "pair"}


def with_pointing(writing: Writing, request: Request, background: Background | None, weights: str) -> Writing:
    network = network_of(weights)
    sentences: list[Written] = []
    for written in writing.sentences:
        progress.report("Retracing the pointer-generator's steps", len(sentences) / len(writing.sentences))
        sentences.append(_retrace(written, network, request, background or Background()) if written.tokens else written)
    untraced = any(written.tokens and not written.source_words for written in sentences)
    return replace(writing, sentences=sentences, note=UNTRACED if untraced else "")


class Replay:
    """One sentence's steps. Shapes: T written words, S source words, M items."""

    @torch.inference_mode()
    def __init__(
        self, network: PointerGenerator, request: Request, background: Background, source: SourceWords, keys: list[str]
    ) -> None:
        lexicon = Lexicon(network.vocabulary)
        self.items = Items(background, request.document, network.guidance, lexicon)
        numbers = lexicon.number(keys).tolist()
        words, features, items, marks, vectors = inputs_of(network, lexicon, self.items, [source])
        target = words.new_tensor([START, *numbers])
        memory, state = network.encode(words, features, items, marks, vectors)
        steps: Prediction = network.decode(memory, state, target[None, :-1], vectors)
        self.attention: Tensor = steps.attention[0]  # [T, S]
        self.copy: list[float] = (steps.copy[0] * (target[1:, None] == words)).sum(-1).tolist()
        generable = torch.arange(len(network.vocabulary), device=target.device)
        self.generate: list[float] = (steps.generate[0] * (target[1:, None] == generable)).sum(-1).tolist()
        self.consulted = network.consult(memory.states, items, marks, vectors)

    def knowledge(self, step: int) -> list[tuple[str, str, float]]:
        """Each source word consults the items; a written word uses them as far as it attends to that source word."""
        if not self.consulted:
            return []
        attention = self.attention[step]
        shares = (attention @ self.consulted.weights[0].expand(len(attention), -1)).tolist()  # [M]
        kinds = [KINDS[kind] for kind in self.items.rows[:, 0]]
        return sorted(zip(kinds, self.items.labels, shares, strict=True), key=lambda item: -item[2])

    def gate(self, step: int) -> float | None:
        return float(self.attention[step] @ self.consulted.gate[0, :, 0]) if self.consulted else None


def _retrace(written: Written, network: PointerGenerator, request: Request, background: Background) -> Written:
    source = source_of(request, written.statement.passage)
    if len(source.keys) > MOST_SOURCE_WORDS:
        return written
    keys = [token.text.strip().lower() for token in written.tokens]
    replay = Replay(network, request, background, source, keys)
    again = zip(written.tokens, replay.copy, replay.generate, strict=True)
    if any(abs(copy + generate - token.probability) > TOLERANCE for token, copy, generate in again):
        return written  # it read something else: under Summ^N, its own earlier sentences
    unguided = Replay(network, request, Background(), source, keys) if network.guidance else None
    coverage = (replay.attention.cumsum(0) - replay.attention).clamp(min=0).tolist()
    tokens = []
    for step, token in enumerate(written.tokens):
        pointing = Pointing(
            replay.copy[step],
            replay.generate[step],
            replay.attention[step].tolist(),
            coverage[step],
            replay.knowledge(step),
            replay.gate(step),
            unguided.copy[step] + unguided.generate[step] if unguided else None,
        )
        tokens.append(replace(token, pointing=pointing))
    ends = [0, *(end for _, end in source.spans)]
    return Written(written.statement, tokens, tuple(source.text[start:end] for start, end in pairwise(ends)))
