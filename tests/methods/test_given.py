import random
import re

import pytest

from summarizers import compare
from summarizers.facts.chatter import is_courtesy
from summarizers.methods.given import as_statements

NOTE = """Dx: bleeding duodenal ulcer, clipped.
Meds:
HOLD apixaban
STOP naproxen
CONTINUE metoprolol 50 mg daily
"""


def claims(summary):
    return [claim.text for line in as_statements(summary, "It") for claim in line.sentences]


@pytest.mark.parametrize("heading", ["Continue:", "**Continue:**", "### Continue"])
def test_each_entry_of_a_list_is_checked_under_its_heading(heading):
    result = compare(NOTE, ["lead"], others={"chat": f"{heading}\n- Metoprolol 50 mg daily\n- Naproxen"})["chat"]
    assert [verdict.verdict for verdict in result.assessment.verdicts] == ["supported", "contradicted"]
    line, (_, flag) = result.summary.statements[1], result.flags[0]
    assert "Naproxen" in line.text[slice(*flag.span)]


def test_markdown_is_shown_without_its_marks_and_a_table_s_cells_keep_their_columns():
    summary = "## Results\nIt was **safe**.\n\n| Outcome | Drug | Placebo |\n|---|---|---|\n| Death | 2% | 4% |"
    first, row = (line.text for line in as_statements(summary, "It"))
    assert first == "Results\nIt was safe."
    assert row.endswith("Outcome: Death; Drug: 2%; Placebo: 4%")


def test_struck_out_words_are_not_lost():
    assert " ".join(claims("**Takes** ~~warfarin~~ apixaban, not warfarin.")).count("warfarin") == 2


def test_a_summary_of_nothing_but_marks_is_no_error():
    assert claims("## ") == ["##"]


def test_a_mere_lead_in_is_no_heading():
    assert claims("Here is a summary of the note:\n- Fever\n- Cough") == [
        "Here is a summary of the note:",
        "- Fever",
        "- Cough",
    ]


def test_a_heading_is_parted_from_the_first_entry_as_from_the_rest():
    assert claims("**Diagnosis**\nUlcer.\n\nStopped:\n- Naproxen\n- Apixaban") == [
        "Diagnosis: Ulcer.",
        "Stopped: Naproxen",
        "Stopped: Apixaban",
    ]


def test_a_chatbot_s_greeting_and_offer_are_shown_and_not_doubted():
    summary = "Sure! Here is a summary:\n\n- Naproxen is stopped.\n\nLet me know if you'd like it shorter."
    result = compare(NOTE, ["lead"], others={"chat": summary})["chat"]
    assert (result.summary.statements[0].text, result.flags) == ("Sure!", [])


def test_no_word_is_lost_or_moved():
    lines = [
        "## Plan",
        "**New:**",
        "Stopped:",
        "- Aspirin 75 mg",
        "* Senna",
        "1. Rest. Ice",
        "She is",
        "well.",
        "",
        "42",
    ]
    choose = random.Random(0)
    for _ in range(200):
        summary = "\n".join(choose.choices(lines, k=6))
        shown = " ".join(line.text for line in as_statements(summary, "It"))
        assert re.findall("[A-Za-z]+", shown) == re.findall("[A-Za-z]+", summary), summary


@pytest.mark.parametrize(
    ("summary", "shown"),
    [
        (
            "# AF\n## Background\nIt harms.\n## Methods\nWe had **18**.\n## Results\nFell.\n## Conclusions\nGood.",
            "AF Background It harms. Methods We had 18. Results Fell. Conclusions Good.",
        ),
        ("### Plan\n1. Fluids\n1. Bloods", "Plan 1. Fluids 2. Bloods"),
        ("**Plan:** ~~amoxicillin~~ levofloxacin", "Plan: ~~amoxicillin~~ levofloxacin"),
        ("| Drug | Dose |\n|---|---|\n| Senna | 15 mg<br>at night |", "- Drug: Senna; Dose: 15 mg at night"),
        ("**WCC** 15 x10<sup>9</sup>/L &amp; rising", "WCC 15 x10^9/L & rising"),
        ("**⚠️ Allergy:** penicillin", "⚠️ Allergy: penicillin"),
        ("Take `senna`, _not_ lactulose.", "Take senna, not lactulose."),
        ("**Seen** by <!-- Dr Ode --> us.", "**Seen** by <!-- Dr Ode --> us."),
    ],
)
def test_markdown_as_chatbots_write_it(summary, shown):
    assert " ".join(line.text for line in as_statements(summary, "It")).split() == shown.split()


@pytest.mark.parametrize("sentence", ["OK for discharge.", "Happy to discharge."])
def test_a_clinician_s_assent_is_a_claim_and_no_greeting(sentence):
    assert not is_courtesy(sentence) and is_courtesy("Happy to help!")
