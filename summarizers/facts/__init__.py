"""Checks a summary's sentences against its source."""

from summarizers.facts.checker import Checker, warm
from summarizers.facts.points import KeyPoint, KeyPoints, Retention
from summarizers.facts.verdict import Flag, Verdict

__all__ = ["Checker", "Flag", "KeyPoint", "KeyPoints", "Retention", "Verdict", "warm"]
