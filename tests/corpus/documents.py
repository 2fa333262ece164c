"""Invented documents, and outcomes with chosen scores."""

import json
import random

from summarizers.export.sheets import to_xlsx
from summarizers.metrics.rouge import VARIANTS

SENTENCES = (
    "We enrolled {} adults with asthma at the regional clinic.",
    "The nurses measured blood pressure on {} mornings in the spring.",
    "Aspirin was stopped in {} patients because of bleeding.",
    "The rate of pneumonia fell by {} percent in the treated group.",
    "Follow-up was complete for {} of the participants after one year.",
    "Headache was reported by {} people and resolved without treatment.",
)


def rows(count):
    for number in range(count):
        draw = random.Random(number)
        sentences = [sentence.format(draw.randint(10, 99)) for sentence in draw.sample(SENTENCES, len(SENTENCES))]
        # The reference is the opening, so Lead is known to be best. Ids repeat on purpose.
        yield {"id": f"note-{number % 7}", "source": " ".join(sentences), "reference": " ".join(sentences[:2])}


def wards():
    """A workbook with one note on each of two sheets."""
    notes = {"North": "The wrist was splinted.", "South": "The ankle was strapped."}
    return to_xlsx({ward: [{"source": f"{note} The pain eased.", "claim": note}] for ward, note in notes.items()})


def write_jsonl(path, records):
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records))
    return path


def result(method, score, **changes):
    """A score of None is a failure."""
    return {
        "method": method,
        "family": "extractive",
        "error": "It broke." if score is None else None,
        "check_error": None,
        "text": "One.\nTwo.",
        "words": 2,
        "seconds": 1.0,
        "megabytes": 5.0,
        "statements": [{"sources": [0], "quoted": False}, {"sources": [1], "quoted": False}],
        "rouge": {variant: {"f1": score} for variant in VARIANTS},
        "measures": {"copied": 1.0},
        "concepts": None,
        "reference_concepts": None,
        "flags": [],
        "raw": None,
        "replaced": [],
    } | changes


def outcome(number, results):
    document = {"id": "same", "text": f"Text {number}.", "reference": "One.", "sentences": [[0, 1]] * 4}
    return {"number": number, **document, "summaries": results}
