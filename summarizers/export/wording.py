"""What the page and the report both tell their reader."""

from summarizers.export.markup import percent, table
from summarizers.facts.error_rates import ERROR_RATES

DISCLAIMER = "This is not a medical device: read the source before you act."
NO_ROUGE = "There is no ROUGE here, because ROUGE compares a summary with a reference summary and none was given."
ABOUT_ROUGE = "ROUGE counts words shared with the reference. It cannot tell “50 μg” from “50 g”."


def reliability() -> str:
    caption = (
        "“No problem found” is not proof. These are the check's measured error rates; "
        "expect it to do worse on real summaries than on the model-written cases."
    )
    header = ["Kind of text", "Wrong claims missed", "False alarms", "Claims", "Origin"]
    rows = ([r.genre, percent(r.misses), percent(r.false_alarms), str(r.claims), r.origin] for r in ERROR_RATES)
    return table(caption, header, rows)
