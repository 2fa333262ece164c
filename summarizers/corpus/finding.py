"""Says in plain words which method did best, and whether that could be chance."""

from collections.abc import Sequence

from summarizers.corpus.pairs import Pair, contenders
from summarizers.corpus.tally import CEILING, Tally
from summarizers.export.markup import counted
from summarizers.export.tables import rouge_name
from summarizers.metrics.bootstrap import MIN_ROWS

NO_REFERENCES = "No document has a reference summary, so there is no ROUGE and the methods cannot be ranked."


def finding(tally: Tally, metric: str, pairs: Sequence[Pair]) -> list[str]:
    """The answer, then what qualifies it."""
    return [*_answer(tally, metric, pairs), *_caveats(tally, metric)]


def _answer(tally: Tally, metric: str, pairs: Sequence[Pair]) -> list[str]:
    if not tally.with_reference:
        return [NO_REFERENCES if tally.documents else "No document was finished."]
    if not (names := contenders(tally)):
        return ["There is no method to rank."]
    best = _leader(tally, metric, names, pairs)
    method, rouge = tally.methods[best], rouge_name(metric)
    score = f"{100 * (method.mean(metric) or 0):.1f} over {counted(len(method.scored), 'document')}"
    own = [pair for pair in pairs if best in (pair.ahead, pair.behind)]
    if not own:
        return [f"{method.title} scores {score} on {rouge}. There is no other method to compare it with."]

    def rivals(chosen: Sequence[Pair]) -> str:
        *most, last = (tally.methods[pair.behind if pair.ahead == best else pair.ahead].title for pair in chosen)
        return f"{', '.join(most)} and {last}" if most else last

    beaten = [pair for pair in own if pair.real and pair.ahead == best]
    lost = [pair for pair in own if pair.real and pair.behind == best]
    level = [pair for pair in own if pair.p_holm is not None and not pair.real]
    untested = [pair for pair in own if pair.p_holm is None]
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


def _leader(tally: Tally, metric: str, names: Sequence[str], pairs: Sequence[Pair]) -> str:
    """By paired wins, not by mean: a method that failed on the hard documents has a flattering mean."""
    deciding = [pair for pair in pairs if pair.p_holm is not None] or pairs
    return max(names, key=lambda name: (sum(p.ahead == name for p in deciding), tally.methods[name].mean(metric) or 0))


def _caveats(tally: Tally, metric: str) -> list[str]:
    lines = []
    if CEILING in tally.methods and (ceiling := tally.methods[CEILING].mean(metric)) is not None:
        lines.append(f"The oracle ({100 * ceiling:.1f}) sees the reference: it is a ceiling, not a competitor.")
    if 0 < tally.with_reference < tally.documents:
        lines.append(
            f"ROUGE leaves out {counted(tally.documents - tally.with_reference, 'document')} with no reference."
        )
    for method in tally.methods.values():
        if method.failures:
            lines.append(f"{method.title} failed on {counted(method.failures, 'document')}.")
        if method.unchecked:
            lines.append(f"The fact check could not run for {method.title} on {counted(method.unchecked, 'document')}.")
    return lines + [f"Skipped: {counted(tally.skipped, 'record')}."] * bool(tally.skipped)
