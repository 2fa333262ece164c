import pytest

from summarizers.text.parse import parse

PROSE = "The splint was worn for six weeks and the swelling settled without any further treatment."


def quoted(text):
    return [sentence.quoted for sentence in parse(text).sentences]


@pytest.mark.parametrize(
    ("part", "kind"),
    [
        ("2.1 Wrist movement", "heading"),
        ("## Outcome", "heading"),
        ("RESULTS", "heading"),
        ("Figure 2. Grip strength over time. Bars show the range.", "caption"),
        ("Age\t61.2\t60.8\t0.71", "table"),
        ("Women 40 (52%) 38 (49%) 0.66", "table"),
        ("Page 3 of 12", "debris"),
        ("4. Arden K, Bose T. Splints for wrists. J Hand Ther. 2019;12(3):44-9.", "references"),
    ],
)
def test_what_is_not_an_articles_content_is_set_aside(part, kind):
    document = parse(f"Methods\n\n{PROSE}\n\n{part}\n\n{PROSE}\n\nDiscussion\n\n{PROSE}")
    assert [sentence.text for sentence in document.sentences] == [PROSE] * 3
    assert [(document.text[aside.start : aside.end], aside.kind) for aside in document.asides[1:-1]] == [(part, kind)]


@pytest.mark.parametrize(
    "line",
    [
        "Stop heparin.",
        "No drug allergies",
        "Afebrile.",
        "Insulin 12 units nightly",
        "BP 150/95 HR 88 RR 18",
        "Potassium | 6.4 | mmol/L",
        "Table 2 shows that pain fell.",
        "Figure 8 Prolene closed the tear.",
        "Sodium 131 129 127 126",
        "148/92",
    ],
)
def test_short_clinical_lines_stay(line):
    assert quoted(f"{PROSE}\n\n{line}\n\n{PROSE}") == [PROSE, line, PROSE]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Stopped medications\n- Digoxin 125 mcg daily", "Stopped medications: Digoxin 125 mcg daily"),
        ("DISCONTINUED MEDICATIONS:\nLithium 400 mg\nDigoxin 125 mcg", "DISCONTINUED MEDICATIONS: Digoxin 125 mcg"),
        ("Allergies\n\nCodeine\n\nLatex", "Allergies: Latex"),
        ("Family history: Mother had a stroke. Breast cancer at 44.", "Family history: Breast cancer at 44."),
        ("These were withheld:\n1. Ramipril\n2. Metformin", "These were withheld: Metformin"),
        ("Discontinued:\nCardiac:\n- Digoxin\nRenal:\n- Furosemide", "Discontinued, Renal: Furosemide"),
        ("Discontinued medications:\n- Digoxin\nCurrent medications:\n- Bisoprolol", "Current medications: Bisoprolol"),
        ("Discontinued medications:\n- Digoxin\nAllergies: none known", "Allergies: none known"),
        (f"Discontinued medications:\n- Digoxin\n\n{PROSE}", PROSE),
        ("Stop taking\nDigoxin 125 mcg\n\nKeep taking\nBisoprolol 5 mg", "Keep taking: Bisoprolol 5 mg"),
        ("Stopped:\nDigoxin 125 mcg\n\nAdvice for home\nWalk every day", "Advice for home: Walk every day"),
        ("**Stopped**\nDigoxin 125 mcg\n**Advice**\nWalk every day", "Advice: Walk every day"),
        ("Allergies: latex\nHeparin was started today.", "Heparin was started today."),
        ("Stopped: Digoxin 125 mcg daily.\nLithium 400 mg nightly.", "Stopped: Lithium 400 mg nightly."),
        ("Stopped:\nDigoxin 125 mcg\nStarted\nBisoprolol 5 mg", "Started: Bisoprolol 5 mg"),
        ("Drugs started\nBisoprolol 5 mg\n--- STOPPED ---\nDigoxin 125 mcg", "STOPPED: Digoxin 125 mcg"),
        ("FAMILY HISTORY:\n\nHOSPITAL COURSE:\nHe had a fit on day two.", "He had a fit on day two."),
        ("Stopped medications:\n\nNew medications:\n- Bisoprolol", "New medications: Bisoprolol"),
        ("Stopped:\nCardiac:\n- Digoxin\nTo take home:\n- Bisoprolol", "To take home: Bisoprolol"),
        ("Allergies: latex\nTakes aspirin 75 mg daily", "Takes aspirin 75 mg daily"),
        ("Allergies: latex. She was given heparin.", "She was given heparin."),
        ("The following were stopped.\n- Digoxin", "The following were stopped: Digoxin"),
        ("Stopped:\n1. Digoxin\n   Dose: 125 mcg\n2. Lithium\n   Dose: 400 mg", "Stopped, Lithium: Dose: 400 mg"),
        ("Labs:\nINR\n7.2\nTroponin\n540", "Labs: Troponin 540"),
        ("Doctor: Any pain?\nPatient: A little.\nDoctor: Where?\nDaughter: Her hip.", "Daughter: Her hip."),
        ("# Gout\nSettled. Continue allopurinol.", "# Gout: Continue allopurinol."),
        (f"# Participants\n{PROSE} {PROSE} None withdrew.", "None withdrew."),
        ("Liver: Normal.\nSpleen: Enlarged. Measures 16 cm.", "Spleen: Measures 16 cm."),
        ("Labs\nPotassium\t6.8\t5.1", "Labs: Potassium 6.8 5.1"),
        ("Funding\nShe cannot afford the new inhaler at all.", "She cannot afford the new inhaler at all."),
        (f"Results\n\n{PROSE}", PROSE),
    ],
)
def test_a_line_keeps_the_heading_that_gives_it_its_meaning_and_no_other(text, expected):
    assert quoted(text)[-1] == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Gout is common [2, 5-7].", "Gout is common."),
        ("Gout is common.12,13", "Gout is common."),
        ("Gout⁴ is common (Amadi et al., 2020).", "Gout is common."),
        ("The median stay was 4 days [2-9].", None),
        ("Gout is common.(29,30)", "Gout is common."),
        ("Apgar scores were [7, 9] at birth.", None),
        ("It affected 12 [40] of them.", None),
        ("Platelets were 90 × 10⁹/L at a BMI of 31 kg/m².", None),
        ("We gave [18F]FDG (March, 2019).", None),
    ],
)
def test_citation_marks_go_and_numbers_stay(sentence, expected):
    assert quoted(sentence) == [expected or sentence]
