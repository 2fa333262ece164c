import pytest

from summarizers.facts import Checker
from summarizers.text.parse import parse

LISTS = "Discontinued medications:\n- Warfarin 5 mg daily\n\nDischarge medications:\n- Metformin 500 mg twice daily"
ON_DEMAND = "Take oxycodone 5 mg every 4 hours as needed for pain."


@pytest.mark.parametrize(
    ("source", "claim", "kind"),
    [
        (LISTS, "Metformin was stopped.", "heading"),
        (LISTS, "Warfarin and metformin were stopped.", "heading"),
        (LISTS, "Discontinued medications: Metformin 500 mg twice daily", "heading"),
        (LISTS, "Warfarin was stopped.", None),
        ("Give insulin if glucose is above 15 mmol/L.", "Give insulin.", "hedge"),
        ("If the rash worsens, stop lamotrigine.", "Stop lamotrigine.", "hedge"),
        ("If the rash worsens, stop lamotrigine.", "Stop lamotrigine if the rash worsens.", None),
        (ON_DEMAND, "Take oxycodone 5 mg every 4 hours.", "hedge"),
        (ON_DEMAND, "Take oxycodone for pain.", None),
        ("Infections occurred in 12 of 200 patients.", "Infections occurred in 12% of patients.", "unit"),
        ("The tumour was negative for HER2.", "The tumour was HER2-negative.", None),
        ("The tumour was negative for HER2.", "The tumour was HER2-positive.", "contrast"),
    ],
)
def test_what_a_clinician_would_act_on(source, claim, kind):
    kinds = [flag.kind for flag in Checker(parse(source)).check(claim).flags]
    assert kind in kinds if kind else not kinds
