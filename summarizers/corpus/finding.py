"""Tests every method against every other, and says in plain words which did best and whether that could be chance."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from summarizers.corpus.tally import CEILING, Tally
from summarizers.export.records import Json
from summarizers.export.wording import counted, points, rouge_name
from summarizers.metrics.bootstrap import MIN_ROWS, all_pairs

LEVEL, RESAMPLES_A_PAIR = 0.05, 200
NO_REFERENCES = "No document has a reference summary, so there is no ROUGE and the methods cannot be ranked."


def differences(tally: Tally, metric: str) -> list[Json]:
    """Each pair on the documents that both finished."""
    gaps: dict[tuple[str, str], np.ndarray] = {}
    for first, second in combinations(_contenders(tally), 2):
        one, other = tally.methods[first], tally.methods[second]
        _, in_one, in_other = np.intersect1d(one.scored, other.scored, assume_unique=True, return_indices=True)
        left, right = np.asarray(one.scores[metric])[in_one], np.asarray(other.scores[metric])[in_other]
        gaps |= {(second, first): right - left} if left.sum() < right.sum() else {(first, second): left - right}
    return [
        {"ahead": ahead, "behind": behind, "metric": metric, **test._asdict(), "real": (test.p_holm or 1) < LEVEL}
        for (ahead, behind), test in all_pairs(gaps, RESAMPLES_A_PAIR).items()
    ]


def _contenders(tally: Tally) -> list[str]:
    return [name for name, method in tally.methods.items() if method.scored and name != CEILING]


def finding(tally: Tally, metric: str, pairs: Sequence[Json]) -> list[str]:
    """The answer, then what qualifies it."""
    return [*_answer(tally, metric, pairs), *_caveats(tally, metric)]


def _answer(tally: Tally, metric: str, pairs: Sequence[Json]) -> list[str]:
    if not tally.with_reference:
        return [NO_REFERENCES if tally.documents else "No document was finished."]
    if not (names := _contenders(tally)):
        return ["There is no method to rank."]
    best = _leader(tally, metric, names, pairs)
    method, rouge = tally.methods[best], rouge_name(metric)
    score = f"{points(method.mean(metric))} over {counted(len(method.scored), 'document')}"
    own = [pair for pair in pairs if best in (pair["ahead"], pair["behind"])]
    if not own:
        return [f"{method.title} scores {score} on {rouge}. There is no other method to compare it with."]

    def rivals(chosen: Sequence[Json]) -> str:
        *most, last = (
            tally.methods[pair["behind"] if pair["ahead"] == best else pair["ahead"]].title for pair in chosen
        )
        return f"{', '.join(most)} and {last}" if most else last

    beaten = [pair for pair in own if pair["real"] and pair["ahead"] == best]
    lost = [pair for pair in own if pair["real"] and pair["behind"] == best]
    level = [pair for pair in own if pair["p_holm"] is not None and not pair["real"]]
    untested = [pair for pair in own if pair["p_holm"] is None]
    if len(untested) == len(own):
        return [
            f"{method.title} is ahead on {rouge} ({score}), but there are too few documents to rule out chance.",
            f"A test needs at least {MIN_ROWS} documents with a reference that both methods finished.",
        ]
    if level or lost:
        lines = [f"No clear winner: {method.title} is ahead on {rouge} ({score})"]
        lines[0] += f", but its difference from {rivals(level)} could be chance." if level else "."
        lines += [f"Its lead over {rivals(beaten)} is unlikely to be chance."] if beaten else []
    else:
        lines = [
            f"{method.title} is best on {rouge} ({score}). Its lead over {rivals(beaten)} is unlikely to be chance."
        ]
    lines += [f"It is behind {rivals(lost)} on the documents that both finished."] if lost else []
    return lines + ([f"It shares too few documents with {rivals(untested)} for a test."] if untested else [])


def _leader(tally: Tally, metric: str, names: Sequence[str], pairs: Sequence[Json]) -> str:
    """By paired wins, not by mean: a method that failed on the hard documents has a flattering mean."""
    deciding = [pair for pair in pairs if pair["p_holm"] is not None] or pairs
    ahead = [pair["ahead"] for pair in deciding]
    return max(names, key=lambda name: (ahead.count(name), tally.methods[name].mean(metric) or 0))


def _caveats(tally: Tally, metric: str) -> list[str]:
    lines = []
    if CEILING in tally.methods and (ceiling := tally.methods[CEILING].mean(metric)) is not None:
        lines.append(f"The oracle ({points(ceiling)}) sees the reference: it is a ceiling, not a competitor.")
    if 0 < tally.with_reference < tally.documents:
        lines.append(
            f"ROUGE leaves out {counted(tally.documents - tally.with_reference, 'document')} with no reference."
        )
    for method in tally.methods.values():
        if method.failures:
            lines.append(f"{method.title} failed on {counted(method.failures, 'document')}.")
        if method.unchecked:
            lines.append(f"The fact check could not run for {method.title} on {counted(method.unchecked, 'document')}.")
    return [*lines, f"Skipped: {counted(tally.skipped, 'record')}."] if tally.skipped else lines
