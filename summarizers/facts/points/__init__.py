"""A clinical document's key points, and which of them a summary keeps. No neural model is loaded."""

from summarizers.facts.points.key_points import KeyPoint, KeyPoints, Retention

__all__ = ["KeyPoint", "KeyPoints", "Retention"]
