"""A corpus's figures as plain data: what every table, plot and export is made from."""

from collections.abc import Sequence

from summarizers.corpus.finding import differences, finding
from summarizers.corpus.tally import MethodTally, Tally
from summarizers.export.records import Json
from summarizers.metrics.rouge import VARIANTS
from summarizers.metrics.scores import DEFAULT_METRIC, METRICS
from summarizers.metrics.significance import STATISTICS, mean_interval

MEANS = (
    *("words", "seconds", "copied", "doubtful", "raw_doubtful", "replaced", "quoted", "key_points_kept"),
    *("concept_precision", "concept_recall", "reference_concept_precision", "reference_concept_recall"),
    *(f"raw_{variant}" for variant in VARIANTS),
)


def summarize(tally: Tally, signature: Json, unreached: Sequence[Json] = ()) -> Json:
    """`unreached` names the records before which the run was stopped."""
    tested = {metric: differences(tally, metric) for metric in METRICS if metric in VARIANTS or _has(tally, metric)}
    stopped = f"Stopped after {tally.records:,} of {tally.records + len(unreached):,} documents." if unreached else None
    findings = {metric: finding(tally, metric, pairs) for metric, pairs in tested.items()}
    signed: Json = {"statistics": STATISTICS}  # an earlier release's scores are tested as today's are
    return {
        "documents": tally.documents,
        "with_reference": tally.with_reference,
        "skipped": tally.skipped,
        "repeats": [repeat._asdict() for repeat in tally.repeats.found],
        "stopped": stopped,
        "unreached": list(unreached),
        "left_out": dict(tally.left_out),
        "findings": {metric: [*said, stopped] if stopped else said for metric, said in findings.items()},
        "methods": {name: _method(method, list(tested)) for name, method in tally.methods.items()},
        "pairs": [pair for found in tested.values() for pair in found],
        "signature": signature | signed | ({"columns": tally.columns.names} if tally.columns.names else {}),
    }


def _has(tally: Tally, metric: str) -> bool:
    return any(method.scores[metric].values for method in tally.methods.values())


def _method(method: MethodTally, metrics: Sequence[str]) -> Json:
    figures: Json = {name: getattr(method, name) for name in ("title", "family", "documents", "failures", "unchecked")}
    for metric in metrics:
        _, low, high = mean_interval(method.scores[metric].values, METRICS[metric].bounds) or (None, None, None)
        figures |= {metric: method.mean(metric), f"{metric}_low": low, f"{metric}_high": high}
    drawn = method.positions.sum()
    return figures | {
        "scored": len(method.scores[DEFAULT_METRIC].values),
        **{name: method.mean(name) for name in MEANS},
        "megabytes": None if method.family == "added" else method.megabytes,
        "positions": (method.positions / drawn).tolist() if drawn else [],
        "worst": {metric: [case._asdict() for case in method.scores[metric].worst] for metric in metrics},
    }
