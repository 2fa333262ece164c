"""Fits the scorer of key points: python -m summarizers.training.key_points NOTES.jsonl ...

Each note has a `source`, its `key_points` in the source's own words, and a `reference` summary.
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
from summarizers.facts.points.words import WordReader
from summarizers.knowledge import ConceptFinder
from summarizers.text.parse import parse

Example = tuple[Features, float]  # and its target, from 0 to 1
LABELLED = 0.6  # of a clause's target; the rest is how much of it the reference says
REGULARIZATION = 0.15
RAREST = 3  # examples that must have a feature


def fit(notes: Sequence[dict[str, Any]]) -> Scorer:
    clause_examples: list[Example] = []
    word_examples: list[Example] = []
    roots: Counter[str] = Counter()
    for note in notes:
        document = parse(note["source"])
        reader = WordReader(ConceptFinder(document.text))
        clauses, reference = clauses_of(document, reader), Passage(reader.read(note["reference"]))
        roots.update({word.root for clause in clauses for word in clause.words if not word.is_number})
        marked = dict(_marked(note, clauses, reader))
        for clause, features in zip(clauses, clause_features(clauses), strict=True):
            said = [bool(reference.saying(word)) for word in clause.words if word.is_content and not word.is_number]
            share = min(1, 1.4 * sum(said) / (len(said) + 1))
            clause_examples.append((features, LABELLED * (clause in marked) + (1 - LABELLED) * share))
            if clause in marked:
                word_examples += [
                    (features, (bool(marked[clause].saying(word)) + 2 * bool(reference.saying(word))) / 3)
                    for word, features in zip(clause.words, word_features(clause), strict=True)
                    if word.is_content
                ]
    commonness = {root: round(math.log(n, len(notes)), 2) for root, n in sorted(roots.items()) if n >= RAREST}
    return Scorer(_regression(clause_examples), _regression(word_examples), commonness)


def _marked(note: dict[str, Any], clauses: list[Clause], reader: WordReader) -> Iterator[tuple[Clause, Passage]]:
    """Each key point, with the clause that holds most of it."""
    for point in note["key_points"]:
        start, passage = note["source"].find(point), Passage(reader.read(point))
        near = [c for c in clauses if start >= 0 and c.sentence.start < start + len(point) and c.sentence.end > start]
        if near:
            yield max(near, key=lambda clause: sum(bool(passage.saying(word)) for word in clause.words)), passage


def _regression(examples: list[Example]) -> dict[str, float]:
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    counts = Counter(name for features, _ in examples for name in features)
    rows = [{n: value * _scale(n) for n, value in features.items() if counts[n] >= RAREST} for features, _ in examples]
    targets, vectorizer = [target for _, target in examples], DictVectorizer()
    # A soft target is a positive and a negative example, each with its share of the weight.
    model = LogisticRegression(C=REGULARIZATION, max_iter=1000).fit(
        vectorizer.fit_transform(rows + rows),
        [1] * len(rows) + [0] * len(rows),
        sample_weight=targets + [1 - target for target in targets],
    )
    weights = {n: round(w * _scale(n), 3) for n, w in zip(vectorizer.feature_names_, model.coef_[0], strict=True)}
    return {"": round(model.intercept_[0], 3)} | {
        name: weight for name, weight in weights.items() if abs(weight) >= 0.01
    }


def _scale(name: str) -> float:
    """Features of a neighbour, or of a pair of cues, are many and weak, so they are held nearer to zero."""
    return 0.3 if name.startswith(("before ", "above ", "near ")) or " and " in name or " has " in name else 1


if __name__ == "__main__":
    lines = [line for file in sys.argv[1:] for line in Path(file).read_text("utf-8").splitlines()]
    WEIGHTS.write_text(
        json.dumps(asdict(fit(list(map(json.loads, lines)))), indent=0, ensure_ascii=False) + "\n", "utf-8"
    )
