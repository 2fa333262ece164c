import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.text.readers import limits
from summarizers.text.readers.pdf.hyphens import Hyphenation

WORDS = "the walkers rested their ankles for a week and then went back to work without any pain or swelling "
FIRST, SECOND = f"First {WORDS * 4}at all.", f"Second {WORDS * 4}at last."


def put(x, y, text, size=10, bold=False, mode=0):
    return f"BT /{'B' if bold else 'R'} {size} Tf {mode} Tr {x} {800 - y} Td ({text}) Tj ET"


def column(x, y, lines, size=10):
    return [put(x, y + 1.2 * size * row, line, size) for row, line in enumerate(lines)]


def pdf(*pages, trailer="", annotations=()):
    names = {"R": "Helvetica", "B": "Helvetica-Bold", "S": "Symbol", "Z": "ZapfDingbats", "W": "Wingdings"}
    fonts = "".join(f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}>>" for key, name in names.items())
    notes = " ".join(f"{3 + 2 * len(pages) + index} 0 R" for index in range(len(annotations)))
    entries = f"/MediaBox[0 0 600 800]/Resources<</Font<<{fonts}>>>>/Annots[{notes}]"
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for content in map("\n".join, pages):
        objects.append(f"<</Type/Page/Parent 2 0 R{entries}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(content)}>>stream\n{content}\nendstream")
    body = "".join(f"{number} 0 obj\n{entry}\nendobj\n" for number, entry in enumerate([*objects, *annotations], 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()


PICTURE = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q"


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.randoms(use_true_random=False), st.integers(7, 13))
def test_two_columns_read_the_same_in_any_drawing_order(read_one, random, cut):
    lines = textwrap.wrap(f"{FIRST} {SECOND}", 48)
    page = column(50, 120, lines[:cut]) + column(310, 120, lines[cut:])
    random.shuffle(page)
    assert read_one("a.pdf", pdf(page)).source.split() == f"{FIRST} {SECOND}".split()


def test_an_article(read_one, as_parsed):
    abstract = f"We found that {WORDS * 5}in the end."
    lines = textwrap.wrap(f"{FIRST[:-1]} and {SECOND[7:]} {SECOND}", 48)
    pages = [
        [
            put(50, 100, "Rest for sprains of the ankle", 18, bold=True),
            put(50, 125, "Jo Roe, Al Poe"),
            put(50, 160, "a r t i c l e  i n f o", 9),
            *column(50, 180, ["Keywords:", "Ankle", "Sprain", "Resting", "Walking"], 7),
            put(200, 160, "a b s t r a c t", 9),
            *column(200, 180, textwrap.wrap(abstract, 90), 8),
            put(50, 300, "1. Introduction", bold=True),
            *column(50, 320, lines[:8]),
            *column(310, 300, lines[8:17]),
            put(310, 420, "a note to the author", mode=3),
        ],
        [
            put(50, 100, "Figure 1. An ankle.", 8),
            *column(50, 130, lines[17:]),
            put(50, 400, "References", bold=True),
            put(50, 415, "1. Roe J. Ankles.", 8),
        ],
    ]
    for number, page in enumerate(pages, 1):
        page += [put(50, 40, "Journal of Ankles", 8), put(300, 770, number)]
    record = read_one("a.pdf", pdf(*pages))
    assert (record.title, record.reference) == ("Rest for sprains of the ankle", abstract)
    sentences, left_out = as_parsed(record)
    assert " ".join(sentences) == " ".join(lines)
    assert left_out["caption"] == "Figure 1. An ankle."
    assert left_out["references"] == "1. Roe J. Ankles."
    assert left_out["running head"] == "Journal of Ankles\n1\n2"
    assert left_out["sideways or hidden text"] == "a note to the author"


def test_a_note_keeps_its_lines_exponents_and_wrapped_table(read_one):
    page = [
        *column(50, 120, ["No known allergies", "Type 2 diabetes"]),
        "BT /R 10 Tf 50 640 Td (Count 4 x 10) Tj /R 7 Tf 4 Ts (9) Tj /R 10 Tf 0 Ts (/L.) Tj ET",
        *(put(x, 200, text, bold=True) for x, text in ((50, "Drug"), (200, "Advice"))),
        put(50, 220, "Warfarin"),
        *column(200, 220, ["Do not restart until", "seen in clinic"]),
        *(put(x, 252, text) for x, text in ((50, "Aspirin"), (200, "Continue"))),
    ]
    assert read_one("a.pdf", pdf(page)).source == (
        "No known allergies\n\nType 2 diabetes\n\nCount 4 x 10^9/L.\n\n"
        "- Drug: Warfarin; Advice: Do not restart until seen in clinic\n- Drug: Aspirin; Advice: Continue"
    )


def test_line_numbers_leave_a_manuscript(read_one):
    lines = textwrap.wrap(FIRST, 45)
    page = column(80, 120, lines) + column(40, 120, range(1, len(lines) + 1))
    assert read_one("a.pdf", pdf(page)).source == FIRST


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["hyper-", "tension"], "hypertension"),
        (["beta-", "blocker"], "beta-blocker"),
        (["COVID-", "19"], "COVID-19"),
        (["5-", "10 mg"], "5-10 mg"),
        (["pre-", "and post"], "pre- and post"),
        (["insulin-", "dependent"], "insulin-dependent"),
        (["mg/", "day"], "mg/day"),
    ],
)
def test_line_ends_are_mended(lines, expected):
    assert Hyphenation([*lines, "a beta-blocker"]).join(lines) == expected


