"""Clinical notes as they are typed. A bar in an expected value parts two sentences."""

import pytest

from summarizers.text.parse import parse
from summarizers.text.quoting import quotations, whole_quotations
from summarizers.text.samples import samples


def quoted(text):
    return "|".join(sentence.quoted for sentence in parse(text).sentences)


NOTES = {
    "problems": (
        "Assessment:\n# CAP - day 3 of doxy.\n#AF\n- rate controlled\n# Hyponatraemia\nDispo: ward",
        "Assessment: # CAP - day 3 of doxy.|Assessment: #AF|Assessment, #AF: rate controlled"
        "|Assessment: # Hyponatraemia|Dispo: ward",
    ),
    "a fracture": ("Fell at home, BP 150/90.\n# R wrist\n# L hip", "Fell at home, BP 150/90.|# R wrist|# L hip"),
    "signs": ("ROS:\n+ cough\n- fever\n-SOB", "ROS: + cough|ROS: - fever|ROS: -SOB"),
    "inline numbers": (
        "Problems: 1. Diabetes type 2. 2. CKD stage 3 3. Gout",
        "Problems: Diabetes type 2.|Problems: CKD stage 3|Problems: Gout",
    ),
    "inline brackets": ("Plan: 1) stop NSAID 2) recheck Cr", "Plan: stop NSAID|Plan: recheck Cr"),
    "no list": ("Pain began on day 1. Worse by day 2. Home now.", "Pain began on day 1.|Worse by day 2.|Home now."),
    "a remark": (
        "Medications:\nSertraline 50 mg tablet. Take one each morning. (Not taking: ran out in May)\nIron 200 mg daily",
        "Medications: Sertraline 50 mg tablet. Take one each morning. (Not taking: ran out in May)"
        "|Medications: Iron 200 mg daily",
    ),
    "a remark in prose": (
        "She has digoxin each day. [Held since Monday] Her pulse is 48.",
        "She has digoxin each day. [Held since Monday]|Her pulse is 48.",
    ),
    "a remark below": ("Meds:\n- Iron\n  (not taking)\n- Zinc", "Meds: Iron (not taking)|Meds: Zinc"),
    "specimens": (
        "A. Skin, left arm, excision:\n- Melanoma\nB. Skin, back, shave:\nNaevus.\nCOMMENT: Rung through.",
        "A. Skin, left arm, excision: Melanoma|B. Skin, back, shave: Naevus.|COMMENT: Rung through.",
    ),
    "specimens in a line": (
        "Diagnosis: A. Colon, biopsy: Adenoma. No carcinoma. B. Ileum, biopsy: Normal.",
        "Diagnosis: A. Colon, biopsy: Adenoma.|A. Colon, biopsy: No carcinoma.|Diagnosis: B. Ileum, biopsy: Normal.",
    ),
    "a genus": (
        "Cultures:\nE. coli in urine\nS. aureus in blood",
        "Cultures: E. coli in urine|Cultures: S. aureus in blood",
    ),
    "a block's end": (
        "Overnight:\n- Heparin held\n\nObs fine\nChest: clear. Abdo soft. Drain dry.",
        "Overnight: Heparin held|Obs fine|Chest: clear.|Abdo soft.|Drain dry.",
    ),
    "a field's end": (
        "Stopped:\n- Digoxin\nWound: dry\nRamipril 5 mg continues",
        "Stopped: Digoxin|Wound: dry|Ramipril 5 mg continues",
    ),
    "an entry's fields": (
        "Stopped medications:\nDigoxin 125 mcg\nIndication: AF\nLithium 400 mg",
        "Stopped medications: Digoxin 125 mcg|Stopped medications, Digoxin 125 mcg: Indication: AF"
        "|Stopped medications: Lithium 400 mg",
    ),
    "spaced lines": (
        "Past history:\n\nGout\n\nAsthma\n\nSide of operation: left\n\nGive 5 mg.",
        "Past history: Gout|Past history: Asthma|Side of operation: left|Give 5 mg.",
    ),
    "fates": (
        "Home meds:\nIron 200 mg\nHOLD\nZinc 15 mg\nCONTINUE these medications which have NOT CHANGED"
        "\nSenna\nShe is well.",
        "Home meds: Iron 200 mg|HOLD: Zinc 15 mg|CONTINUE these medications which have NOT CHANGED: Senna|She is well.",
    ),
    "a status after a fate": (
        "Stopped\n\nIron 200 mg\n\nCurrent\n\nZinc 15 mg",
        "Stopped: Iron 200 mg|Current: Zinc 15 mg",
    ),
    "a cell on each line": ("Iron 200 mg\nStopped\nZinc 15 mg\nActive", "Iron 200 mg Stopped|Zinc 15 mg Active"),
    "a label's end": ("Held: iron\nZinc 15 mg started today.", "Held: iron|Zinc 15 mg started today."),
    "a list's end": ("Allergies: 1) egg 2) latex. Started zinc.", "Allergies: egg|Allergies: latex.|Started zinc."),
    "groups": (
        "Left kidney:\nLesion 1:\nSize: 3 cm\nLesion 2:\nSize: 1 cm\nRIGHT\nThere is no stone.\n\nBoth were seen well.",
        "Left kidney, Lesion 1: Size: 3 cm|Left kidney, Lesion 2: Size: 1 cm"
        "|RIGHT: There is no stone.|Both were seen well.",
    ),
    "relatives": (
        "FAMILY HISTORY\nFather\nGout\n\nSister\nLupus\n\nTRAVEL:\nKenya",
        "FAMILY HISTORY, Father: Gout|FAMILY HISTORY, Sister: Lupus|TRAVEL: Kenya",
    ),
    "a problem without notes": (
        "A/P:\nGout\n- colchicine\n\nLung Cancer\n\nAnaemia\n"
        "The count has fallen again since Monday, so she will have two units tonight.",
        "Gout: colchicine|Lung Cancer"
        "|Anaemia: The count has fallen again since Monday, so she will have two units tonight.",
    ),
    "capitals in one line": (
        "Seen today. FAMILY HISTORY Gout in father. Lupus. CURRENT MEDICATIONS Iron 200 mg.",
        "Seen today.|FAMILY HISTORY Gout in father.|FAMILY HISTORY: Lupus.|CURRENT MEDICATIONS Iron 200 mg.",
    ),
    "a finding above the next part": (
        "A. NODE, NECK:\n  LYMPHOMA\nB. SKIN: SCAR",
        "A. NODE, NECK: LYMPHOMA|B. SKIN: SCAR",
    ),
    "a lead-in without a colon": (
        "There is no sign of\n- abscess\n- ileus",
        "There is no sign of: abscess|There is no sign of: ileus",
    ),
    "the end of an unmarked list": (
        "Denies:\nfever\nrigors\nTender in the flank",
        "Denies: fever|Denies: rigors|Tender in the flank",
    ),
    "a filled field": ("FHx: aunt has gout\nUncle too\nMalar rash", "FHx: aunt has gout|FHx: Uncle too|Malar rash"),
    "a bare status": ("He has iron daily. NOT TAKING. Zinc too.", "He has iron daily. NOT TAKING.|Zinc too."),
    "other counts": (
        "Problems: (i) gout (ii) acne. Excluded: a. DVT b. cellulitis\nPlan: 1.Rest 2.Ice",
        "Problems: gout|Problems: acne.|Excluded: DVT|Excluded: cellulitis|Plan: Rest|Plan: Ice",
    ),
    "SOAP in one line": ("S: sore toe O: red A: gout P: colchicine", "S: sore toe|O: red|A: gout|P: colchicine"),
    "findings that begin like headings": (
        "Appendix not seen\nAddendum: small effusion.\nPlan:\nPlan for home on Friday\nBloods first",
        "Appendix not seen|Addendum: small effusion.|Plan: Plan for home on Friday|Plan: Bloods first",
    ),
    "times before speakers": (
        "[00:04] Nurse: I do not\n[00:06] Nurse: think it is broken.\n[00:09] Patient: Are you sure?",
        "Nurse: I do not think it is broken.|Patient: Are you sure?",
    ),
    "speakers above their words": (
        "Ana Ruiz  0:04\nI would not\n\nAna Ruiz  0:06\noperate.\n\nSam Okoro  0:09\nWhy do you say so?",
        "Ana Ruiz: I would not operate.|Sam Okoro: Why do you say so?",
    ),
    "a sublist without its indent": ("Meds\n- Keep:\n- Iron\n- Stop:\n- Zinc", "Meds, Keep: Iron|Meds, Stop: Zinc"),
    "a spaced list's title": ("Do\n\n- rest\n\nDon't\n\n- drive", "Do: rest|Don't: drive"),
    "organs": (
        "MRN 448812\n\nAortic Valve\nThe leaflets are thick and open poorly.\n\nPericardium\nNo fluid.",
        "MRN 448812|Aortic Valve: The leaflets are thick and open poorly.|Pericardium: No fluid.",
    ),
    "spaced directions": (
        "Stopped\n\niron 200 mg\n\nTake 1 tablet daily.\n\nzinc 15 mg\n\nHb 98, MCV 74.",
        "Stopped: iron 200 mg|Stopped, iron 200 mg: Take 1 tablet daily.|Stopped: zinc 15 mg|Hb 98, MCV 74.",
    ),
    "problems in one line": (
        "A/P: seen today # Gout - rest # Acne - cream",
        "A/P: seen today|A/P: # Gout - rest|A/P: # Acne - cream",
    ),
    "a side": ("Left eye:\nFindings: cataract", "Left eye: Findings: cataract"),
    "a subheading's end": (
        "Stopped:\nHeart:\n- Digoxin\nStill on these:\n- Iron",
        "Stopped, Heart: Digoxin|Still on these: Iron",
    ),
    "an addendum": (
        "IMPRESSION: Normal.\n\nADDENDUM 16:05: Seen again. There is a fracture of the left scaphoid.",
        "IMPRESSION: Normal.|ADDENDUM 16:05: Seen again.|ADDENDUM 16:05: There is a fracture of the left scaphoid.",
    ),
    "rows": (
        "Trend\n\t03/01\t03/02\nNa\t131\t124*\nUrea\t9\t14",
        "Trend|03/01 03/02: Na 131 124*|03/01 03/02: Urea 9 14",
    ),
    "one line": (
        "CC: rash Allergies: none Held Medications: • apixaban 5 mg • ramipril Plan: Biopsy today.",
        "CC: rash|Allergies: none|Held Medications: apixaban 5 mg|Held Medications: ramipril|Plan: Biopsy today.",
    ),
    "lines that are not wrapped": (
        "She is well. Na 140 K 4.1 Cl 101 HCO3 24 BUN 18 Cr 0.9 Mg 2.0 Phos 3.1\nLactate 4.4",
        "She is well.|Na 140 K 4.1 Cl 101 HCO3 24 BUN 18 Cr 0.9 Mg 2.0 Phos 3.1|Lactate 4.4",
    ),
    "brackets that are data": (
        "He was admitted, BP 90/50. Troponins rose [14, 220].",
        "He was admitted, BP 90/50.|Troponins rose [14, 220].",
    ),
}


