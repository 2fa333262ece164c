import io
import zipfile

import pytest


def tag(name, content="", **attributes):
    settings = "".join(f' w:{key}="{value}"' for key, value in attributes.items())
    return f"<w:{name}{settings}>{content}</w:{name}>"


def run(text, *look):
    return tag("r", tag("rPr", "".join(look)) + tag("t", text))


def paragraph(*parts, settings=""):
    return tag("p", tag("pPr", settings) + "".join(part if part.startswith("<") else run(part) for part in parts))


def docx(*body, **parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in {"document": tag("body", "".join(body)), **parts}.items():
            archive.writestr(f"word/{name}.xml", f'<w:part xmlns:w="word">{content}</w:part>')
    return data.getvalue()


def field(settings="", code="", result=""):
    marks = [tag("r", tag("fldChar", "", fldCharType=stage)) for stage in ("separate", "end")]
    start = tag("r", tag("fldChar", tag("ffData", settings) if settings else "", fldCharType="begin"))
    return start + tag("r", tag("instrText", code)) + marks[0] + run(result) + marks[1]


def control(settings, content):
    return tag("sdt", tag("sdtPr", settings) + tag("sdtContent", content))


def symbol(font, code):
    return tag("r", tag("sym", font=font, char=code))


def left_out(record):
    return [(part.kind, part.text) for part in record.left_out]


SIDES = tag("listEntry", val="left") + tag("listEntry", val="right")
HALF = tag("f", tag("num", run("1")) + tag("den", run("2")))
UNDERLINE = tag("u", val="single")


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([field(tag("checkBox", tag("default", val=0))), "Gout"], "☐ Gout"),
        ([field(tag("checkBox", tag("default", val=1))), "Gout"], "☒ Gout"),
        ([field(tag("checkBox", tag("default", val=0) + tag("checked"))), "Gout"], "☒ Gout"),
        ([field(tag("checkBox", tag("default", val=1) + tag("checked", val=0))), "Gout"], "☐ Gout"),
        (["The ", field(tag("ddList", SIDES)), " hip."], "The left hip."),
        (["The ", field(tag("ddList", tag("result", val=1) + SIDES)), " hip."], "The right hip."),
        (["The ", field(tag("ddList", tag("result", val=1) + SIDES), result="right"), " hip."], "The right hip."),
        (["Pulse ", field(tag("textInput"), result="88"), "."], "Pulse 88."),
        (["Pulse ", field(tag("textInput"), result="\u2002" * 5), "."], "Pulse ____."),
        ([control(tag("checkbox", tag("checked", val=1)), run("Y")), "Gout"], "☒ Gout"),
        (["The ", control(tag("dropDownList"), run("right")), " hip."], "The right hip."),
        ([symbol("Wingdings", "F06F"), "Gout", symbol("Wingdings 2", "F052"), "Fits"], "☐ Gout ☒ Fits"),
        ([run("\xfe", tag("rFonts", ascii="Wingdings")), "Gout"], "☒ Gout"),
        (["CRP ", symbol("Wingdings", "F0E2"), ", pH ", symbol("Symbol", "F0B3"), " 7"], "CRP ↓, pH ≥ 7"),
        (["5 ", field(code='SYMBOL 109 \\f "Symbol"'), "g"], "5 μg"),
        (["4 ", run("+", UNDERLINE), " 1, INR ", run("&lt;", UNDERLINE), "2"], "4 ± 1, INR ≤2"),
        ([run("INR ", UNDERLINE), run("&gt;", UNDERLINE), run(" 4", UNDERLINE)], "INR > 4"),
        (["Give 2", tag("oMath", HALF), " spoons."], "Give 2 1/2 spoons."),
        (["Give 2", field(code="EQ \\f(1,4)"), " spoons."], "Give 2 1/4 spoons."),
        ([tag("oMath", tag("sSup", tag("e", run("10")) + tag("sup", run("-3"))) + run("5"))], "10^-3 5"),
        ([tag("oMath", tag("f", tag("num", run("a+b")) + tag("den", tag("rad", tag("e", run("RR"))))))], "(a+b)/(√RR)"),
        (["10", run("9", tag("position", val=6)), "/L"], "10^9/L"),
    ],
)
def test_a_line_reads_as_it_is_seen(read_one, parts, expected):
    assert read_one("a.docx", docx(paragraph(*parts))).source == expected