def test_a_scan_is_refused_and_a_scanned_page_reported(read_one, refusal):
    assert "scan" in refusal("a.pdf", pdf([PICTURE]))
    record = read_one("a.pdf", pdf([put(50, 200, "Cough.")], [PICTURE]))
    assert [part.text for part in record.left_out] == ["Page 2 is a picture and was not read."]


def test_the_text_under_a_scan_is_read(read_one):
    lines = [put(50, 200 + 12 * row, line, mode=3) for row, line in enumerate(textwrap.wrap(FIRST, 60))]
    assert read_one("a.pdf", pdf([PICTURE, *lines])).source == FIRST


def test_an_encrypted_file_is_refused(refusal):
    key = "ab" * 32
    encrypted = pdf([], trailer=f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>/ID[<01><01>]")
    assert "encrypted" in refusal("a.pdf", encrypted)


def test_too_many_pages(refusal, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGES", 2)
    assert "limit of 2 pages" in refusal("a.pdf", pdf([], [], []))


def test_threads_can_read_at_once(read_one):
    data = pdf(column(50, 120, textwrap.wrap(FIRST, 60)))
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: read_one("a.pdf", data).source, range(16))) == {FIRST}


def line(x, y, x2, y2=None):
    return f"0.5 w {x} {800 - y} m {x2} {800 - (y2 or y)} l S"


def square(x, y, side=9):
    return f"0.5 w {x} {800 - y} {side} {side} re S"


def annotation(kind, x, y, width, entries="", height=14):
    """Round the line of text at y."""
    return f"<</Type/Annot/Subtype/{kind}/Rect[{x} {796 - y} {x + width} {796 - y + height}]{entries}>>"


def widget(x, y, width, entries, height=14):
    return annotation("Widget", x, y, width, f"/T(at {x} {y}){entries}", height)


def left_out(record):
    return [(part.kind, part.text) for part in record.left_out]


