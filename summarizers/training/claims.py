"""Labelled claims for the entailment model: read from files, or made from a corpus's reference summaries."""

import gzip
import json
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from summarizers import progress
from summarizers.errors import InputError
from summarizers.facts.rules.numbers import changed_numbers, implied_numbers
from summarizers.facts.rules.terms import unknown_names, unknown_terms
from summarizers.facts.source import Alignment, SourceIndex
from summarizers.text.document import count_words
from summarizers.text.parse import parse
from summarizers.training.corpora import Analysed
from summarizers.training.corruptions import addition, contradiction, distortion

# The model's labels that each label of a file allows.
LABELS: dict[str | int, tuple[str, ...]] = {
    "supported": ("entailment",),
    "unverified": ("neutral",),
    "contradicted": ("contradiction",),
    1: ("entailment",),
    0: ("neutral", "contradiction"),
}
WORDS_A_CLAIM = 110  # of a reference, for each sentence taken from it
# References also say what their sources do not, so a sentence counts as true only if this much of it is found.
FOUND_IN_PROSE, FOUND_IN_SPEECH = 0.8, 0.5


class LabelledClaim(NamedTuple):
    alignment: Alignment
    labels: tuple[str, ...]


def read_claims(paths: Iterable[Path]) -> Iterator[LabelledClaim]:
    """JSON Lines with `source` and either `claim` and `label`, or `claims`, a list of those."""
    for path in paths:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            for number, line in enumerate(file, 1):
                progress.report(f"Reading {path}: {number:,} documents")
                if not line.strip():
                    continue
                try:
                    row = json.loads(line)
                    text = row["source"].strip()
                    claims = [(one["claim"].strip(), LABELS[one["label"]]) for one in row.get("claims", [row])]
                except (ValueError, LookupError, TypeError, AttributeError):
                    wanted = f"a `source`, and claims with a `label` that is one of {', '.join(map(str, LABELS))}"
                    raise InputError(f"{path}, line {number}: It must be JSON with {wanted}.") from None
                source = SourceIndex(parse(text))
                yield from (LabelledClaim(source.align(claim), labels) for claim, labels in claims)


def made_claims(requests: Iterable[Analysed], seed: int) -> Iterator[LabelledClaim]:
    """Each reference sentence that its source bears out, and one corruption of it."""
    rng = random.Random(seed)
    earlier: list[Alignment] = []
    for request, analysis in requests:
        source = analysis.checker.source
        sentences = [sentence.text for sentence in parse(request.reference or "").sentences]
        true = [found for text in sentences if 3 < len(text.split()) < 40 and _is_true(found := source.align(text))]
        wanted = 1 + count_words(request.reference or "") // WORDS_A_CLAIM
        for alignment in rng.sample(true, min(len(true), 3 * wanted if _is_speech(source) else wanted)):
            yield LabelledClaim(alignment, LABELS["supported"])
            options = [
                (contradiction(alignment, rng), LABELS["contradicted"], 5),
                (distortion(alignment, rng), LABELS[0], 3),
                (addition(alignment, rng.choice(earlier)) if earlier else None, LABELS["unverified"], 4),
            ]
            if possible := [option for option in options if option[0]]:
                ((claim, labels, _),) = rng.choices(possible, [weight for *_, weight in possible])
                yield LabelledClaim(source.align(claim or ""), labels)
        earlier = true or earlier


def _is_speech(source: SourceIndex) -> bool:
    return any(sentence.text.endswith("?") for sentence in source.sentences[:6])


def _is_true(alignment: Alignment) -> bool:
    is_found = alignment.coverage >= (FOUND_IN_SPEECH if _is_speech(alignment.source) else FOUND_IN_PROSE)
    rules = changed_numbers, implied_numbers, unknown_terms, unknown_names
    return is_found and not any(any(rule(alignment)) for rule in rules)