def test_what_is_not_seen_is_listed(read_one):
    prompt = control(tag("showingPlcHdr"), run("Pick one."))
    styles = tag("style", tag("rPr", tag("strike")), styleId="Ceased")
    record = read_one(
        "a.docx",
        docx(
            paragraph(
                "He is ", prompt, " driving. Give ", run("20", tag("strike")), "10 mg.", run("Ask", tag("vanish"))
            ),
            paragraph("Keep the drain.", settings=tag("pStyle", val="Ceased")),
            styles=styles,
        ),
    )
    assert record.source == "He is ____ driving. Give 10 mg."
    assert sorted(left_out(record)) == [
        ("hidden text", "Ask"),
        ("struck-out text", "20"),
        ("struck-out text", "Keep the drain."),
        ("unfilled field", "Pick one."),
    ]


def test_merged_cells_and_rows_in_controls(read_one):
    def row(*cells):
        return tag("tr", "".join(tag("tc", tag("tcPr", settings) + paragraph(text)) for text, settings in cells))

    rows = [
        row(("Action", ""), ("Drug", ""), ("Dose", "")),
        row(("Withhold", tag("vMerge", val="restart")), ("Digoxin", ""), ("125 mcg", "")),
        control("", row(("", tag("vMerge")), ("All water tablets", tag("gridSpan", val=2)))),
        row(("", ""), ("Senna", ""), ("15 mg", "")),
    ]
    assert read_one("a.docx", docx(tag("tbl", "".join(rows)))).source.splitlines() == [
        "- Action: Withhold; Drug: Digoxin; Dose: 125 mcg",
        "- Action: Withhold; Drug / Dose: All water tablets",
        "- Drug: Senna; Dose: 15 mg",
    ]


def test_automatic_labels(read_one):
    def level(depth, form, pattern, more=""):
        return tag(
            "lvl", tag("start", val=1) + tag("numFmt", val=form) + tag("lvlText", val=pattern) + more, ilvl=depth
        )

    def item(text, number, depth=0):
        return paragraph(text, settings=tag("numPr", tag("ilvl", val=depth) + tag("numId", val=number)))

    numbering = [
        tag("abstractNum", level(0, "upperLetter", "%1.") + level(1, "lowerRoman", "(%2)"), abstractNumId=1),
        tag("abstractNum", level(0, "bullet", "\uf06f", tag("rPr", tag("rFonts", ascii="Wingdings"))), abstractNumId=2),
        tag("abstractNum", level(0, "bullet", "o"), abstractNumId=3),
        *(tag("num", tag("abstractNumId", val=number), numId=number) for number in (1, 2, 3)),
        tag("num", tag("abstractNumId", val=1) + tag("lvlOverride", tag("startOverride", val=1), ilvl=0), numId=4),
    ]
    items = ("Antrum", 1), ("Gastritis", 1, 1), ("No ulcer", 1, 1), ("Colon", 1), ("Polyp", 1, 1), ("Skin", 4)
    body = [item(*entry) for entry in (*items, ("Gout", 2), ("Rest", 3))]
    assert read_one("a.docx", docx(*body, numbering="".join(numbering))).source.replace("\n\n", "\n").splitlines() == [
        *("A. Antrum", "(i) Gastritis", "(ii) No ulcer", "B. Colon", "(i) Polyp", "A. Skin", "- ☐ Gout", "- Rest")
    ]


def picture(points):
    return paragraph(tag("r", tag("drawing", f'<w:extent cx="{points * 12700}"/>{tag("blip")}')))


def test_a_pasted_scan_is_listed_and_a_logo_is_not(read_one, refusal):
    record = read_one("a.docx", docx(picture(40), paragraph("See below."), picture(400)))
    assert left_out(record) == [("picture", "Picture 1 was not read.")]
    assert "OCR" in refusal("a.docx", docx(picture(400)))


def test_an_allergy_in_the_header_is_read_once(read_one):
    banner = paragraph("Allergic to latex")
    record = read_one(
        "a.docx", docx(paragraph("He slept."), header1=banner, header2=banner, footer1=paragraph("Bay 2"))
    )
    assert (record.source, left_out(record)) == ("Allergic to latex\n\nHe slept.", [("running head", "Bay 2")])
