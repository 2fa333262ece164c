"""Beam search with a tuned T5: several whole candidates of one line, likeliest first."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

import torch

from summarizers import progress
from summarizers.errors import InputError
from summarizers.methods.generation.pieces import by_sentence, spell_out
from summarizers.methods.generation.writer import Candidate
from summarizers.methods.t5.prompts import LONGEST_INPUT, LONGEST_OUTPUT, Prompt, Prompter
from summarizers.models.adapter import Adapter
from summarizers.models.device import precision
from summarizers.models.once import once
from summarizers.models.t5 import END, PAD, T5
from summarizers.models.trained import read, weights_path


@dataclass(frozen=True)
class Beam:
    tokens: tuple[int, ...] = ()
    log_probabilities: tuple[float, ...] = ()


class TunedT5:
    def __init__(self, adapter: Adapter, dtype: torch.dtype) -> None:
        self.network, self.prompter = T5(adapter, dtype), Prompter(adapter.base)

    def candidates(self, prompt: Prompt, width: int, opening: str = "") -> list[Candidate]:
        """Each begins with the words of `opening`."""
        if len(prompt.tokens) > 2 * LONGEST_INPUT:
            raise InputError(f"T5 reads up to {2 * LONGEST_INPUT:,} tokens, and a few sentences here have more.")
        tokenizer, found = self.prompter.tokenizer, dict[str, Candidate]()
        for beam in self.search(prompt.tokens, width, self.prompter.target(opening)[:-1]):
            if text := " ".join(prompt.spelling.restore(tokenizer.decode(list(beam.tokens))).split()):
                (pieces,) = by_sentence(spell_out(tokenizer, beam.tokens, beam.log_probabilities), [text])
                found.setdefault(text, Candidate(text, fmean(beam.log_probabilities), pieces))
        return list(found.values())

    @torch.inference_mode()
    def search(self, source: list[int], width: int, opening: Sequence[int] = ()) -> list[Beam]:
        """Only beams that the model itself ended, so that no line is cut off."""
        cache, live, ended = self.network.encode(source), [Beam()], list[Beam]()
        for last, token in pairwise([PAD, *opening]):
            value = float(self.network.step(cache, [last])[0, token])
            live = [Beam((*live[0].tokens, token), (*live[0].log_probabilities, value))]
        while len(ended) < width and len(live[0].tokens) < LONGEST_OUTPUT:
            progress.check()
            scores = self.network.step(cache, [beam.tokens[-1] if beam.tokens else PAD for beam in live])
            scores[:, self.prompter.unwritable] = -torch.inf
            values, tokens = (part.tolist() for part in scores.topk(width + 1))
            options = [
                (row, Beam((*beam.tokens, token), (*beam.log_probabilities, value)))
                for row, beam in enumerate(live)
                for token, value in zip(tokens[row], values[row], strict=True)
            ]
            options.sort(key=lambda option: -sum(option[1].log_probabilities))
            ended += [beam for _, beam in options[:width] if beam.tokens[-1] == END]
            going = [option for option in options if option[1].tokens[-1] != END][:width]
            cache.reorder([row for row, _ in going])
            live = [beam for _, beam in going]
        return sorted(ended, key=lambda beam: -fmean(beam.log_probabilities))[:width]


@once
def tuned(weights: str) -> TunedT5:
    return TunedT5(read(Adapter, weights_path(weights)), precision())
