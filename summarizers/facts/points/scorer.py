"""Two logistic regressions: how likely a clause is to hold a key point, and a word to be needed in saying it."""

import json
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from summarizers.facts.points.features import Features

WEIGHTS = Path(__file__).parents[2] / "weights" / "key-points.json"


@dataclass(frozen=True)
class Scorer:
    clauses: dict[str, float]
    words: dict[str, float]
    commonness: dict[str, float]  # of a root among notes, from 0 (in one note) to 1 (in all)

    def log_odds(self, clause: Features) -> float:
        return _dot(self.clauses, clause)

    def need(self, word: Features) -> float:
        return 1 / (1 + math.exp(-_dot(self.words, word)))


def _dot(weights: dict[str, float], features: Features) -> float:
    return weights[""] + sum(weights.get(name, 0.0) * value for name, value in features.items())


@cache
def shipped_scorer() -> Scorer:
    return Scorer(**json.loads(WEIGHTS.read_text("utf-8")))