@pytest.mark.parametrize(("text", "expected"), NOTES.values(), ids=NOTES)
def test_notes(text, expected):
    assert quoted(text) == expected


@pytest.mark.parametrize(
    ("text", "expected", "unticked"),
    [
        ("☒ Asthma\n☐ Epilepsy", "☒ Asthma", "☐ Epilepsy"),
        ("Side: ☐ Left ☒ Right Urgency: ☐ Soon ☒ Today", "Side: ☒ Right Urgency: ☒ Today", "☐ Left\n☐ Soon"),
        ("Smoker ☒ Yes ☐ No Diabetic ☐ Yes ☒ No", "Smoker ☒ Yes Diabetic ☒ No", "☐ No\n☐ Yes"),
        ("Asthma ☐ Gout ☒", "Gout ☒", "Asthma ☐"),
        ("Pregnant? Yes ☐ No ☒", "Pregnant? No ☒", "Yes ☐"),
        ("Well today.\nPacemaker ☐ Yes ☐ No", "Well today.", "Pacemaker ☐ Yes ☐ No"),
        ("Well today.\n- Condition: Stroke; Present: ☐", "Well today.", "Condition: Stroke; Present: ☐"),
        ("Allergies: latex ☐ verified", "Allergies: latex", "☐ verified"),
        ("☐ No Known Allergies ☒ Latex", "☒ Latex", "☐ No Known Allergies"),
        ("Fits: Yes ☐ No ☒ If yes, say when", "Fits: No ☒ If yes, say when", "Yes ☐"),
        ("Fits: Yes ☐ No ☒ Smoker? ☐ Yes ☒ No", "Fits: No ☒ Smoker? ☒ No", "Yes ☐\n☐ Yes"),
        ("Side: Left ☐ Right ☒ (one only)", "Side: Right ☒ (one only)", "Left ☐"),
        ("□ Gout ■ Acne", "■ Acne", "□ Gout"),
        ("○ Gout ● Acne", "● Acne", "○ Gout"),
        ("[x] Asthma\n[ ] Epilepsy", "[x] Asthma", "[ ] Epilepsy"),
        ("To do:\n[x] bloods\n[ ] chase CT", "To do: [x] bloods|To do: [ ] chase CT", None),
    ],
)
def test_an_unticked_item_is_never_a_finding(text, expected, unticked):
    assert quoted(text) == expected
    assert [part.text for part in parse(text).unread] == ([unticked] if unticked else [])


