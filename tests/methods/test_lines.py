"""Decoding by lines, with a model that follows a script."""

import random
from types import SimpleNamespace

import pytest
import torch

from summarizers.methods.bart.lines import ATTEMPTS, LineDecoding, plain_tokens
from summarizers.methods.generation import prose
from summarizers.methods.generation.prompt_lookup import decode
from summarizers.models.hub import BART_CNN
from summarizers.models.tokenizer import load_tokenizer

SOURCE = "The ulcer was clipped. He was given two units of blood. Aspirin was stopped. He went home on Friday."
LOOP = "The primary outcome is" + " the primary outcome is" * 30


@pytest.fixture(scope="module")
def tokenizer():
    return load_tokenizer(BART_CNN.folder())


class Scripted:
    """For each line it has sentences in order of preference. It knows only what its cache holds."""

    opening, end = [2, 0], 2

    def __init__(self, tokenizer, *lines):
        self.tokenizer, (self.line_break,) = tokenizer, plain_tokens(tokenizer, "\n")
        self.lines = [[plain_tokens(tokenizer, f" {text}\n") for text in options] for options in lines]

    def encode(self, parts, room):
        return [SimpleNamespace(tokens=[], length=0) for _ in parts]

    def decode(self, caches, parts):
        rows = []
        for cache, part in zip(caches, parts, strict=True):
            del cache.tokens[cache.length :]
            for token in part:
                cache.tokens.append(token)
                rows.append(self._next(cache.tokens[len(self.opening) :]))
            cache.length = len(cache.tokens)
        return torch.stack(rows)

    def _next(self, tokens):
        breaks = [place for place, token in enumerate(tokens) if token == self.line_break]
        so_far, logits = tokens[breaks[-1] + 3 if breaks else 2 :], torch.zeros(self.tokenizer.get_vocab_size())
        logits[self.end] = 1
        for rank, option in reversed(list(enumerate(self.lines[len(breaks)] if len(breaks) < len(self.lines) else ()))):
            if option[: len(so_far)] == so_far:
                logits[option[len(so_far)]] = 100 - rank
        return logits


def written(tokenizer, words, *lines):
    def is_sound(text, earlier):
        return not (prose.is_fragment(text) or prose.dangles(text) or prose.repeats(text, earlier))

    part = LineDecoding(tokenizer, tokenizer.encode(SOURCE).ids, words, "own", is_sound, False, 500)
    decode(Scripted(tokenizer, *lines), [part])
    return [line.text for line in part.lines], tokenizer.decode(part.tokens)


def test_each_line_is_told_the_words_left_and_the_last_fills_them(tokenizer):
    lines = ["The ulcer was clipped and he was given two units of blood.", "Aspirin was stopped before he went home."]
    texts, whole = written(tokenizer, 21, *([line] for line in [*lines, "He is well."]))
    assert texts == lines
    assert whole == f"20~ {lines[0]}\n10~ {lines[1]}"


@pytest.mark.parametrize(
    "fault", [LOOP, "This was stopped.", "109 of 421 in the usual group.", "The ulcer was clipped."]
)
def test_a_faulty_line_is_begun_again_in_other_words(tokenizer, fault):
    texts, _ = written(tokenizer, 40, ["The ulcer was clipped."], [fault, "Aspirin was stopped."])
    assert texts == ["The ulcer was clipped.", "Aspirin was stopped."]


def test_it_gives_up_on_a_line_after_a_few_attempts(tokenizer):
    faults = ["This was stopped.", "It was stopped.", "They were stopped.", "These were stopped."][:ATTEMPTS]
    assert written(tokenizer, 40, ["He went home."], [*faults, "Aspirin was stopped."])[0] == ["He went home."]


@pytest.mark.parametrize("seed", range(10))
def test_drafts_and_taking_back_leave_the_cache_true(tokenizer, seed):
    rng, sound = random.Random(seed), [f"{sentence.rstrip('.')}." for sentence in SOURCE.split(". ")]
    rng.shuffle(sound)
    lines = [[*rng.sample(["It was given two units.", "Two units of"], rng.randint(0, 2)), text] for text in sound]
    assert written(tokenizer, 100, *lines)[0] == sound
