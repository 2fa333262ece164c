"""Every method at a glance: a row of figures each, and a strip that shows where in the text it drew from."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from summarizers.engine.comparison import Comparison
from summarizers.engine.result import Assessment
from summarizers.export.column import Column
from summarizers.export.markup import macros
from summarizers.export.wording import percent, points, rouge_name
from summarizers.text.document import Document

ROUGE_SHOWN = ("rouge1", "rouge2", "rougeL")
LEAST_ROUGE_SCALE = 0.6  # few summaries score more, and on a scale up to 1 their bars would look alike
LEAST_NAMED_SHARE = 0.08  # of the strip; a shorter section has no room for its name


class Figure(NamedTuple):
    text: str
    bar: float | None = None  # its length, from 0 to 1
    tone: str = ""  # a CSS class


class Gauge(NamedTuple):
    """A column of the scoreboard."""

    title: str
    meaning: str
    read: Callable[[Assessment], Figure | None]


def draw(comparison: Comparison, columns: Sequence[Column], drawn_from: Mapping[str, list[int]], running: bool) -> str:
    ready, document = {result.method: result for result in comparison.results}, comparison.document
    rows = [(column, ready.get(column.name), drawn_from.get(column.name, [])) for column in columns]
    partly_read = any(result.summary.read and result.summary.share_read < 1 for result in ready.values())
    gauges, count = list(_gauges(comparison)), len(document.sentences)
    return _html.scoreboard(rows, gauges, list(_sections(document)), count, partly_read, running)


def _gauges(comparison: Comparison) -> Iterator[Gauge]:
    scored = [result.rouge for result in comparison.results if result.rouge]
    scale = max([LEAST_ROUGE_SCALE, *(rouge["rouge1"].f1 for rouge in scored)])
    for variant in ROUGE_SHOWN if comparison.reference else ():
        best = max(rouge[variant].f1 for rouge in scored) if len(scored) > 1 else None
        yield Gauge(rouge_name(variant), "F1 against the reference", partial(_rouge, variant, scale, best))
    yield Gauge("Copied", "Words in runs of three or more from the source", _copied)
    if comparison.key_points:
        yield Gauge("Key points kept", "Of the points that were found in the source", _kept)
    yield Gauge("Doubtful sentences", "Those that the source contradicts or does not seem to say", _doubtful)


def _rouge(variant: str, scale: float, best: float | None, assessment: Assessment) -> Figure:
    score = assessment.rouge[variant].f1
    return Figure(points(score), score / scale, "best" if score and score == best else "")


def _copied(assessment: Assessment) -> Figure:
    return Figure(percent(assessment.measures.copied), assessment.measures.copied, "share")


def _kept(assessment: Assessment) -> Figure | None:
    total = len(assessment.key_points)
    kept = total - len(assessment.missed)
    return Figure(f"{kept}/{total}", kept / total, "share") if total else None


def _doubtful(assessment: Assessment) -> Figure:
    if assessment.verdicts is None:
        return Figure("Not checked", tone="bad")
    counts = {"contradicted": assessment.contradicted, "unverified": len(assessment.failed) - assessment.contradicted}
    said = ", ".join(f"{count} {verdict}" for verdict, count in counts.items() if count)
    if assessment.contradicted:
        return Figure(f"⚠ {said}", tone="bad")
    return Figure(said, tone="unverified") if said else Figure("None found", tone="quiet clear")


def _sections(document: Document) -> Iterator[tuple[int, int, str]]:
    """The first sentence, the number of sentences and the name of each main section that has room on the strip."""
    paths = [sentence.headings for sentence in document.sentences]
    depth = len({path[0] for path in paths if path}) == 1  # one heading over all is a title
    start = 0
    for names, run in groupby(path[depth : depth + 1] for path in paths):
        count = len(list(run))
        if names and count >= LEAST_NAMED_SHARE * len(paths):
            yield start, count, names[0]
        start += count


def _runs(indexes: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The start and length of each unbroken run."""
    for _, run in groupby(enumerate(sorted(set(indexes))), lambda pair: pair[1] - pair[0]):
        members = [index for _, index in run]
        yield members[0], len(members)


_html = macros("export/scoreboard.html", runs=_runs)