def test_header_greeting_and_sign_off_are_marked():
    letter = (
        "Fenwick Road Chest Clinic\n14 May 2026\n\nDear Dr Amoah,\nRe: Mr Ivo Castell, DOB 02/03/1951\n"
        "Allergies: latex\n\nHis cough has gone.\n\nKind regards,\nDr Lena Voss\nChest Physician\nOn Steroids"
    )
    roles = [sentence.role for sentence in parse(letter).sentences]
    assert roles == ["header", "header", "greeting", "header", "body", "body", *["sign-off"] * 3, "body"]


@pytest.mark.parametrize(
    "line",
    [
        "PT: 14.2",
        "Pt: 71M with melaena",
        "Admitted: chest pain",
        "Thank you for seeing him.",
        "MRN 448812 allergic to iodine",
    ],
)
def test_a_line_that_says_something_is_no_header(line):
    assert {sentence.role for sentence in parse(f"{line}\nPlan: transfuse, Hb 68.").sentences} == {"body"}


@pytest.mark.parametrize(
    ("text", "genre"),
    [
        *((samples()[name].text, "article") for name in ("trial-report", "abstract", "case-report")),
        *((samples()[name].text, "note") for name in ("discharge-summary", "radiology-report")),
        (samples()["news-item"].text, "other"),
        ("Offer rest.\nThis follows a randomised trial by Roe et al.\nReferences\n1. Roe J. 2020.", "other"),
        ("Methods\nA swab.\nResults\nNo growth.\nConclusion\nClear.", "other"),
        ("Ana Ruiz: How are you?\nSam: My knee hurts.\nAna Ruiz: Since when?\nSam: I fell on Friday.", "dialogue"),
        ("Patient: Ivo Castell\nPhysician: Dr Voss\nNurse: K. Obi\nPlan: home, 5 mg daily", "note"),
        ("58F. Hx: fell off ladder 2/7 ago.\nXR L wrist: buckle, distal radius.\nSplint, sling, back in 3/52.", "note"),
        ("A case of gout in a man admitted with fever is presented. He had a CT and started 5 mg daily.", "other"),
        ("Patients with gout were admitted and started on 5 mg daily. The patient chose to have a CT.", "other"),
        ("We saw her at home and she was very drowsy, with T 38.4. Her tablets are held until she is better.", "note"),
        ("We report a man who was admitted with fits. He started 5 mg daily. This is a rare cause.", "other"),
        ("Drug: Iron\nDose: 200 mg\nDrug: Zinc\nDose: 15 mg", "other"),
        ("Introduction\nYour tablets thin the blood.\nConclusion\nTake them.\nReferences\nA leaflet.", "other"),
        ("Knee views\nTwisted it skiing.\nNo fracture is seen.\nComment: Suggest MRI if it locks.", "note"),
        ("Your knee scan\nThe scan takes 20 minutes. No needles are used.\nWe recommend loose clothes.", "other"),
        (
            "MRN 5521908\nMethods\nSequencing.\nResults\nA variant.\nDiscussion\nSee Roe et al.\nReferences\nRoe.",
            "note",
        ),
    ],
    ids=lambda value: value[:14],
)
def test_genre(text, genre):
    assert parse(text).genre == genre


