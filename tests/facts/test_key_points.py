import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

from summarizers import compare
from summarizers.errors import InputError
from summarizers.export.plain import to_text
from summarizers.facts import KeyPoints
from summarizers.methods.given import as_statements
from summarizers.text.parse import parse
from summarizers.text.samples import samples
from summarizers.training.key_points import fit

WARD = """Ward 4 transfer note   MRN 5520913
71M, retired welder, lives with his wife. Enjoys bowls.
Allergies: ceftriaxone (anaphylaxis)
Obs: HR 78, BP 132/70, sats 97%. Chest clear. Abdomen soft.
Impression: L leg DVT
Plan:
- Start rivaroxaban 15mg BD
- Stop ibuprofen
- Hold ramipril until creatinine settles
- Bisoprolol increased to 5mg
- Do not stop prednisolone
- Thrombophilia screen pending
- GP to repeat the chest X-ray in 6/52
"""
SCAN = """CT ABDOMEN AND PELVIS   MRN 88120
Indication: Flank pain.
Technique: Helical images from the diaphragm to the pubis without contrast, reformatted in three planes. DLP 640 mGy-cm.
Findings: The liver, spleen and pancreas are normal. The bowel is not dilated. The bones show mild wear for age.
The lung bases are clear. There is no free fluid or gas. The bladder is normal.
Impression: Obstructing 8 mm stone in the right ureter.
Addendum: On review there is also a 5.8 cm abdominal aortic aneurysm.
"""
NOTES = [json.loads(line) for line in (Path(__file__).parents[2] / "data/notes/hospital.jsonl").open(encoding="utf-8")]


def is_kept(word, summary, source=WARD, **options):
    found = [each for each in KeyPoints(parse(source), **options).judge(summary) if word in each.point.label]
    return found[0].kept


@pytest.mark.parametrize(
    ("word", "kind"),
    [
        *[("ceftriaxone", "allergy"), ("DVT", "diagnosis"), ("rivaroxaban", "started"), ("ibuprofen", "stopped")],
        *[("ramipril", "stopped"), ("Bisoprolol", "changed"), ("prednisolone", "precaution")],
        *[("Thrombophilia", "pending"), ("GP to repeat", "action")],
    ],
)
def test_each_kind_is_found_with_its_sentence(word, kind):
    document = parse(WARD)
    (point,) = (point for point in KeyPoints(document).points if word in point.label)
    assert point.kind == kind
    assert word in document.sentences[point.sentences[0]].text


def test_small_talk_and_normal_findings_are_no_points():
    labels = " ".join(point.label for source in (WARD, SCAN) for point in KeyPoints(parse(source)).points)
    assert not [word for word in ("bowls", "welder", "Chest clear", "DLP", "bladder") if word in labels]


@pytest.mark.parametrize(
    ("word", "summary", "kept"),
    [
        ("DVT", "He has a deep vein thrombosis in the left leg.", True),
        ("DVT", "There is a blood clot in his left leg.", True),
        ("DVT", "There is no DVT in the left leg.", False),
        ("DVT", "His left leg is sore.", False),
        ("ibuprofen", "Advil was discontinued.", True),
        ("ibuprofen", "He must avoid NSAIDs.", True),
        ("ibuprofen", "Stopped: ramipril; ibuprofen", True),
        ("ibuprofen", "Ibuprofen, ramipril and codeine were stopped.", True),
        ("ibuprofen", "He takes ibuprofen.", False),
        ("ibuprofen", "He takes ibuprofen and has stopped ramipril.", False),
        ("ibuprofen", "Ibuprofen was not stopped.", False),
        ("rivaroxaban", "He is treated with Xarelto.", True),
        ("rivaroxaban", "A blood thinner was begun.", True),
        ("rivaroxaban", "Rivaroxaban was stopped.", False),
        ("Bisoprolol", "His bisoprolol dose was raised.", True),
        ("Bisoprolol", "He is on bisoprolol.", False),
        ("prednisolone", "Steroids must not be stopped.", True),
        ("prednisolone", "Prednisolone is stopped.", False),
        ("ceftriaxone", "He is allergic to Rocephin.", True),
        ("ceftriaxone", "He was given ceftriaxone.", False),
        ("ceftriaxone", "He has no allergy to ceftriaxone.", False),
        ("Thrombophilia", "Tests for thrombophilia are awaited.", True),
        ("Thrombophilia", "He had a thrombophilia screen.", False),
        ("GP to repeat", "His general practitioner should get another CXR in six weeks.", True),
        ("GP to repeat", "His family doctor will get another scan of the chest.", True),
        ("GP to repeat", "He should see his GP if he feels worse.", False),
    ],
)
def test_a_point_is_kept_by_its_meaning(word, summary, kept):
    assert is_kept(word, [summary]) == kept


