"""Agreement between raters, and rank correlation. None stands for a statistic that the data do not define."""

from collections import Counter
from collections.abc import Hashable, Sequence
from math import comb

from nltk.metrics import AnnotationTask, binary_distance, interval_distance
from scipy.stats import rankdata, spearmanr

Units = Sequence[Sequence[Hashable]]  # for each thing rated, the answers that it got


def alpha(units: Units, ordinal: bool = True) -> float | None:
    """Krippendorff's alpha; nominal unless `ordinal`."""
    answers = [
        (rater, number, value) for number, unit in enumerate(units) if len(unit) > 1 for rater, value in enumerate(unit)
    ]
    values = [value for _, _, value in answers]
    if len(set(values)) < 2:  # NLTK would call this perfect agreement
        return None
    if ordinal:  # the ordinal distance is the interval distance between mid-ranks
        answers = [(rater, number, rank) for (rater, number, _), rank in zip(answers, rankdata(values), strict=True)]
    return float(AnnotationTask(answers, interval_distance if ordinal else binary_distance).alpha())


def raw_agreement(units: Units) -> float | None:
    """The share of pairs of answers about the same thing that are equal."""
    pairs = sum(comb(len(unit), 2) for unit in units)
    return sum(comb(count, 2) for unit in units for count in Counter(unit).values()) / pairs if pairs else None


def spearman(pairs: Sequence[tuple[float, float]]) -> float | None:
    columns = list(zip(*pairs, strict=True))
    return float(spearmanr(*columns).statistic) if columns and all(len(set(c)) > 1 for c in columns) else None
