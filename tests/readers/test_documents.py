import io
import pickle
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.text.parse import parse
from summarizers.text.readers.superscripts import CLOSE, OPEN, raised, tidy

PROSE = "Sprains of the ankle are common and most of them heal without any treatment at all. " * 3 + "We asked why."


@pytest.mark.parametrize(
    ("abstract", "reference"),
    [
        ("Abstract\nRest helped most of\nthe walkers.\n\n", "Rest helped most of the walkers."),
        ("ABSTRACT: Rest helped most of the walkers.\n\n", "Rest helped most of the walkers."),
        (
            "Abstract\n\nBackground: Sprains hurt.\nResults: Rest helped.\n\n",
            "Background: Sprains hurt.\n\nResults: Rest helped.",
        ),
        (
            "Abstract\n\nBackground\nSprains hurt.\n\nConclusions\nRest helped.\n\n",
            "Background: Sprains hurt.\n\nConclusions: Rest helped.",
        ),
    ],
)
@pytest.mark.parametrize("opening", ["Background", "1. Introduction"])
def test_a_plain_article_gives_up_only_its_abstract(read_one, abstract, reference, opening):
    body = f"{opening}\n\n{PROSE}\n\nReferences\n1. Roe J.\n"
    record = read_one("a.txt", f"Rest for sprains\n\n{abstract}{body}")
    assert (record.source, record.reference, record.title) == (
        f"Rest for sprains\n\n{body}",
        reference,
        "Rest for sprains",
    )


@pytest.mark.parametrize(
    "text",
    [
        f"Abstract\n\nBackground: {PROSE}\n\nResults: {PROSE}\n",
        f"Abstract thinking is intact on testing today.\n\nPlan\n\n{PROSE}",
        f"Mental state\n\nAbstract Reasoning: intact on proverbs and similarities.\n\nPlan\n\n{PROSE}",
        f"Summary\n\nShe is well and walks unaided.\n\nPlan\n\n{PROSE}",
    ],
)
def test_other_plain_text_is_unchanged(read_one, text):
    record = read_one("a.txt", text)
    assert (record.source, record.reference) == (text, None)


@pytest.mark.parametrize(
    ("before", "up", "after", "expected"),
    [
        ("4 × 10", "9", "/L", "4 × 10^9/L"),
        ("p = 10", "−5", "", "p = 10^-5"),
        ("31 kg/m", "2", ".", "31 kg/m^2."),
        ("in adults.", "3,8", " Next", "in adults [3,8]. Next"),
        ("in 2010", "12", " and", "in 2010 [12] and"),
        ("the arm", "2", "", "the arm [2]"),
        ("with ", "131", "I therapy", "with 131I therapy"),
        ("Ca", "2+", " and", "Ca2+ and"),
        ("the 2", "nd", " day", "the 2nd day"),
        ("5.2", "a", "", "5.2^a"),
    ],
)
def test_raised_text(before, up, after, expected):
    assert tidy(before + raised(up) + after) == expected


@settings(derandomize=True, deadline=None)
@given(st.from_regex(r"[a-z]{0,4}[0-9]{1,4}", fullmatch=True), st.integers(0, 9999))
def test_a_raised_number_never_fuses(base, number):
    text = tidy(base + raised(str(number)))
    assert text in (f"{base}^{number}", f"{base} [{number}]")
    assert not {OPEN, CLOSE} & set(text)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def docx(*body):
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("word/document.xml", f"<w:document {namespace}><w:body>{''.join(body)}</w:body></w:document>")
        archive.writestr("word/header1.xml", f"<w:hdr {namespace}>{paragraph('Ward 3')}</w:hdr>")
    return data.getvalue()


NOTE = "Drugs\n\n- Drug: Aspirin; Dose: 75 mg\n\nCount 4 x 10^9/L.\n\n- Rest\n- Ice"
TABLE_ROWS = [("Drug", "Dose"), ("Aspirin", "75 mg")]
NOTES = {
    "a.md": "## Drugs\n\n| Drug | Dose |\n|--|--|\n| Aspirin | 75 mg |\n\n"
    "Count **4** x 10<sup>9</sup>/L.\n\n* Rest\n* Ice",
    "a.html": "<nav>Home</nav><script>x()</script><h2>Drugs</h2><table><tr><th>Drug<th>Dose<tr><td>Aspirin<td>75 mg"
    "</table>Count <del>9</del>4\nx 10<sup>9</sup>/L.<ul><li>Rest<li><p>Ice</ul>",
    "a.docx": docx(
        paragraph(run("Drugs", "<w:b/>")),
        "<w:tbl>",
        *(f"<w:tr><w:tc>{paragraph(a)}</w:tc><w:tc>{paragraph(b)}</w:tc></w:tr>" for a, b in TABLE_ROWS),
        "</w:tbl>",
        paragraph(run("Count 4 x 10") + run("9", '<w:vertAlign w:val="superscript"/>') + run("/L.")),
        *(paragraph(item, '<w:numPr><w:numId w:val="1"/></w:numPr>') for item in ("Rest", "Ice")),
    ),
}


@pytest.mark.parametrize("name", NOTES)
def test_a_clinical_note_keeps_its_table(read_one, name):
    assert read_one(name, NOTES[name]).source == NOTE