def test_another_sentence_of_the_source_keeps_no_point_by_naming_its_class():
    source = "MRN 4471\nFamily history: Mother had bowel cancer.\nDiagnosis: Adenocarcinoma of the caecum."
    assert not is_kept("Adenocarcinoma", ["Family history: Mother had bowel cancer."], source)
    assert is_kept("Adenocarcinoma", ["She has cancer of the caecum."], source)


def test_an_earlier_suicide_attempt_is_not_kept_by_the_present_one():
    source = "MRN 4471\nImpression: Suicide attempt by overdose.\nShe made a previous suicide attempt by overdose."
    assert not is_kept("previous", ["She was admitted after a suicide attempt by overdose."], source)
    assert is_kept("previous", ["She attempted suicide in the past, too."], source)
    assert is_kept("previous", ["There was a suicide attempt in 2015."], source)


@pytest.mark.parametrize(
    ("line", "word", "summary", "kept"),
    [
        ("Addendum: EGFR sequencing shows an exon 19 deletion.", "EGFR", "EGFR sequencing is awaited.", False),
        ("Addendum: EGFR sequencing shows an exon 19 deletion.", "EGFR", "There is an EGFR deletion.", True),
        ("Impression: hypoK ?Conn syndrome ?furosemide", "hypoK", "She has hypokalaemia.", True),
        ("Impression: Delirium", "Delirium", "She is acutely confused.", True),
        ("Impression: Grade III liver laceration", "liver", "Liver: grade 3 tear", True),
    ],
)
def test_a_finding_is_kept_by_its_other_names_and_not_by_its_test(line, word, summary, kept):
    assert is_kept(word, [summary], f"MRN 4471\n{line}") == kept


def test_the_reason_for_a_scan_is_no_diagnosis():
    points = KeyPoints(parse(SCAN.replace("Flank pain.", "Flank pain. R/o renal abscess."))).points
    assert [point.label for point in points if point.kind == "diagnosis" and "abscess" in point.label] == []


@pytest.mark.parametrize(
    ("question", "answer", "kinds"),
    [
        ("Do you have any allergies?", "Just penicillin.", ["allergy", "stopped"]),
        ("Anything else?", "Tramadol gave me a rash.", ["allergy", "stopped"]),
        ("Do you have any allergies?", "No, I just take aspirin.", ["stopped"]),
        ("What do you take for your allergies?", "Loratadine.", ["stopped"]),
        ("Anything else?", "I take loratadine for my allergies.", ["stopped"]),
        ("Any tablets or allergies?", "Just aspirin.", ["stopped"]),
    ],
)
def test_a_patient_s_answer_may_be_an_allergy(question, answer, kinds):
    talk = f"Doctor: {question}\nPatient: {answer}\nDoctor: You need to stop your birth control.\nPatient: Okay."
    assert [point.kind for point in KeyPoints(parse(talk)).points] == kinds


def test_plain_output_says_that_the_source_lacks_a_user_s_point():
    text = to_text(compare(WARD, ["lead"], must_mention=["pacemaker", "welder"]))
    assert [line for line in text.splitlines() if "no match" in line] == [
        "* Your point “pacemaker” has no match in the source."
    ]


def test_a_point_without_a_subject_is_labelled_with_it():
    source = "MRN 4471\nPlan: She needs a renal ultrasound. NOT yet booked."
    assert any("ultrasound … NOT yet booked" in point.label for point in KeyPoints(parse(source)).points)


