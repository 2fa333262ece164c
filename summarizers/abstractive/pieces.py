"""A written sentence token by token, with how sure the model was of each."""

import math
from collections.abc import Iterator, Sequence

from tokenizers import Tokenizer
from tokenizers.decoders import DecodeStream

from summarizers.summary import Piece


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
    owners = [(character, place) for place, (text, _) in enumerate(pieces) for character in "".join(text.split())]
    cursor = 0
    for sentence in sentences:
        texts: dict[int, str] = {}
        place, gap = owners[min(cursor, len(owners) - 1)][1], ""
        for character in sentence:
            if character.isspace():
                gap += character
                continue
            if cursor < len(owners) and owners[cursor][0] == character:
                place, cursor = owners[cursor][1], cursor + 1
            texts[place], gap = texts.get(place, "") + gap + character, ""
        yield tuple((text, pieces[place][1]) for place, text in texts.items())
