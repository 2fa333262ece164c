"""How often the check is wrong. `benchmarks/claims.py --record` writes the file."""

import json
from pathlib import Path
from typing import NamedTuple

FILE = Path(__file__).with_suffix(".json")


class ErrorRate(NamedTuple):
    texts: str
    genre: str  # as in `Document.genre`
    origin: str
    claims: int
    misses: float  # the share of unsupported claims in which no problem was found
    false_alarms: float  # the share of supported claims that were flagged
    false_contradictions: float  # and that were called contradicted


def error_rates(genre: str = "") -> list[ErrorRate]:
    """Those for the genre come first."""
    rates = [ErrorRate(**rate) for rate in json.loads(FILE.read_bytes()).values()]
    return sorted(rates, key=lambda rate: rate.genre != genre)
