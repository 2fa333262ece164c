import csv
import io

import pytest

from summarizers.text.readers import LeftOut


@pytest.fixture
def cell(read_one):
    def read(text):
        table = io.StringIO()
        csv.writer(table).writerows([("id", "abstract"), ("1", text)])
        return read_one("a.csv", table.getvalue())

    return read


@pytest.mark.parametrize(
    ("marked", "shown"),
    [
        ("<p>Fell at home.</p><p>Lactate &lt;2 &amp; stable.</p>", "Fell at home.\n\nLactate <2 & stable."),
        ("<jats:p>Some 10<jats:sup>6</jats:sup> <jats:italic>E. coli</jats:italic></jats:p>", "Some 10^6 E. coli"),
        ("PaCO<inf>2</inf> rose (p <0.05), culture <pending>.", "PaCO2 rose (p <0.05), culture <pending>."),
        ("<b>Stop</b> ramipril\nStart amlodipine", "Stop ramipril\nStart amlodipine"),
        ("<table><tr><td>K</td><td>6.1</td></tr></table><p>Repeat it.</p>", "- K: 6.1\n\nRepeat it."),
        ("No rash<BR>\nFever\nCough", "No rash\nFever\nCough"),
        ("<!--[if mso]><xml><w:View>Normal</w:View></xml><![endif]--><p>No\nrash<o:p></o:p></p>", "No rash"),
        ("&lt;p&gt;Age &amp;gt; 65&lt;/p&gt;", "Age > 65"),
        ("5&nbsp;&#181;g to liver&regional nodes", "5\xa0µg to liver&regional nodes"),
        ("<S> rest helped . </S> <S> ice did not . </S>", "rest helped .\nice did not ."),
    ],
)
def test_markup_is_read_as_it_shows(cell, marked, shown):
    assert cell(marked).source == shown


@pytest.mark.parametrize(
    "text",
    [
        "With p <0.05 and >2 events, a<b and c>d.",
        "Seen at <time> by <title> <name>; biopsy <pending>.",
        "H&P; I&D; N&V;  then\n\n\nhome.",
        "Past surgery: (a) 2001 Hernia. (c) 2019 Cholecystectomy.",
        "The MoCA© score was 22. Copyright law was discussed.",
        "© 2020 Wiley Ltd Background Few patients were able to walk.",
        "We used Stats (Roe Inc.©) for Windows.",
        "No abstract thinking was seen.",
    ],
)
def test_what_only_looks_like_markup_or_a_notice_is_text(cell, text):
    assert (cell(text).source, cell(text).left_out) == (text, ())


def test_struck_markup_is_listed(cell):
    record = cell("Give <del>20</del> 10 mg.")
    assert (record.source, record.left_out) == ("Give 10 mg.", (LeftOut("struck-out text", "20"),))


@pytest.mark.parametrize("layout", ["Rest helped. {}", "{} Rest helped.", "Rest helped.\n{}"])
@pytest.mark.parametrize(
    "notice",
    [
        "© 2021 Elsevier B.V. All rights reserved.",
        "Copyright © 2019, Roe et al.",
        "© 2018 S. Karger AG, Basel.",
        "(C) 2017 The Authors. Published by Ankle Press. This is an open access article under the CC BY license.",
        "(PsycInfo Database Record (c) 2022 APA, all rights reserved)",
    ],
)
def test_a_copyright_notice_is_listed(cell, read_one, layout, notice):
    text = layout.format(notice)
    for record in (cell(text), read_one("a.ris", f"TY  - JOUR\nAB  - {text}\nER  - \n")):
        assert (record.source, record.left_out) == ("Rest helped.", (LeftOut("copyright notice", notice),))


@pytest.mark.parametrize("text", ["[No abstract available]", "Abstract not available.", "NULL", "<p>N/A</p>"])
def test_a_placeholder_is_no_document(cell, read_one, text):
    assert "placeholder" in cell(text).reason
    assert "no abstract" in read_one("a.ris", f"TY  - JOUR\nAB  - {text}\nER  - \n").reason


RTF = r"{\rtf1\ansi{\fonttbl{\f0 Calibri;}{\f1\fnil\fcharset2 Symbol;}}\f0 %s\par}"


def test_rtf_gives_its_text(cell):
    assert cell(RTF % r"Fever of 39\'b0C.\par {\b No} rash.").source == "Fever of 39°C.\nNo rash."


@pytest.mark.parametrize("body", [r"10{\super 9}/L", r"{\strike 1}5 mg", r"50 {\f1 m}g"])
def test_rtf_that_would_change_its_meaning_is_skipped(cell, body):
    assert "RTF" in cell(RTF % body).reason
