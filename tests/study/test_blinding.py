import json
from collections import Counter
from dataclasses import asdict, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizers.engine.comparison import Comparison, compare
from summarizers.engine.result import Result
from summarizers.engine.settings import Settings
from summarizers.errors import InputError
from summarizers.methods.given import as_statements
from summarizers.methods.summary import Statement, Summary
from summarizers.study.blinding import deal
from summarizers.study.create import create_study
from summarizers.study.form import form_in
from summarizers.study.model import Candidate, Case, Entry
from summarizers.study.normalize import normalize
from summarizers.study.rubric import Question, Rubric, default_rubric
from summarizers.text.intake import as_sentences

TEXT = "She was given 500 mg of amoxicillin. The fever settled after two days. She went home on the third day."


def created(*comparisons, **choices):
    return create_study("Synthetic", comparisons, ["Synthetic"], default_rubric(), **choices)


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_each_summary_gets_each_letter_equally_often_by_rater_and_by_document(size):
    case = Case("note", "", tuple(Candidate((), (Entry(str(number), ""),)) for number in range(size)))
    queues = deal([case] * (3 * size), raters=2 * size)
    for turns, times in [*((queue, 3) for queue in queues), *((turns, 2) for turns in zip(*queues, strict=True))]:
        places = Counter(place for turn in turns for place in enumerate(turn.order))
        assert list(places.values()) == [times] * size**2
    assert all(sorted(turn.case for turn in queue) == list(range(3 * size)) for queue in queues)
    assert deal([case] * 60, 1) != deal([case] * 60, 1)


@pytest.mark.parametrize(
    "written",
    [
        "The fever settled. She went home.",
        "the fever settled .\nShe went home",
        "BACKGROUND: The fever settled.\n\nCONCLUSIONS: She went home.",
        "## Summary\n\n- The **fever** settled\n- She went *home*",
        "**Results:** The fever settled [1,2].\n\n**Conclusion**\nShe went home.",
        "RESULTS\nThe fever settled.\n\nConclusions\nShe went home.",
        "1. The fever settled.\n2. She went home.",
        "• The fever settled.\n• She went home.",
        "## 🩺 Summary\n\n🌡️ The fever settled.\n\n- **🏠 She** went home. 😊",
        "> The fever settled.\n>\n> She went _home_.",
        "The [fever](https://a.example/wiki/Fever_(sign)) settled.\n\nShe went home.",
    ],
)
def test_layout_does_not_show(written):
    assert normalize(as_sentences(written, "The summary")) == ("The fever settled.", "She went home.")


@pytest.mark.parametrize(
    "sentence",
    [
        "Discontinued medications: Warfarin 5 mg daily.",
        "Base excess: - 5 mmol/L.",
        "-5 mmol/L was the base excess.",
        "Method A was faster.",
        "Results were normal.",
        "CYP2C19*2 and CYP2C19*17 were typed.",
        "pH was 7.31 and p < .05.",
        "COPD: stable.",
        "Aim: INR 2-3.",
        "Objective: BP 120/80.",
        "Purpose: stroke prevention.",
        "Results: pending.",
        "Results: still pending.",
        "Findings: not available yet.",
        "1. 5 mg was given.",
        "🚫 NSAIDs.",
        "> 5 mmol/L is high.",
        ">50% stenosis was seen.",
        "Na 140 | K 4.1 | Cr 80.",
        "The dose [mg](daily) was halved.",
        "The median stay was 5 days [3-8].",
        "2.5 mg was given.",
    ],
)
def test_meaning_is_never_tidied_away(sentence):
    assert normalize([sentence]) == (sentence,)


def test_a_label_goes_only_where_the_sentence_means_the_same_without_it():
    assert normalize(["OBJECTIVE: To compare two doses."]) == ("To compare two doses.",)
    assert normalize(["AIM: INR 2-3", "**Aim:** INR 2-3"]) == ("AIM: INR 2-3.", "Aim: INR 2-3.")
    assert normalize(["Background: stroke in 2019."], clinical=True) == ("Background: stroke in 2019.",)
    noted = ("Results: to be faxed.", "Method: by mouth.", "Interpretation: not possible.")
    assert normalize(noted, clinical=True) == noted


def test_marks_that_carry_meaning_become_words():
    assert normalize(["- [x] Bloods", "- [ ] Cultures", "~~Penicillin allergy~~"]) == (
        "Ticked: Bloods.",
        "Not ticked: Cultures.",
        "(struck out: Penicillin allergy).",
    )


def test_an_items_number_does_not_run_into_its_dose():
    assert normalize(["1. 5 mg of warfarin", "2. 40 mg of furosemide"]) == ("5 mg of warfarin.", "40 mg of furosemide.")


@pytest.mark.parametrize("kind", ["scale", "harm"])
def test_an_option_that_is_no_score_is_never_scored_as_the_highest(kind):
    rubric = Rubric((Question("Dose", ("Wrong", "Right", "N/A"), kind),))
    with pytest.raises(InputError, match="'N/A' would"):
        create_study("Synthetic", [], ["Synthetic"], rubric)