def test_values_stand_beside_their_labels(read_one):
    page = [
        *(put(50, 120, "Name:"), put(300, 120, "Ward:"), put(50, 150, "Reaction"), put(50, 180, "Diet:")),
        put(50, 210, "He is __________ driving."),
        *(put(50, 240, "Side"), put(200, 240, "Site"), put(50, 300, "Tablets:")),
    ]
    fields = [
        *(widget(90, 120, 150, "/FT/Tx/V(Al Poe)"), widget(340, 120, 50, "/FT/Tx/V(7)")),
        *(widget(200, 150, 150, "/FT/Tx/V(hives)"), widget(200, 180, 150, "/FT/Tx")),
        widget(76, 210, 55, "/FT/Ch/Ff 131072/Opt[[(1)(still)][(2)(no longer)]]/V(2)"),
        *(widget(50, 256, 100, "/FT/Tx/V(Left)"), widget(200, 256, 100, "/FT/Tx/V(Knee)")),
        widget(100, 330, 300, "/FT/Tx/Ff 4096/V(Senna\\rIron)", height=44),
        widget(100, 400, 100, "/FT/Tx/F 2/V(draft)"),
    ]
    record = read_one("a.pdf", pdf(page, annotations=fields))
    assert record.source.split("\n\n") == [
        *("- Name: Al Poe; Ward: 7", "Reaction: hives", "Diet: ____", "He is no longer driving."),
        *("- Side: Left; Site: Knee", "Tablets: Senna; Iron"),
    ]
    assert left_out(record) == [("hidden text", "draft")]


def test_a_flattened_form_reads_as_a_filled_one(read_one):
    page = [put(50, 120, "She has __________ pain at rest."), put(100, 119, "no")]
    assert read_one("a.pdf", pdf(page)).source == "She has no pain at rest."


def glyph(font, x, y, code):
    return put(x, y, code).replace("/R", f"/{font}")


@pytest.mark.parametrize(
    ("drawn", "annotations"),
    [
        ([], [widget(50, 120, 12, "/FT/Btn/AS/Off"), widget(50, 140, 12, "/FT/Btn/AS/Yes/V/Yes")]),
        ([], [widget(50, 120, 12, "/FT/Btn/Ff 32768/AS/Off/V/b"), widget(50, 140, 12, "/FT/Btn/Ff 32768/AS/b/V/b")]),
        ([square(52, 121), square(52, 141), line(52, 141, 61, 132), line(52, 132, 61, 141)], []),
        ([square(52, 121), square(52, 141), put(53, 140, "X")], []),
        ([square(52, 121), square(52, 141)], [annotation("FreeText", 51, 140, 11, "/Contents(x)")]),
        ([glyph("Z", 53, 120, "o"), glyph("Z", 53, 140, "o"), glyph("Z", 54, 139, "4")], []),
        ([glyph("W", 53, 120, "o"), glyph("W", 53, 140, "x")], []),
    ],
)
def test_boxes_however_they_are_made(read_one, drawn, annotations):
    page = [put(66, 120, "Gout"), put(66, 140, "Asthma"), *drawn]
    assert read_one("a.pdf", pdf(page, annotations=annotations)).source == "☐ Gout\n\n☒ Asthma"


def test_text_typed_on_a_page_is_read_and_a_comment_is_listed(read_one):
    notes = [
        annotation("FreeText", 50, 160, 200, "/Contents(Omit the iron.)"),
        annotation("Text", 9, 9, 9, "/Contents(Why?)"),
    ]
    record = read_one("a.pdf", pdf([put(50, 120, "Give senna.")], annotations=notes))
    assert (record.source, left_out(record)) == ("Give senna.\n\nOmit the iron.", [("comment", "Why?")])


@pytest.mark.parametrize(
    ("drawn", "annotations"),
    [
        ([line(73, 117, 84.5)], []),
        (["73 682.7 11.5 0.6 re f"], []),
        (["q 2 0 0 2 0 0 cm 0.3 w 36.5 341.5 m 42.2 341.5 l 9 9 m 200 9 l S Q"], []),
        ([], [annotation("StrikeOut", 73, 120, 11.5, "/QuadPoints[73 690 84.5 690 73 677 84.5 677]")]),
    ],
)
def test_a_line_through_text_strikes_it_out(read_one, drawn, annotations):
    page = [put(50, 120, "Give 2010 mg daily"), put(50, 132, "with some food."), *drawn]
    record = read_one("a.pdf", pdf(page, annotations=annotations))
    assert (record.source, left_out(record)) == ("Give 10 mg daily with some food.", [("struck-out text", "20")])


