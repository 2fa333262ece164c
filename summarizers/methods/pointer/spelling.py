"""From a hypothesis back to text, with each copied word spelled and spaced as the source has it."""

from collections.abc import Container

from summarizers.methods.pointer.search import Hypothesis
from summarizers.methods.pointer.words import SourceWords


def spell(hypothesis: Hypothesis, source: SourceWords, common_words: Container[str]) -> list[str]:
    """Each word, with any space before it."""
    tokens = [source.text[start:end] for start, end in source.spans]
    pieces: list[str] = []
    for number, (key, place) in enumerate(zip(hypothesis.keys, hypothesis.places, strict=True)):
        word = tokens[place] if place >= 0 else key
        # A capital that only marked the start of a sentence or a label does not travel with its word.
        if number and place >= 0 and _only_opens(place, tokens, source) and (key in tokens or key in common_words):
            word = key
        if not number and word.isascii() and word.islower() and word.replace("-", "").isalpha():
            word = word.capitalize()
        if number and place > 0 and source.keys[place - 1] == hypothesis.keys[number - 1]:
            spaced = source.spans[place - 1][1] < source.spans[place][0] and key not in ".,"
        else:
            spaced = bool(number) and key not in ".,;:?!)]”’%" and pieces[-1][-1] not in "([“‘$£€"
        pieces.append(f" {word}" if spaced else word)
    return pieces


def _only_opens(place: int, tokens: list[str], source: SourceWords) -> bool:
    """Whether this spelling occurs only where a sentence or a label ("METHODS:") begins."""
    word = tokens[place]
    places = [n for n, token in enumerate(tokens) if token == word]
    if word[1:] == source.keys[place][1:]:
        opens = all(source.opens_sentence[n] or tokens[n - 1] in (":", ";") for n in places)
        return opens and (len(word) > 1 or word == "A")
    shouted = len(word) > 5 and word.isupper() and not source.text.isupper()
    return shouted and all(tokens[n + 1 : n + 2] == [":"] for n in places)
