"""Fits the scorer of key points: python -m summarizers.training.key_points NOTES.jsonl ...

Each note has a `source`, its `key_points` in the source's own words, and a `reference` summary. Where the key
points are ranked, `gravest` says how many of the first would be the most harmful to drop.
"""

import json
import math
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from summarizers.facts.points.clauses import Clause, clauses_of
from summarizers.facts.points.features import Features, clause_features, word_features
from summarizers.facts.points.matching import Passage
from summarizers.facts.points.scorer import WEIGHTS, Scorer
from summarizers.facts.points.speech import as_spoken
from summarizers.facts.points.words import Word, WordReader
from summarizers.knowledge import ConceptFinder
from summarizers.text.parse import parse

Example = tuple[Features, float, float]  # with its target, from 0 to 1, and its weight
LABELLED = 0.8  # of a clause's target; the rest is how much of it the reference says
LESSER = 0.65  # what a ranked point counts for if it is not among the gravest
RANKED_WEIGHT = 4  # ranked notes are long enough to force a choice
CLAUSE_C, WORD_C = 0.05, 0.25  # the inverse of the regularization
QUOTED = 0.15  # of a word's target; the rest is whether the reference says it
RAREST = 3  # examples that must have a feature


def fit(notes: Sequence[dict[str, Any]]) -> Scorer:
    clause_examples: list[Example] = []
    word_examples: list[Example] = []
    roots: Counter[str] = Counter()
    notes = [note for note in notes if note.get("key_points")]
    for note in notes:
        document = parse(note["source"])
        reader = WordReader(ConceptFinder(document.text))
        clauses, reference = clauses_of(document, reader), Passage(reader.read(note["reference"]))
        clauses = as_spoken(clauses) if document.genre == "dialogue" else clauses
        roots.update({word.root for clause in clauses for word in clause.words if not word.is_number})
        marked = dict(_marked(note["key_points"], note["source"], clauses, reader))
        gravest = dict(_marked(note["key_points"][: note.get("gravest")], note["source"], clauses, reader))
        weight = RANKED_WEIGHT if "gravest" in note else 1
        for clause, features in zip(clauses, clause_features(clauses), strict=True):
            said = [bool(reference.saying(word)) for word in clause.words if word.is_content and not word.is_number]
            share = min(1, 1.4 * sum(said) / (len(said) + 1))
            label = 1 if clause in gravest else LESSER * (clause in marked)
            clause_examples.append((features, LABELLED * label + (1 - LABELLED) * share, weight))
            if clause in marked:
                word_examples += [
                    (features, _need(word, marked[clause], reference), weight)
                    for word, features in zip(clause.words, word_features(clause), strict=True)
                    if word.is_content
                ]
    commonness = {root: round(math.log(n, len(notes)), 2) for root, n in sorted(roots.items()) if n >= RAREST}
    return Scorer(_regression(clause_examples, CLAUSE_C), _regression(word_examples, WORD_C), commonness)


def _need(word: Word, point: Passage, reference: Passage) -> float:
    return QUOTED * bool(point.saying(word)) + (1 - QUOTED) * bool(reference.saying(word))


def _marked(
    points: list[str], source: str, clauses: list[Clause], reader: WordReader
) -> Iterator[tuple[Clause, Passage]]:
    """Each key point, with the clause that holds most of it."""
    for point in points:
        start, passage = source.find(point), Passage(reader.read(point))
        near = [c for c in clauses if start >= 0 and c.sentence.start < start + len(point) and c.sentence.end > start]
        if near:
            yield max(near, key=lambda clause: sum(bool(passage.saying(word)) for word in clause.words)), passage


def _regression(examples: list[Example], c: float) -> dict[str, float]:
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    counts = Counter(name for features, *_ in examples for name in features)
    rows = [{n: value * _scale(n) for n, value in features.items() if counts[n] >= RAREST} for features, *_ in examples]
    vectorizer = DictVectorizer()
    # A soft target is a positive and a negative example, each with its share of the weight.
    model = LogisticRegression(C=c, max_iter=1000).fit(
        vectorizer.fit_transform(rows + rows),
        [1] * len(rows) + [0] * len(rows),
        sample_weight=[w * target for _, target, w in examples] + [w * (1 - target) for _, target, w in examples],
    )
    weights = {n: round(w * _scale(n), 3) for n, w in zip(vectorizer.feature_names_, model.coef_[0], strict=True)}
    return {"": round(model.intercept_[0], 3)} | {
        name: weight for name, weight in weights.items() if abs(weight) >= 0.01
    }


def _scale(name: str) -> float:
    """Single words, a neighbour's cues and pairs of cues are many and weak, so they are held nearer to zero."""
    if name.startswith(("word ", "heading ", "label ")):
        return 0.5
    return 0.3 if name.startswith(("before ", "after ", "above ", "near ")) or " and " in name or " has " in name else 1


if __name__ == "__main__":
    lines = [line for file in sys.argv[1:] for line in Path(file).read_text("utf-8").splitlines()]
    WEIGHTS.write_text(
        json.dumps(asdict(fit(list(map(json.loads, lines)))), indent=0, ensure_ascii=False) + "\n", "utf-8"
    )
