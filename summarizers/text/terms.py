"""The words by which sentences are compared with each other."""

import re

from summarizers.text.wordlists import FUNCTION_WORDS

_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W_]+")


def plain_words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def content_words(text: str) -> list[str]:
    """Without function words, and with plurals folded."""
    return [word.removesuffix("s") or word for word in plain_words(text) if word not in FUNCTION_WORDS]
