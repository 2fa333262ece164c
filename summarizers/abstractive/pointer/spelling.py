"""From a hypothesis back to text, with each copied word spelled and spaced as the source has it."""

from collections.abc import Container

from summarizers.abstractive.pointer.search import Hypothesis
from summarizers.abstractive.pointer.words import Source


def spell(hypothesis: Hypothesis, source: Source, common_words: Container[str]) -> str:
    tokens = [source.text[start:end] for start, end in source.spans]
    pieces: list[str] = []
    for number, (key, place) in enumerate(zip(hypothesis.keys, hypothesis.places, strict=True)):
        word = tokens[place] if place >= 0 else key
        # A capital that only marked the start of a sentence does not travel with its word.
        only_opening = place >= 0 and source.opens_sentence[place] and word[1:] == key[1:]
        within = {token for n, token in enumerate(tokens) if not source.opens_sentence[n]} if only_opening else set()
        if number and only_opening and word not in within and (key in within or key in common_words):
            word = key
        if not number and word.isascii() and word.islower() and word.replace("-", "").isalpha():
            word = word.capitalize()
        if number and place > 0 and source.keys[place - 1] == hypothesis.keys[number - 1]:
            spaced = source.spans[place - 1][1] < source.spans[place][0] and key not in ".,"
        else:
            spaced = bool(number) and key not in ".,;:?!)]”’%" and pieces[-1][-1] not in "([“‘$£€"
        pieces.append(" " * spaced + word)
    return "".join(pieces)
