"""How often the check is wrong, as measured by benchmarks/claims.py. docs/facts.md has the commands."""

from typing import NamedTuple


class ErrorRate(NamedTuple):
    genre: str
    claims: int
    misses: float  # the share of unsupported claims in which no problem was found
    false_alarms: float  # the share of supported claims that were flagged
    origin: str


ERROR_RATES = (
    ErrorRate("Short trial, case and imaging reports", 140, 0.0, 0.057, "model-written, model-labelled"),
    ErrorRate("The same, inside a 4,000-word report", 140, 0.0, 0.071, "model-written, model-labelled"),
    ErrorRate("Clinical notes with one injected error", 200, 0.029, 0.0, "MEDEC"),
    ErrorRate("Summaries of doctor-patient dialogues", 184, 0.286, 0.366, "MTS-Dialog"),
    ErrorRate("Edited summaries of non-medical text", 200, 0.28, 0.227, "SummEdits"),
)