def test_a_critical_value_is_a_point_and_its_name_keeps_it():
    source = WARD.replace("Impression", "Bloods: Na 139 K 6.9 urea 8\nImpression")
    assert is_kept("K 6.9", ["He has hyperkalaemia."], source)
    assert is_kept("K 6.9", ["Potassium is high."], source)
    assert not is_kept("K 6.9", ["Sodium and urea are normal."], source)


def test_any_note_keeps_all_its_points_and_an_empty_summary_none():
    for note in random.Random(0).sample(NOTES, 25):
        document = parse(note["source"])
        found = KeyPoints(document)
        assert len(found.points) <= 12
        assert all(each.kept for each in found.judge([sentence.quoted for sentence in document.sentences]))
        assert [each.left_out for each in found.judge([])] == [point.sentences for point in found.points]


@pytest.mark.parametrize("name", ["abstract", "case-report", "trial-report", "news-item"])
def test_what_is_no_clinical_record_has_no_points(name):
    assert KeyPoints(parse(samples()[name].text)).points == ()


def test_a_consultation_s_points_are_the_clinician_s_decisions():
    talk = """Doctor: How are you getting on? Are you still taking the codeine?
Patient: Yes. I think it's a tumour. My neighbour stopped her warfarin.
Doctor: I think this is gout. If it came back we could start allopurinol.
Doctor: I'm going to start you on colchicine. I'll see you in two weeks.
Patient: Thank you. I'm allergic to naproxen, by the way."""
    points = KeyPoints(parse(talk)).points
    assert {(point.kind, point.label.split()[-1]) for point in points if point.kind != "other"} == {
        ("diagnosis", "gout"), ("started", "colchicine"), ("action", "weeks"), ("allergy", "way"),
    }  # fmt: skip
    assert [point.label for point in points if "tumour" in point.label or "codeine" in point.label] == []
    assert "Patient: I'm allergic to naproxen, by the way" in [point.label for point in points]


def test_a_consultation_has_points_that_are_put_in_everyday_words():
    talk = """Doctor: Come in, sit down. Did you find somewhere to park?
Patient: In the end. It's busy out there.
Doctor: It always is on market day. Well, the scan shows blood clots in both lungs.
Patient: Oh dear. Is that bad?
Doctor: We can treat it. If you cough up blood or feel faint, call an ambulance.
Patient: I will. Thank you."""
    judged = KeyPoints(parse(talk)).judge(["The scan showed clots in both lungs."])
    assert [(each.point.label.split()[-1], each.kept) for each in judged] == [("lungs", True), ("ambulance", False)]


@pytest.mark.parametrize(
    ("line", "word", "summary", "kept"),
    [
        ("Impression: PE with right heart strain", "PE", "She has a pulmonary embolism on the right.", False),
        ("Impression: PE with right heart strain", "PE", "Pulmonary emboli are straining her right heart.", True),
        ("Impression: Bleeding varices", "varices", "She bled from varices.", True),
        ("Pen allergic (facial swelling)", "Pen", "She is allergic to penicillin.", True),
        ("ADR: flucloxacillin (nephritis)", "ADR", "She was given flucloxacillin.", False),
        ("Apixaban to stay OFF until the scan", "Apixaban", "She stays on apixaban until the scan.", False),
        ("QBL 1,350 mL", "QBL", "She had a hemorrhage.", True),
    ],
)
def test_every_grave_thing_in_a_point_must_be_said(line, word, summary, kept):
    assert is_kept(word, [summary], f"MRN 4471\n{line}") == kept


def test_a_limit_of_care_is_a_point_even_in_a_crowded_note():
    crowded = SCAN.partition("\n")[2] + WARD + "Code status: DNR/DNI\n"
    points = KeyPoints(parse(f"MRN 4471\n{crowded}")).points
    assert (len(points), [point.kind for point in points if "DNR" in point.label]) == (12, ["wishes"])


@pytest.mark.parametrize(
    ("point", "summary", "kept"),
    [
        ("lives with wife", "He is living with his wife.", True),
        ("lives with wife", "His wife rang.", False),
        ("ramipril held", "Ramipril is paused.", True),
        ("ramipril held", "He takes ramipril.", False),
        ("ceftriaxone allergy", "He is allergic to ceftriaxone.", True),
        ("L1 fracture", "He has rib fractures.", False),
        ("L1 fracture", "L1 is fractured.", True),
        ("X-ray in 6 weeks", "An X-ray is due in 2 weeks.", False),
    ],
)
def test_the_user_s_points_are_judged_alike(point, summary, kept):
    assert is_kept(point, [summary], must_mention=[point]) == kept