@pytest.mark.parametrize(
    "drawn",
    [
        [line(50, 121.5, 125)],
        [line(40, 110, 130), line(40, 124, 130)],
        [line(40, 117, 550)],
        [line(48, y, 130) for y in range(110, 124)],
        ["1 1 0 rg 50 677 75 12 re f"],
    ],
)
def test_underlines_rules_and_shading_strike_nothing(read_one, drawn):
    record = read_one("a.pdf", pdf([*drawn, "0 g", put(50, 120, "Give 10 mg daily.")]))
    assert (record.source, record.left_out) == ("Give 10 mg daily.", ())


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (["BT /R 10 Tf 50 680 Td (Give 25 ) Tj /S 10 Tf (m) Tj /R 10 Tf (g.) Tj ET"], "Give 25 µg."),
        ([put(50, 120, "INR >4.5"), line(70, 121.5, 76)], "INR ≥4.5"),
        (["BT /R 10 Tf 50 680 Td (Count 10) Tj 4 Ts (9) Tj 0 Ts (/L.) Tj ET"], "Count 10^9/L."),
        (
            ["BT /R 10 Tf 50 680 Td (Give 1) Tj /R 7 Tf 4 Ts (1) Tj /R 10 Tf 0 Ts (/) Tj /R 7 Tf -1 Ts (2) Tj ET"],
            "Give 1 1/2",
        ),
        (
            [
                put(50, 120, "Give 1"),
                put(80, 115.5, 1, 7),
                put(80, 124, 2, 7),
                line(80, 117, 84),
                put(87, 120, "spoons."),
            ],
            "Give 1 1/2 spoons.",
        ),
    ],
)
def test_signs_powers_and_fractions(read_one, page, expected):
    assert read_one("a.pdf", pdf(page)).source.replace("μ", "µ") == expected


def test_a_ruled_table_shows_which_cells_are_merged(read_one):
    rules = [*(line(x, 100, x, 180) for x in (45, 145, 245)), *(line(45, y, 245) for y in (100, 120, 160, 180))]
    cells = (50, 114, "Action"), (150, 114, "Drug"), (50, 144, "Omit"), (150, 134, "Iron"), (150, 154, "Senna")
    page = [*rules, line(145, 140, 245), *(put(*cell) for cell in (*cells, (50, 174, "Give"), (150, 174, "Zinc")))]
    assert read_one("a.pdf", pdf(page)).source.splitlines() == [
        *("- Action: Omit; Drug: Iron", "- Action: Omit; Drug: Senna", "- Action: Give; Drug: Zinc")
    ]


def test_a_clinical_banner_is_read_once(read_one):
    pages = [
        [
            put(50, 30, "Allergic to latex"),
            put(480, 30, f"Page {number} of 2"),
            put(50, 200, text),
            put(50, 770, "Bay 2"),
        ]
        for number, text in enumerate(("He slept.", "He ate."), 1)
    ]
    record = read_one("a.pdf", pdf(*pages))
    assert record.source == "Allergic to latex\n\nHe slept.\n\nHe ate."
    assert left_out(record) == [("running head", "Page 1 of 2\nBay 2\nPage 2 of 2")]


def test_a_scan_among_typed_lines_is_listed(read_one):
    typed = column(50, 120, ["He slept.", "He ate.", "The report is below."])
    scan, logo = PICTURE.replace("600 0 0 800", "500 0 0 300"), PICTURE.replace("600 0 0 800", "60 0 0 60")
    assert left_out(read_one("a.pdf", pdf([*typed, scan], [logo]))) == [
        ("picture", "A picture on page 1 was not read.")
    ]


def test_short_entries_are_not_a_wrapped_paragraph(read_one):
    lines = ["Stopped medications", "Spironolactone 25 mg every morning", "Current medications", "Iron 200 mg daily"]
    assert read_one("a.pdf", pdf(column(50, 120, lines))).source == "\n\n".join(lines)
