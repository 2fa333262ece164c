"""Tests every method against every other, and says in plain words which did best and whether that could be chance."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np

from summarizers.corpus.repeats import counted_once
from summarizers.corpus.tally import CEILING, Tally
from summarizers.export.records import Json
from summarizers.export.wording import counted
from summarizers.metrics.scores import METRICS
from summarizers.metrics.significance import LEVEL, MIN_ROWS, all_pairs

NO_REFERENCES = "No document has a reference summary, so there is no ROUGE and the methods cannot be ranked."


def differences(tally: Tally, metric: str) -> list[Json]:
    """Each pair on the documents that both finished. The difference is the lead of the one ahead."""
    gaps: dict[tuple[str, str], np.ndarray] = {}
    for first, second in combinations(_contenders(tally, metric), 2):
        one, other = (tally.methods[name].scores[metric] for name in (first, second))
        _, in_one, in_other = np.intersect1d(one.numbers, other.numbers, assume_unique=True, return_indices=True)
        lead = METRICS[metric].direction * (np.asarray(one.values)[in_one] - np.asarray(other.values)[in_other])
        gaps |= {(second, first): -lead} if lead.sum() < 0 else {(first, second): lead}
    return [
        {"ahead": ahead, "behind": behind, "metric": metric, **test._asdict(), "real": (test.p_holm or 1) < LEVEL}
        for (ahead, behind), test in all_pairs(gaps, METRICS[metric].bounds).items()
    ]


def _contenders(tally: Tally, metric: str) -> list[str]:
    return [name for name, method in tally.methods.items() if method.scores[metric].values and name != CEILING]


def finding(tally: Tally, metric: str, pairs: Sequence[Json]) -> list[str]:
    """The answer, then what qualifies it."""
    if names := _contenders(tally, metric):
        answer = _answer(tally, metric, names, pairs)
    elif not tally.documents:
        answer = ["No document was finished."]
    else:
        answer = ["There is no method to rank." if tally.with_reference else NO_REFERENCES]
    return [*answer, *_caveats(tally, metric)]


def _answer(tally: Tally, metric: str, names: Sequence[str], pairs: Sequence[Json]) -> list[str]:
    best = _leader(tally, metric, names, pairs)
    method, scale = tally.methods[best], METRICS[metric]
    score = f"{scale.shown(method.mean(metric) or 0)} over {counted(len(method.scores[metric].values), 'document')}"
    own = {_rival(pair, best): pair for pair in pairs if best in (pair["ahead"], pair["behind"])}
    if not own:
        return [f"{method.title} scores {score} on {scale.title}. There is no other method to compare it with."]

    def listed(rivals: Iterable[str]) -> str:
        *most, last = (tally.methods[rival].title for rival in rivals)
        return f"{', '.join(most)} and {last}" if most else last

    equal = [rival for rival, pair in own.items() if not pair["difference"]]
    beaten = [rival for rival, pair in own.items() if pair["real"] and pair["ahead"] == best]
    lost = [rival for rival, pair in own.items() if pair["real"] and pair["behind"] == best]
    untested = [rival for rival, pair in own.items() if pair["p_holm"] is None]
    close = [rival for rival in own if rival not in (*equal, *beaten, *lost, *untested)]
    if len(beaten) == len(own):
        lead = f"Its lead over {listed(beaten)} is unlikely to be chance."
        return [f"{method.title} is best on {scale.title} ({score}). {lead}"]
    standing = f"{listed([best, *equal])} are level" if equal else f"{method.title} is ahead"
    standing += f" on {scale.title} ({score})"
    if len(untested) == len(own):
        lines = [
            f"{standing}, but there are too few documents to rule out chance.",
            f"A test needs at least {MIN_ROWS} documents on which both methods have a score.",
        ]
        among_rest = [pair for pair in pairs if pair not in own.values()]
        if any(pair["p_holm"] for pair in among_rest):
            first, *more = _answer(tally, metric, [name for name in names if name != best], among_rest)
            lines += [f"Leaving {method.title} aside: {first.replace('No clear winner: ', '', 1)}", *more]
        return lines
    doubt = f", but {'the' if equal else 'its'} difference from {listed(close)} could be chance." if close else "."
    lines = [f"No clear winner: {standing}{doubt}"]
    who, whose = (method.title, f"{method.title}’s") if equal else ("It", "Its")
    lines += [f"{whose} lead over {listed(beaten)} is unlikely to be chance."] if beaten else []
    lines += [f"{who} is behind {listed(lost)} on the documents that both finished."] if lost else []
    return lines + ([f"{who} shares too few documents with {listed(untested)} for a test."] if untested else [])


def _rival(pair: Json, name: str) -> str:
    return pair["behind"] if pair["ahead"] == name else pair["ahead"]


def _leader(tally: Tally, metric: str, names: Sequence[str], pairs: Sequence[Json]) -> str:
    """By paired losses, not by mean: a method that failed on the hard documents has a flattering mean."""
    behind = [pair["behind"] for pair in pairs if pair["difference"]]
    means = {name: METRICS[metric].direction * (tally.methods[name].mean(metric) or 0) for name in names}
    return max(names, key=lambda name: (-behind.count(name), means[name]))


def _caveats(tally: Tally, metric: str) -> list[str]:
    lines, needs_reference = list(filter(None, [METRICS[metric].about])), metric != "reading_grade"
    if needs_reference and CEILING in tally.methods and (ceiling := tally.methods[CEILING].mean(metric)) is not None:
        lines.append(
            f"The oracle ({METRICS[metric].shown(ceiling)}) sees the reference: it is a ceiling, not a competitor."
        )
    if needs_reference and 0 < tally.with_reference < tally.documents:
        without = counted(tally.documents - tally.with_reference, "document")
        lines.append(f"{METRICS[metric].title.partition('-')[0]} leaves out {without} with no reference.")
    for method in tally.methods.values():
        if missing := tally.documents - method.documents - method.failures if method.family == "added" else 0:
            lines.append(f"{method.title} has no summary of {counted(missing, 'document')}.")
        if method.failures:
            lines.append(f"{method.title} failed on {counted(method.failures, 'document')}.")
        if method.partly_read:
            lines.append(f"{method.title} read only part of {counted(method.partly_read, 'document')}.")
        if method.cut_off:
            lines.append(f"{method.title} was cut off at its limit on {counted(method.cut_off, 'document')}.")
        if method.unchecked:
            lines.append(f"The fact check could not run for {method.title} on {counted(method.unchecked, 'document')}.")
    if tally.skipped:
        lines.append(f"Skipped: {counted(tally.skipped, 'record')}.")
    if tally.repeats.found:
        lines.append(counted_once(tally.repeats.found))
    for name, numbers in tally.unpaired.items():
        if numbers:
            repeats = counted(len(numbers), "repeat")
            lines.append(f"{name} is not counted in {repeats} whose reference differs from the first record’s.")
    return [*lines, str(tally.columns)] if tally.columns.names else lines