def claims_of(summary):
    return [claim.text for line in as_statements(summary, "It") for claim in line.sentences]


@pytest.mark.parametrize("form", ["**{}:**\n- {}", "### {}\n* {}", "{}:\n1. {}", "- **{}**: {}", "{} – {}"])
def test_a_chatbot_s_headings_speak_for_the_entries_below_them(form):
    entries = {"Allergies": "Ceftriaxone", "Stopped": "Ibuprofen, ramipril", "Pending": "Thrombophilia screen"}
    summary = claims_of("\n\n".join(form.format(*entry) for entry in entries.items()))
    assert [is_kept(word, summary) for word in ("ceftriaxone", "ibuprofen", "ramipril", "Thrombophilia")] == [True] * 4
    assert not is_kept("rivaroxaban", summary)


def test_a_long_list_keeps_its_heading_to_the_end():
    doses = "".join(f"- {name} 10 mg once daily in the morning\n" for name in ("Codeine", "Senna", "Zinc", "Ramipril"))
    summary = claims_of(f"**Medicines stopped:**\n{doses}\n**Continued:**\n- Ibuprofen")
    assert (is_kept("ramipril", summary), is_kept("ibuprofen", summary)) == (True, False)


def test_the_user_s_points_come_first_in_any_genre_and_need_not_be_in_the_source():
    comparison = compare(WARD, ["lead"], words=20, must_mention=["- retired welder\n\npacemaker", "pacemaker"])
    welder, pacemaker = comparison["lead"].key_points[:2]
    assert (welder.point.label, welder.kept) == ("retired welder", True)
    assert (pacemaker.point.sentences, pacemaker.kept) == ((), False)
    assert len(compare(samples()["abstract"].text, ["lead"], must_mention="funding").key_points) == 1


@pytest.mark.parametrize(
    "options",
    [{"must_mention": map(str, range(31))}, {"must_mention": "word " * 41}, {"must_mention": "gout", "task": "title"}],
)
def test_unusable_points_are_refused(options):
    with pytest.raises(InputError, match="must be mentioned"):
        compare(WARD, ["lead"], **options)


def test_bertsum_puts_key_points_first_and_a_baseline_is_warned_of():
    comparison = compare(SCAN, ["lead", "bertsum"], words=25)
    assert "aneurysm" in comparison["bertsum"].text
    assert "stone" in comparison["bertsum"].text
    left_out = [index for note in comparison["lead"].assessment.notes for index in note.evidence]
    assert "aneurysm" in " ".join(comparison.document.sentences[index].text for index in left_out)
    assert "bowel" in compare(SCAN, ["bertsum"], words=25, must_mention=["bowel not dilated"])["bertsum"].text


def test_an_extract_is_judged_without_torch():
    program = f"import sys, summarizers; print(len(summarizers.compare({WARD!r}, ['lead']).key_points) > 5, end=' ')"
    program += "; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["True", "False"]


def test_the_scorer_can_be_fitted_again():
    scorer = fit([*NOTES[:19], NOTES[19] | {"gravest": 2}])
    assert scorer.clauses["cue grave"] > 0
    assert any("DVT" in point.label for point in KeyPoints(parse(WARD), scorer=scorer).points)


def test_a_distance_from_one_margin_does_not_keep_another_that_the_tumour_reaches():
    report = (
        "SURGICAL PATHOLOGY\nR breast WLE\nInvasive lobular ca, grade 1, 14 mm, with LCIS.\n"
        "Margins: invasive all clear, closest 3 mm (deep). LCIS PRESENT AT lateral margin."
    )
    points = KeyPoints(parse(report))

    def keeps(sentence):
        return next(each.kept for each in points.judge([sentence]) if "lateral" in each.point.label)

    assert not keeps("The tumour is 3 mm from the nearest margin.")
    assert keeps("LCIS reaches the lateral margin.")
    assert "medicine" not in {point.kind for point in points.points}
