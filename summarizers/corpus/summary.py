"""A corpus's figures as plain data: what every table, plot and export is made from."""

from summarizers.corpus.finding import differences, finding
from summarizers.corpus.tally import MethodTally, Tally
from summarizers.export.records import Json
from summarizers.metrics.bootstrap import mean_interval
from summarizers.metrics.rouge import VARIANTS

DEFAULT_METRIC = "rouge2"
MEANS = (
    *("words", "seconds", "copied", "doubtful", "raw_doubtful", "replaced", "quoted", "key_points_kept"),
    *("concept_precision", "concept_recall", "reference_concept_precision", "reference_concept_recall"),
    *(f"raw_{variant}" for variant in VARIANTS),
)


def summarize(tally: Tally, signature: Json) -> Json:
    tested = {variant: differences(tally, variant) for variant in VARIANTS}
    return {
        "documents": tally.documents,
        "with_reference": tally.with_reference,
        "skipped": tally.skipped,
        "left_out": dict(tally.left_out),
        "findings": {variant: finding(tally, variant, tested[variant]) for variant in VARIANTS},
        "methods": {name: _method(method) for name, method in tally.methods.items()},
        "pairs": [pair for found in tested.values() for pair in found],
        "signature": signature,
    }


def _method(method: MethodTally) -> Json:
    figures: Json = {name: getattr(method, name) for name in ("title", "family", "documents", "failures", "unchecked")}
    for variant in VARIANTS:
        _, low, high = mean_interval(method.scores[variant]) or (None, None, None)
        figures |= {variant: method.mean(variant), f"{variant}_low": low, f"{variant}_high": high}
    drawn = method.positions.sum()
    return figures | {
        "scored": len(method.scored),
        **{name: method.mean(name) for name in MEANS},
        "megabytes": None if method.family == "added" else method.megabytes,
        "positions": (method.positions / drawn).tolist() if drawn else [],
        "worst": {variant: [case._asdict() for case in cases] for variant, cases in method.worst.items()},
    }
