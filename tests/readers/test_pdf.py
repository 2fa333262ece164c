import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.text.readers import limits
from summarizers.text.readers.pdf.hyphens import Spelling

WORDS = "the walkers rested their ankles for a week and then went back to work without any pain or swelling "
FIRST, SECOND = f"First {WORDS * 4}at all.", f"Second {WORDS * 4}at last."


def put(x, y, text, size=10, bold=False, mode=0):
    return f"BT /{'B' if bold else 'R'} {size} Tf {mode} Tr {x} {800 - y} Td ({text}) Tj ET"


def column(x, y, lines, size=10):
    return [put(x, y + 1.2 * size * row, line, size) for row, line in enumerate(lines)]


def pdf(*pages, trailer=""):
    fonts = "/Font<</R<</Subtype/Type1/BaseFont/Helvetica>>/B<</Subtype/Type1/BaseFont/Helvetica-Bold>>>>"
    fonts = fonts.replace("/Subtype", "/Type/Font/Subtype")
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for content in map("\n".join, pages):
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<<{fonts}>>/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(content)}>>stream\n{content}\nendstream")
    body = "".join(f"{number} 0 obj\n{entry}\nendobj\n" for number, entry in enumerate(objects, 1))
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
    assert Spelling([*lines, "a beta-blocker"]).join(lines) == expected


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
