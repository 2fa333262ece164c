"""Greedy decoding with prompt lookup.

A summarizer mostly copies. So the last few tokens are looked up in the source, what follows them there is proposed, and
one decoder pass checks the whole proposal. The tokens are those of plain greedy decoding, in far fewer passes.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from summarizers import progress

if TYPE_CHECKING:
    from tokenizers import Tokenizer
    from torch import Tensor

LONGEST_OUTPUT = 256
# How far to draft, by how many of the last tokens match the source.
DRAFT_LENGTHS = (0, 5, 9, 13, 17)
REPEAT_SPAN = 10
TOKENS_A_BATCH, PARTS_A_BATCH = 2560, 8


class Decoder(Protocol):
    tokenizer: "Tokenizer"
    weight_bytes: int
    longest_input: int
    opening: list[int]
    end: int

    def encode(self, parts: Sequence[Sequence[int]], room: int) -> Sequence[Any]:
        """A cache for each part. Lowering its `length` takes tokens back."""

    def decode(self, caches: Sequence[Any], parts: Sequence[Sequence[int]]) -> "Tensor": ...


class Decoding:
    """One part's source, and its output so far."""

    def __init__(
        self,
        source: Sequence[int],
        openers: Sequence[int] = (),
        enough: Callable[[list[int]], bool] = lambda _: False,
        start: int = 1,  # where the text begins, after a start token or a prefix
        longest: int = LONGEST_OUTPUT,
        prompt_lookup: bool = True,
    ) -> None:
        self.source = list(source)
        self.openers = list(openers)  # if any, the first token must be one of these
        self.tokens: list[int] = []
        self.log_probabilities: list[float] = []
        self.ended = False  # by the model itself
        self._stopped = False
        self._enough = enough
        self._cursor, self._start = 0, start
        self.longest, self._prompt_lookup = longest, prompt_lookup
        self._places = defaultdict(list)
        for place, token in enumerate(source):
            self._places[token].append(place)
        self._allowed = Counter(zip(*(source[n:] for n in range(REPEAT_SPAN)), strict=False))
        self._used: Counter[tuple[int, ...]] = Counter()

    @property
    def done(self) -> bool:
        return self.ended or self._stopped or len(self.tokens) >= self.longest or self._enough(self.tokens)

    def draft(self) -> list[int]:
        return self._continuation()[: self.longest - len(self.tokens) - 1] if self._prompt_lookup else []

    def _continuation(self) -> list[int]:
        if not self.tokens:
            return self.source[self._start : self._start + DRAFT_LENGTHS[2]]
        options = [(self._matching(place), place >= self._cursor, -place) for place in self._places[self.tokens[-1]]]
        if not options:
            return []
        matching, _, place = max(options)
        self._cursor = 1 - place
        return self.source[self._cursor : self._cursor + DRAFT_LENGTHS[matching]]

    def accept(self, token: int, log_probability: float) -> bool:
        """Add a token, unless it repeats a run more often than the source does, which ends the part.

        Taking the next best token in its place, as the stock ban does, turns a second "type 2" into "type 1".
        """
        self._stopped |= self.loops(token)
        if not self._stopped:
            self.append(token, log_probability)
        return not self._stopped

    def choose(self, logits: "Tensor", likeliest: int) -> int:
        """The token that follows those so far."""
        return self.openers[int(logits[self.openers].argmax())] if self.openers and not self.tokens else likeliest

    def end(self) -> None:
        self.ended = True

    def loops(self, token: int) -> bool:
        run = (*self.tokens[1 - REPEAT_SPAN :], token)
        return self._used[run] >= max(1, self._allowed[run])

    def append(self, token: int, log_probability: float) -> None:
        self.tokens.append(token)
        self.log_probabilities.append(log_probability)
        self._used[tuple(self.tokens[-REPEAT_SPAN:])] += 1

    def rewind(self, length: int) -> None:
        while len(self.tokens) > length:
            self._used[tuple(self.tokens[-REPEAT_SPAN:])] -= 1
            del self.tokens[-1], self.log_probabilities[-1]

    def _matching(self, place: int) -> int:
        most = min(len(DRAFT_LENGTHS) - 1, len(self.tokens), place + 1)
        return next((n for n in range(most) if self.source[place - n] != self.tokens[-1 - n]), most)


def decode_all(model: Decoder, parts: Sequence[Decoding], label: str) -> None:
    """In batches whose caches are of a bounded size."""
    # Decoded greedily, BART may repeat its start token for ever; and an unknown token would vanish from the text.
    added = model.tokenizer.get_added_tokens_decoder()
    banned = [token for token in added if added[token].special and token != model.end]
    done = 0
    while done < len(parts):
        progress.report(label, done / len(parts))
        batch = list(parts[done : done + PARTS_A_BATCH])
        while len(batch) > 1 and sum(len(part.source) for part in batch) > TOKENS_A_BATCH:
            batch.pop()
        decode(model, batch, banned)
        done += len(batch)


def decode(model: Decoder, parts: Sequence[Decoding], banned: Sequence[int] = ()) -> None:
    """Decode the parts together until each is done. By default only the opening's last token is banned."""
    import torch

    room = len(model.opening) + max(part.longest for part in parts)
    with torch.inference_mode():
        active = list(zip(parts, model.encode([part.source for part in parts], room), strict=True))
        while active:
            progress.check()
            _step(model, active, banned or model.opening[-1:])
            active = [(part, cache) for part, cache in active if not part.done]


def _step(model: Decoder, active: list[tuple[Decoding, Any]], banned: Sequence[int]) -> None:
    """One pass: each part keeps its draft as far as the model agrees, and one token of the model's own."""
    drafts = [part.draft() for part, _ in active]
    fed = [
        [*model.opening, *p.tokens, *draft][cache.length :] for (p, cache), draft in zip(active, drafts, strict=True)
    ]
    logits = model.decode([cache for _, cache in active], fed).split([len(tokens) for tokens in fed])
    for (part, cache), draft, rows in zip(active, drafts, logits, strict=True):
        rows = rows[-1 - len(draft) :].float()
        rows[:, [token for token in banned if token < rows.shape[1]]] = -math.inf
        best = rows.cpu().numpy().argmax(-1).tolist()  # numpy's argmax is vectorised; torch's is not
        best[0] = part.choose(rows[0], best[0])
        agreed = next((n for n, token in enumerate(draft) if token != best[n]), len(draft))
        seen = [*part.tokens, *draft[:agreed]]
        confidence = rows[: agreed + 1].log_softmax(-1)[range(agreed + 1), best[: agreed + 1]].tolist()
        for token, log_probability in zip(best, confidence, strict=False):
            if token == model.end:
                part.end()
                break
            if not part.accept(token, log_probability):
                break
        # A part may also have added tokens or taken some back. Its last token is always fed again.
        pairs = list(zip(seen, part.tokens[:-1], strict=False))
        cache.length = len(model.opening) + next((n for n, (old, new) in enumerate(pairs) if old != new), len(pairs))
