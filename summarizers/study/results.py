"""What a study's answers say. A document counts once, however many people rated it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from summarizers.metrics.reading_grade import reading_grade
from summarizers.metrics.scores import METRICS
from summarizers.metrics.significance import MIN_ROWS, Bounds, all_pairs, mean_interval
from summarizers.study.model import Entry, Study
from summarizers.study.ratings import Rating, unblind
from summarizers.study.rubric import BEST, COMMENT, TAG
from summarizers.study.statistics import alpha, raw_agreement, spearman

Unit = tuple[int, tuple[str, ...]]  # a summary as it was shown: its document, and the methods that wrote it


def _score(metric: str, entry: Entry) -> float | None:
    """The grade is no share, which is all that the stored format allows, and the text alone decides it."""
    return reading_grade(entry.text) if metric == "reading_grade" else entry.rouge.get(metric)


MEASURES: dict[str, Callable[[Entry], float | None]] = {
    **{metric.title: partial(_score, name) for name, metric in METRICS.items()},
    "Share passing the fact check": lambda entry: None if entry.flagged is None else 1 - entry.flagged,
}


class Mean(NamedTuple):
    question: str
    method: str
    documents: int
    mean: float
    low: float | None = None
    high: float | None = None


class MethodDifference(NamedTuple):
    question: str
    first: str
    second: str
    wins: int
    ties: int
    losses: int
    difference: float
    low: float | None = None
    high: float | None = None
    p_holm: float | None = None


class Count(NamedTuple):
    question: str
    method: str
    answer: str
    ratings: int
    documents: int


class Agreement(NamedTuple):
    question: str
    rated_twice: int
    alpha: float | None
    raw: float | None


class Tracking(NamedTuple):
    measure: str
    question: str
    summaries: int
    spearman: float | None


class Detection(NamedTuple):
    raters_found: str
    summaries: int
    flagged: int


class Results:
    def __init__(self, study: Study) -> None:
        self.study, self.ratings = study, unblind(study)
        self._rubric, self._methods = study.plan.rubric, study.plan.methods
        self.scales = [question.name for question in self._rubric.of_kind("scale")]
        self._bounds: dict[str, Bounds] = {BEST: (0, 1)} | {
            q.name: (min(study.plan.scores(q)), max(study.plan.scores(q))) for q in self._rubric.questions
        }
        self._asked: dict[str, list[Rating]] = defaultdict(list)
        for rating in self.ratings:
            self._asked[rating.question].append(rating)
        # Methods that wrote the same summary are scored alike; the reference, which has no scores, comes last.
        self._entries = {
            (number, candidate.methods): candidate.entries[0]
            for number, case in enumerate(study.cases)
            for candidate in case.candidates
        }

    def means(self) -> Iterator[Mean]:
        """Of each scale, and of BEST, whose mean is the win rate."""
        for question in (*self.scales, BEST):
            for method in self._methods:
                if scores := _by_document(self._scores(question, method).items()):
                    interval = mean_interval(scores, self._bounds[question])
                    yield Mean(question, method, len(scores), *(interval or (fmean(scores),)))

    def differences(self) -> Iterator[MethodDifference]:
        """Holm's correction is over the pairs of one question."""
        for question in (*self.scales, BEST):
            scores = {method: self._scores(question, method) for method in self._methods}
            gaps = {
                (first, second): _by_document((turn, left[turn] - right[turn]) for turn in left if turn in right)
                for (first, left), (second, right) in combinations(scores.items(), 2)
            }
            for pair, test in all_pairs(gaps, self._bounds[question]).items():
                found = gaps[pair]
                tally = sum(gap > 0 for gap in found), found.count(0), sum(gap < 0 for gap in found)
                yield MethodDifference(question, *pair, *tally, test.difference, test.low, test.high, test.p_holm)

    def counts(self) -> Iterator[Count]:
        asked = {question.name: question.options for question in self._rubric.questions} | {TAG: self._rubric.tags}
        for question, options in asked.items():
            cases = defaultdict(list)
            for rating in self._asked[question]:
                for method in rating.methods:
                    cases[method, rating.answer].append(rating.case)
            for method in self._methods:
                for option in options:
                    yield Count(question, method, option, len(cases[method, option]), len(set(cases[method, option])))

    def serious_harms(self) -> list[Rating]:
        return [r for q in self._rubric.of_kind("harm") for r in self._asked[q.name] if r.value == len(q.options)]

    def comments(self) -> list[Rating]:
        return sorted(self._asked[COMMENT], key=lambda rating: rating.case)

    def agreement(self) -> Iterator[Agreement]:
        answers: dict[str, Iterable[list]] = {q.name: self._units(q.name).values() for q in self._rubric.questions}
        if self._rubric.best:
            answers[BEST] = self._choices()
        for question, units in answers.items():
            twice = [unit for unit in units if len(unit) > 1]
            corrected = alpha(twice, ordinal=question != BEST) if len(twice) >= MIN_ROWS else None
            yield Agreement(question, len(twice), corrected, raw_agreement(twice))

    def tracking(self) -> Iterator[Tracking]:
        for question in self.scales:
            rated = [(self._entries[unit], fmean(values)) for unit, values in self._units(question).items()]
            for name, measure in MEASURES.items():
                pairs = [(score, mean) for entry, mean in rated if (score := measure(entry)) is not None]
                yield Tracking(name, question, len(pairs), spearman(pairs) if len(pairs) >= MIN_ROWS else None)

    def detection(self) -> Iterator[Detection]:
        """How often the fact check had flagged the summaries that any rater faulted, and the others."""
        rated, harmful, tagged = (
            {(rating.case, rating.methods) for rating in ratings if rating.candidate}
            for ratings in (self.ratings, self.serious_harms(), self._asked[TAG])
        )
        groups = {"Serious harm": harmful, "A tagged error": tagged, "Neither": rated - harmful - tagged}
        for name, units in groups.items():
            shares = [share for unit in units if (share := self._entries[unit].flagged) is not None]
            yield Detection(name, len(shares), sum(share > 0 for share in shares))

    def _scores(self, question: str, method: str) -> dict[tuple[int, str], float]:
        return {(r.case, r.rater): r.value or 0 for r in self._asked[question] if method in r.methods}

    def _units(self, question: str) -> dict[Unit, list[float]]:
        units = defaultdict(list)
        for rating in self._asked[question]:
            units[rating.case, rating.methods].append(rating.value or 0)
        return units

    def _choices(self) -> Iterable[list[Hashable]]:
        """For each document, the methods that each rater thought best."""
        chosen: dict[int, dict[str, tuple[str, ...]]] = defaultdict(dict)
        for rating in sorted(self._asked[BEST], key=lambda rating: bool(rating.value)):
            chosen[rating.case][rating.rater] = rating.methods if rating.value else ()
        return [list(raters.values()) for raters in chosen.values()]


def _by_document(scores: Iterable[tuple[tuple[int, str], float]]) -> list[float]:
    """Each document's mean over its raters, in the documents' order."""
    by_case = defaultdict(list)
    for (case, _), score in scores:
        by_case[case].append(score)
    return [fmean(by_case[case]) for case in sorted(by_case)]
