"""A written sentence token by token, with how sure the model was of each."""

import math
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from tokenizers import Tokenizer
from tokenizers.decoders import DecodeStream

from summarizers.methods.summary import Piece


def spell_out(tokenizer: Tokenizer, tokens: Sequence[int], log_probabilities: Sequence[float]) -> list[Piece]:
    """Tokens that spell one character between them, as two do "μ", make one piece."""
    stream, pieces, pending = DecodeStream(skip_special_tokens=True), [], 0.0
    for token, log_probability in zip(tokens, log_probabilities, strict=True):
        pending += log_probability
        if text := stream.step(tokenizer, token):
            pieces.append((text, math.exp(pending)))
            pending = 0.0
    return pieces


def by_sentence(pieces: Sequence[Piece], sentences: Sequence[str]) -> Iterator[tuple[Piece, ...]]:
    """Each sentence's pieces, which join to give it exactly. What we added, such as a full stop, joins a neighbour."""
    written = "".join(text for text, _ in pieces)
    places = [place for place, (text, _) in enumerate(pieces) for _ in text]
    shown = " ".join(sentences)
    owners = [0] * len(shown)
    for _, first, last, start, end in SequenceMatcher(None, written, shown, autojunk=False).get_opcodes():
        owners[start:end] = [places[max(min(first + n, last - 1), 0)] for n in range(end - start)]
    start = 0
    for sentence in sentences:
        texts: dict[int, str] = {}
        for character, place in zip(sentence, owners[start:], strict=False):
            texts[place] = texts.get(place, "") + character
        yield tuple((text, pieces[place][1]) for place, text in texts.items())
        start += len(sentence) + 1
