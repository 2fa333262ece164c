import textwrap
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizers.text.parse import parse
from summarizers.text.samples import samples


def sentences(text):
    return [text[sentence.start : sentence.end] for sentence in parse(text).sentences]


# A bar marks each boundary, and stands for one space.
@pytest.mark.parametrize(
    "marked",
    [
        "Give Inj. Ceftriaxone 2 g at once.|Send cultures first.",
        "Take one tab. at night with water.|Avoid grapefruit.",
        "She takes ramipril 5 mg p.o. b.i.d. with food.|Her cough is new.",
        "Digoxin stays at 62.5 mcg q.d.|Bisoprolol was halved.",
        "He was treated with i.v. Augmentin for two days.|The fever broke.",
        "The dose was 10 mg. daily until June.|It was then stopped.",
        "Okonjo et al. found no effect.|We agree with Lindqvist et al.|Their trial was larger.",
        "Some foods, e.g. Brazil nuts, are rich in selenium.|See Figs. 2 and 3.",
        "Mrs. J. R. Halloway was seen by Dr. Imre.|She has MS.|Her gait is steady.",
        "The QRS lasted 148 ms.|Pacing was advised.",
        "Cultures grew E. faecalis.|S. epidermidis was a contaminant.",
        "He carries hepatitis C.|Sofosbuvir was offered.",
        "The slides were stained.|p16 was absent.|γ-globulin was raised.|62 cases remained.",
        "It was reported in Am. J. Kidney Dis. last year.|We repeated it.",
        "The U.S. Food and Drug Administration approved it.|Sales rose.",
        "The risk fell (HR 0.71; S.E. 0.08; P = .003).|Bleeding did not rise.",
        "Falls are common.3,4|Few are reported.¹⁵|Most are preventable.[7]",
        "THE LIVER MEASURES 17 CM.|NO MASS IS SEEN.|DISCUSSED WITH DR. OYELARAN BY PHONE.",
        "afebrile.|abd. soft.|k 3.1.|replace and recheck.",
        "Ulcers often recur.;|We tested a cure (Lab Inc.; Leeds).",
        "SEEN AT 10 A.M. BY DR. KIM.|NO CHANGE.",
        "Rates rose.(4)|Then they fell.(5,6)",
        "Is it cancer?|We do not know yet!|A biopsy will tell.",
        'She said "it burns."|Examination was normal.',
    ],
)
def test_boundaries(marked):
    assert sentences(marked.replace("|", " ")) == marked.split("|")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("width", [40, 60, 72, 100])
@pytest.mark.parametrize("name", ["abstract", "news-item", "case-report"])
def test_hard_wrapping_changes_no_sentence(name, width, newline):
    text = samples()[name].text
    wrapped = "\n".join(
        textwrap.fill(line, width, break_on_hyphens=False) if line.endswith(".") else line for line in text.split("\n")
    )
    assert [s.text for s in parse(wrapped.replace("\n", newline)).sentences] == [s.text for s in parse(text).sentences]


@pytest.mark.parametrize("marker", ["- ", "• ", "* ", "1) ", "a. ", ""])
def test_each_entry_of_a_list_is_a_sentence(marker):
    entries = ["aspirin 75 mg daily", "atorvastatin 80 mg at night", "glyceryl trinitrate as needed"]
    assert sentences("\n".join(marker + entry for entry in entries)) == entries


def test_a_word_broken_at_the_line_end_is_mended_only_if_the_text_spells_it():
    text = "The new treat-\nment was a beta-\nblocker. That treatment worked."
    assert parse(text).sentences[0].text == "The new treatment was a beta-blocker."


def test_an_unpunctuated_transcript_splits_by_turn_and_then_by_length():
    ramble = "so the pain starts in the morning and it goes down the leg " * 10
    document = parse(f"[doctor] what brings you in [patient] {ramble}\n[doctor] any numbness")
    assert [s.quoted for s in document.sentences if s.context == "doctor"] == [
        "doctor: what brings you in",
        "doctor: any numbness",
    ]
    pieces = [s.text for s in document.sentences if s.context == "patient"]
    assert " ".join(pieces) == ramble.strip()
    assert all(10 <= len(piece.split()) <= 45 for piece in pieces)


PIECES = [
    "Stop",
    "warfarin",
    "5",
    "mg",
    ".",
    ". ",
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "- ",
    "1. ",
    "[3]",
    "(",
    ")",
    ":",
    "\t",
    "|",
]
PIECES += ["Methods", "References", "Table 1.", "[doctor]", "Allergies:", "of", "E.", "²", "#", "\u00a0", "\x1c", "?"]
PIECES += ["☐", "☒", "A. ", "Dear Dr Roe, ", "  ", "• ", "2. ", "Plan: ", "(not taking)", "+ "]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text(max_size=80))
def test_no_word_is_lost_and_no_parts_overlap(text):
    document = parse(text)
    parts = sorted(
        (part.start, part.end) for part in (*document.sentences, *document.asides) if not getattr(part, "inline", False)
    )
    assert all(start < end for start, end in parts)
    assert all(end <= start for (_, end), (start, _) in pairwise(parts))
    uncovered = [c for n, c in enumerate(text) if not any(start <= n < end for start, end in parts)]
    assert not any(c.isalpha() and c not in "abcdefghivx" for c in uncovered)  # list markers
    assert all(sentence.text.strip() for sentence in document.sentences)
