"""Tokenizers that treat a user's text as text, and keep none of it."""

from pathlib import Path
from typing import Any

from tokenizers import Tokenizer, models


def load_tokenizer(source: Path | Tokenizer, longest: int | None = None) -> Tokenizer:
    """From a model's folder, or a copy of another. It never pads, and truncates only if `longest` is given."""
    stored = (source / "tokenizer.json").read_text("utf-8") if isinstance(source, Path) else source.to_str()
    tokenizer = Tokenizer.from_str(stored)
    tokenizer.encode_special_tokens = True  # a user's "</s>" is text
    tokenizer.no_padding()
    tokenizer.no_truncation()
    if longest:
        tokenizer.enable_truncation(longest)
    forget_words(tokenizer)
    return tokenizer


def forget_words(tokenizer: Any) -> None:
    """Turn off the cache that would keep users' words for the life of the process. It takes transformers' too."""
    plain = getattr(tokenizer, "backend_tokenizer", tokenizer)
    if not isinstance(plain, Tokenizer):  # written in Python; those that cache have a dictionary of this name
        plain.cache = _Forgetful()
    elif isinstance(plain.model, models.BPE | models.Unigram):  # the other kinds have no cache
        plain.model._resize_cache(0)


class _Forgetful(dict[str, str]):
    def __setitem__(self, word: str, pieces: str) -> None:
        pass
