"""Accepts a text for summarizing, or says why not."""

import re

from summarizers.errors import InputError
from summarizers.text.claims import stretches
from summarizers.text.document import Document, count_words
from summarizers.text.formats import require_prose
from summarizers.text.language import is_english
from summarizers.text.parse import parse
from summarizers.text.source_text import SourceText

MOST_WORDS, MOST_SUMMARY_WORDS = 120_000, 10_000
CHARACTERS_A_WORD = 15
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def within_limit(text: str, most_words: int, name: str) -> str:
    if len(text) > most_words * CHARACTERS_A_WORD:
        raise InputError(f"{name} has {len(text):,} characters; the limit is {most_words * CHARACTERS_A_WORD:,}.")
    if count_words(text) > most_words:
        raise InputError(f"{name} has {count_words(text):,} words; the limit is {most_words:,}.")
    # JSON can carry half of an emoji, which no tokenizer or file accepts.
    return _HALF_CHARACTER.sub("\ufffd", text)


def accept(text: str) -> Document:
    text = SourceText.of(text).edited(within_limit(text, MOST_WORDS, "The text"))
    if not text.strip():
        raise InputError("The text is empty.")
    require_prose(text)
    if not is_english(text):
        raise InputError("The text does not look like English, which is the only language that the models know.")
    document = parse(text)
    if not document.sentences:
        raise InputError("The text has no sentences, only headings, tables, references or symbols.")
    return document


def as_sentences(summary: str, name: str) -> list[str]:
    """A reference, cut at its sentence ends. Every word stays: a heading joins the sentence below it."""
    summary = within_limit(summary, MOST_SUMMARY_WORDS, name)
    return [" ".join(summary[start:end].split()) for start, end in stretches(parse(summary))]