def test_tracked_changes_are_accepted(read_one):
    record = read_one(
        "a.docx",
        docx(
            paragraph(
                run("Give ") + f"<w:del>{run('500')}</w:del><w:ins>{run('50')}</w:ins>", "<w:rPr><w:del/></w:rPr>"
            ),
            paragraph(run(" ") + run("m", '<w:rFonts w:ascii="Symbol"/>') + run("g.") + run("Twice.", "<w:strike/>")),
        ),
    )
    assert record.source == "Give 50 μg."
    assert [part.text for part in record.left_out] == ["Twice.", "Ward 3"]


def test_an_article_lists_all_that_it_leaves_out(read_one, as_parsed):
    record = read_one(
        "a.md",
        f"# Rest for sprains\n\nJo Roe\n\n## Abstract\n\nRest helped most of the walkers.\n\nKeywords: ankle\n\n"
        f"## Introduction\n\n{PROSE}\n\nTable 1. Walkers\n\n| Arm | n |\n|--|--|\n| Rest | 9 |\n\n"
        "Table 1 shows all.\n\n## Funding\n\nNone.\n\n## References\n\n1. Roe J.",
    )
    assert (record.title, record.reference) == ("Rest for sprains", "Rest helped most of the walkers.")
    sentences, unread = as_parsed(record)
    assert " ".join(sentences) == f"{PROSE} Table 1 shows all."
    assert unread == {
        "front matter": "Jo Roe\nKeywords: ankle",
        "caption": "Table 1. Walkers",
        "table": "- Arm: Rest; n: 9",
        "credits": "None.",
        "references": "1. Roe J.",
    }


def test_a_page_is_read_from_its_main_part_in_its_declared_encoding(read_one):
    page = (
        '<meta charset="windows-1252"><div>Sign in</div><main><h1>Sjögren and rest</h1>'
        f'<div class="abstract"><h2>Abstract</h2><p>Rest helped.</p></div><p>{PROSE}</p></main>'
    )
    record = read_one("a.html", page.encode("cp1252"))
    assert (record.title, record.reference, record.source) == ("Sjögren and rest", "Rest helped.", PROSE)


def test_markdown_keeps_what_only_looks_like_markup(read_one):
    text = "Culture <pending>, CRP <5, take 2*500 mg then 1*250 mg."
    assert read_one("a.md", text).source == text


def test_a_title_is_not_left_in_the_text_to_be_titled(read_one):
    assert read_one("a.md", "# Ankle sprain\n\nShe fell.").for_task("title") == ("She fell.", "Ankle sprain")


def test_a_laboratory_report_is_not_an_article(read_one, as_parsed):
    report = "Jo Roe\n\n## Results\n\n| Test | Value |\n|--|--|\n| INR | 2.4 |\n\n## Methods\n\nClot timing.\n\n"
    record = read_one("a.md", f"{report}## References\n\nRoe J.")
    assert as_parsed(record) == (["Jo Roe", "Results: Test: INR; Value: 2.4", "Clot timing.", "Roe J."], {})


def test_a_letter_that_cites_a_paper_keeps_its_table_and_its_last_section(read_one, as_parsed):
    letter = (
        "Dear Dr Osei,\n\nWe followed the trial's regimen (doi:10.1000/x.1).\n\n## Table 1. Tablets\n\n"
        "| Drug | Dose |\n|--|--|\n| Edoxaban | 60 mg. With food |\n\n"
        "## Supplementary information\n\nLatex gives him hives."
    )
    sentences, unread = as_parsed(read_one("a.md", letter))
    assert sentences[-2].endswith("Drug: Edoxaban; Dose: 60 mg. With food")
    assert (sentences[-1], unread) == ("Latex gives him hives.", {})


def test_a_finding_in_bold_is_not_lost_as_a_heading(read_one, as_parsed):
    note = "**Diagnosis**\n\n**Acute pancreatitis**\n\n**Stop sitagliptin**\n\n**Plan**\n\nA scan on Monday."
    assert as_parsed(read_one("a.md", note))[0][:2] == ["Diagnosis: Acute pancreatitis", "Diagnosis: Stop sitagliptin"]


def test_a_corrected_text_keeps_its_labels_and_a_new_one_inherits_nothing(read_one):
    page = f"<nav>Home</nav><div class='abstract'>Rest helped.</div><p>{PROSE}</p><figcaption>An ankle.</figcaption>"
    text, _ = read_one("a.html", page).for_task("summary")
    corrected = parse(pickle.loads(pickle.dumps(text)).edited(text.replace("why", "them why")))
    assert [(part.kind, part.text) for part in corrected.unread] == [
        ("page furniture", "Home"),
        ("caption", "An ankle."),
    ]
    assert parse(text.edited("An ankle.\n\nHe slipped on wet leaves yesterday.")).unread == ()


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("<tr><td>Stop<td>Continue<tr><td>Iron<td>Zinc", "- Stop: Iron; Continue: Zinc"),
        ("<tr><td>Stopped<td>Iron<br>Zinc", "- Stopped: Iron, Zinc"),
        ("<tr><td>Allergies<td>Latex<td>Weight<td>50 kg", "- Allergies: Latex; Weight: 50 kg"),
    ],
)
def test_a_table_without_a_marked_header(read_one, rows, expected):
    assert read_one("a.html", f"<table>{rows}</table>").source == expected


def test_a_nested_list_keeps_its_levels(read_one, as_parsed):
    record = read_one("a.md", "- Stop:\n  - Iron\n  - Zinc\n- Walk daily")
    assert as_parsed(record)[0] == ["Stop: Iron", "Stop: Zinc", "Walk daily"]