def added_only(answer, text=TEXT):
    """Unchecked, so that no model has to run."""
    comparison = Comparison(text, Settings([]), others={"Chatbot": answer})
    comparison._results = {"Chatbot": Result("Chatbot", "Chatbot", "added", Summary(as_statements(answer, "Chatbot")))}
    return comparison


def test_a_chatbots_answer_reaches_the_rater_as_plain_sentences():
    answer = (
        "Sure! Here is a summary:\n\n| Drug | Course |\n|:--|--:|\n| **Amoxicillin** | Given. Fever settled. |\n"
        "| Aspirin | Never given |\n\n> She went home.\n\n---\n\nShe followed [the leaflet](https://a.example/b).\n\n"
        "Let me know if you would like a shorter version."
    )
    assert created(added_only(answer)).cases[0].candidates[0].sentences == (
        "Drug: Amoxicillin; Course: Given. Fever settled.",
        "Drug: Aspirin; Course: Never given.",
        "She went home.",
        "She followed the leaflet.",
    )


@given(
    st.lists(st.text("|-> .:*[]()ab", max_size=12), max_size=6), st.integers(0, 6), st.sampled_from(["{}", "| {} |"])
)
def test_no_mark_takes_a_word_with_it(lines, place, form):
    lines[place:place] = ["| a |", "|---|", form.format("warfarin")]
    assert "warfarin" in " ".join(normalize(lines)).lower()


def test_a_repeated_text_is_rated_once():
    study = created(compare(TEXT, ["lead"]), compare(TEXT.upper(), ["lead"]))
    assert (len(study.cases), study.plan.left_out) == (1, ("text: It repeats the text of record 1.",))


def test_a_repeat_brings_the_summaries_that_the_first_record_lacks():
    study = created(compare(TEXT, ["lead"]), added_only("She went home."), added_only("She stayed."))
    (case,) = study.cases
    assert [candidate.methods for candidate in case.candidates] == [("lead",), ("Chatbot",)]
    assert (case.candidates[1].sentences, list(study.plan.methods)) == (("She went home.",), ["lead", "Chatbot"])


def test_identical_summaries_are_rated_once_and_the_form_names_no_method():
    reference = "SUMMARY: She was given 500 mg of amoxicillin."
    study = created(compare(TEXT, ["lead"], words=7, reference=reference))
    (candidate,) = study.cases[0].candidates
    assert candidate.methods == ("lead", "reference")
    assert candidate.entries[1].text == reference
    assert candidate.entries[0].rouge["rouge1"] > 0.9 and candidate.entries[0].flagged == 0
    assert study.plan.signature["settings.methods"] == "lead"
    form = form_in(study, study.raters[0].queue[0])
    assert not form.rubric.best and not form.answers
    assert not [word for word in ("lead", "reference", "rouge", "flag") if word in json.dumps(asdict(form)).lower()]


def finished(*results, **inputs):
    """A comparison with these results, for which no model has to run."""
    comparison = Comparison(TEXT, Settings([r.method for r in results if r.family != "added"]), **inputs)
    comparison._results = {result.method: comparison.assessor.assess(result) for result in results}
    return comparison


@pytest.mark.parametrize(("wording", "kept"), [("raw", 0), ("repaired", 1)])
def test_the_chosen_wording_is_frozen_with_its_own_scores(wording, kept):
    texts = "The fever settled after two days.", "She went home on the third day."
    summary = Summary((Statement(texts[1]),), raw=(Statement(texts[0]),))
    study = created(finished(Result("lead", "Lead", "extractive", summary), reference=texts[1]), wording=wording)
    entry = study.cases[0].candidates[0].entries[0]
    assert (study.plan.wording, entry.text, entry.rouge["rouge2"]) == (wording, texts[kept], kept)


def test_a_failed_method_is_recorded_and_an_added_summary_keeps_its_own_name():
    failed = Result("lead", "Lead", "extractive", error="The computer ran out of memory.")
    added = Result("Reference", "Reference", "added", Summary((Statement("The fever settled after two days."),)))
    comparison = finished(failed, added, others={"Reference": added.text}, reference="She recovered.")
    study = created(comparison)
    assert list(study.plan.methods.values()) == ["Reference (added)", "Reference"]
    assert study.plan.left_out == ("text: lead: The computer ran out of memory.",)
    with pytest.raises(InputError, match="no summary to rate"):
        created(comparison, without=["reference", "Reference (added)"])


def test_a_rubric_needs_distinct_questions_with_options():
    rubric = default_rubric()
    with pytest.raises(InputError, match="'Faithful' is there twice"):
        replace(rubric, questions=rubric.questions[:1] * 2)
    with pytest.raises(InputError, match="give 2 to 11, not 1"):
        replace(rubric.questions[0], options=("Yes",))


def test_lines_under_one_heading_stay_together_for_the_rater():
    note = "Stopped:\n1. Warfarin 5 mg\n2. Naproxen 500 mg\n\nPlan: Walk every day."
    (case,) = created(compare(note, ["lead"])).cases
    assert case.source == note
    assert case.candidates[0].sentences == ("Stopped: Warfarin 5 mg; Naproxen 500 mg.", "Plan: Walk every day.")


def test_a_clinical_value_in_brackets_is_no_citation():
    assert normalize(["Hb [95] today."], clinical=True) == ("Hb [95] today.",)