@pytest.mark.parametrize(
    ("text", "chosen", "expected"),
    [
        ("Stopped:\n- Digoxin\n- Iron\n- Zinc\nNew:\n- Folate", [0, 2, 3], ["Stopped: Digoxin; Zinc", "New: Folate"]),
        ("His tablets are listed below.\n- Iron\n- Zinc", [0, 1, 2], ["His tablets are listed below: Iron; Zinc"]),
        ("Meds:\n- Iron; stop\n- Zinc; continue", [0, 1], ["Meds: Iron; stop. Zinc; continue"]),
        ("Exam: pale. Soft abdomen. No rash.", [0, 2], ["Exam: pale. No rash."]),
        ("Meds:\n- Held: digoxin\n- Iron", [0, 1], ["Meds: Held: digoxin", "Meds: Iron"]),
        ("Stopped:\nHeart:\n- Digoxin\nRenal:\n- Iron", [0, 1], ["Stopped, Heart: Digoxin; Renal: Iron"]),
    ],
)
def test_neighbours_give_their_heading_once(text, chosen, expected):
    sentences = parse(text).sentences
    assert [line.text for line in quotations([sentences[index] for index in chosen])] == expected


def test_a_whole_text_has_each_heading_once():
    text = "HPI\nShe tripped on a kerb outside the shop.\nStopped:\n- Iron\n- Zinc\n"
    text += "Exam: pale. She looks tired and thin today. No rash."
    assert [line.text for line in whole_quotations(parse(text).sentences)] == [
        "HPI: She tripped on a kerb outside the shop.",
        "Stopped: Iron; Zinc",
        "Exam: pale.",
        "She looks tired and thin today.",
        "No rash.",
    ]


def test_a_whole_dialogue_names_the_speaker_of_every_turn():
    text = "Nurse: I have looked at the wound and I do not think that it is infected.\n"
    text += "Patient: I was so sure that it was, because of the smell.\nNurse: Rest it."
    assert [line.text for line in whole_quotations(parse(text).sentences)] == text.split("\n")


def test_a_line_after_a_sublist_says_again_what_it_is_under():
    sentences = parse("Avoid:\n- Painkillers\n    - naproxen\n- Warfarin").sentences
    assert [line.text for line in whole_quotations(sentences)] == ["Avoid: Painkillers: naproxen", "Avoid: Warfarin"]


def test_a_letter_in_one_line_has_its_header_marked():
    letter = "Fenwick Chest Clinic 4 May 2026 Dear Dr Amoah Re: Mr Ivo Castell, DOB 02/03/1951 His cough has gone. "
    letter += "He walks two miles a day and sleeps through the night. Kind regards Dr Voss PS Stop the steroid."
    body = [sentence.text[:12] for sentence in parse(letter).sentences if sentence.role == "body"]
    assert body == ["His cough ha", "He walks two", "PS Stop the "]
