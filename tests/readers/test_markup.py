"""HTML, Markdown and XML."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.text.readers.html import page_blocks

ADVICE = "Rest the ankle on a stool for two days, and then walk on it a little more each morning."


def left_out(record):
    return [(part.kind, part.text) for part in record.left_out]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<input type=checkbox>Gout<input type=radio checked style='display:none'>Fits", "☐ Gout ☒ Fits"),
        ("<span role=checkbox aria-checked=true>Gout</span> <img alt=unchecked> Fits", "☒ Gout ☐ Fits"),
        ("The <select><option>left<option selected>right</select> hip.", "The right hip."),
        ("The <select><option value=''>Pick<option>left</select> hip.", "The ____ hip."),
        ("Pulse <input value=88>.<input type=hidden value=9> Skin <input placeholder=dry>", "Pulse 88. Skin ____"),
        ("Plan: <textarea>Rest\nIce</textarea>", "Plan: Rest\nIce"),
        ("5 <font face=Symbol><b>m</b></font>g <font face=Wingdings>&#224;</font> 10", "5 μg → 10"),
        ("<style>.a{font:9pt Symbol}.b{font-family:Arial}</style>5 <i class=a>m<i class=b>g</i></i>", "5 μg"),
        ("<style>span.up{vertical-align:super}</style>10<span class=up>9</span>/L", "10^9/L"),
        ("10<span style='position:relative;vertical-align:3pt'>9</span>/L", "10^9/L"),
        ("2<sup>1</sup>&frasl;<sub>2</sub> spoons if INR <u>&lt;</u> 2", "2 1/2 spoons if INR ≤ 2"),
        ("<math><mn>1</mn><mfrac><mn>1</mn><mn>4</mn></mfrac></math> spoons", "1 1/4 spoons"),
        ("<ol type=A start=2><li>Colon<li value=5>Skin</ol>", "B. Colon\n\nE. Skin"),
        ("<style>.x{display:none}.x.on{display:block}</style><p class='x on'>Rest.", "Rest."),
        ("<style>@media print{p{display:none}}body{display:none}</style><p>Rest.", "Rest."),
        ("<p>Rest.<footer>The stitches come out on Monday.</footer>", "Rest.\n\nThe stitches come out on Monday."),
        (f"<p>{ADVICE}<div id=drug-related class=related>Rash</div>", f"{ADVICE}\n\nRash"),
        ("<p>Rest.</p></body></html><p>Ice.", "Rest.\n\nIce."),
        ("<table>Today<tr><td rowspan=2>Omit<td>Iron<tr><td>Senna</table>", "Today\n\n- Omit: Iron\n- Omit: Senna"),
    ],
)
def test_a_page_reads_as_it_is_seen(read_one, html, expected):
    assert read_one("a.html", html).source == expected


@pytest.mark.parametrize(
    ("html", "kind"),
    [
        ("<p>Rest <span style='text-decoration: line-through'>never</span> today.", "struck-out text"),
        (
            "<style>/* old */ .a, li .b {text-decoration-line:line-through}</style>Rest <b class=a>never</b> today.",
            "struck-out text",
        ),
        ("<s><p>never</p></s><p>Rest today.", "struck-out text"),
        ("<h2>Rest <del>never</del> today.</h2>", "struck-out text"),
        ("<p>Rest <span hidden>never</span> today.", "hidden text"),
        ("<style>#note p{visibility:hidden}</style><p>Rest today.<div id=note><p>never</div>", "hidden text"),
    ],
)
def test_what_is_not_seen_is_listed(read_one, html, kind):
    record = read_one("a.html", html)
    assert (record.source, left_out(record)) == ("Rest today.", [(kind, "never")])


def test_a_struck_row_goes_and_its_merged_cell_is_not_left_alone(read_one):
    rows = "<tr><td rowspan=2>Give<td>Senna<tr style='text-decoration:line-through'><td>Iron"
    record = read_one("a.html", f"<table>{rows}</table>")
    assert (record.source, left_out(record)) == ("- Give: Senna", [("struck-out text", "Iron")])


def test_a_teaser_is_not_the_page(read_one):
    assert read_one("a.html", f"<div><p>{ADVICE}</p></div><article>Ten soups</article>").source.startswith(ADVICE)


def test_warnings_round_the_main_part_are_read_and_furniture_is_listed(read_one):
    record = read_one(
        "a.html",
        f"<nav><a href=a>Allergy clinic</a></nav><main><p>{ADVICE}<aside>Ice may burn bare skin.</aside></main>"
        "<aside><a href=b>Ten soups</a></aside><div class=alert><h3>Get help</h3>A cold, blue foot.</div>"
        "<footer><p>Do not drive in a cast.<p>© The Trust</footer>",
    )
    assert record.source.split("\n\n") == [
        *(ADVICE, "Ice may burn bare skin.", "Get help", "A cold, blue foot.", "Do not drive in a cast.")
    ]
    assert left_out(record) == [("page furniture", "Allergy clinic\nTen soups\n© The Trust")]


@pytest.mark.parametrize("opening", ["<font size=2>", "<div>", "<b><span>"])
def test_tags_that_are_never_closed(read_one, opening):
    source = read_one("a.html", f"{opening}Count 10<sup>9</sup>/L.<br>" * 3000).source
    assert source.split() == ["Count", "10^9/L."] * 3000


def test_a_huge_inline_picture_is_listed(read_one):
    record = read_one("a.html", f"<p>Before.<img alt=ECG src='data:image/png;base64,{'A' * 11_000_000}'><p>After.")
    assert (record.source, left_out(record)) == ("Before.\n\nAfter.", [("picture", "Picture 1 (ECG) was not read.")])


@pytest.mark.parametrize(
    ("declared", "encoding"), [("", "cp1252"), ("", "utf-16"), ("latin1", "utf-8-sig"), ("utf-16", "utf-8")]
)
def test_encodings(read_one, declared, encoding):
    html = f"<meta charset='{declared}'><p>Give 25 µg for Ménière’s."
    assert read_one("a.html", html.encode(encoding)).source == "Give 25 µg for Ménière’s."


TAGS = (
    *("p", "div", "s", "del", "sup", "sub", "u", "li", "ol", "table", "tr", "td", "th", "caption"),
    *("aside", "footer", "nav", "main", "article", "h1", "pre", "b", "font"),
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(st.tuples(st.sampled_from(["<{}>", "<{}>", "</{}>", "<{} hidden>"]), st.sampled_from(TAGS)), max_size=14)
)
def test_no_word_of_any_tag_soup_is_lost(tags):
    html = "".join(
        f"{form.format(name)} word{letter} " for (form, name), letter in zip(tags, "abcdefghijklmn", strict=False)
    )
    found = re.findall(r"word\w", " ".join(block.text for block in page_blocks(html)))
    assert set(found) == set(re.findall(r"word\w", html))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- [ ] Gout\n- [x] Fits", "- ☐ Gout\n- ☒ Fits"),
        ("# Gout\n# Anaemia\n\nHome today.", "# Gout\n\n# Anaemia\n\nHome today."),
        (
            "# Ward round\n\n# Gout - start colchicine\n\nSore toe.",
            "Ward round\n\n# Gout - start colchicine\n\nSore toe.",
        ),
        ("#Gout\n#HTN", "#Gout\n#HTN"),
        ("# History\n\nSore toe.\n\n# Plan\n\nRest.", "History\n\nSore toe.\n\nPlan\n\nRest."),
        ("Call if INR is\n>4.5\n\n> 1. Rest", "Call if INR is\n>4.5\n\n1. Rest"),
        ("3. Rest\n4. Ice, as in 3", "3. Rest\n\n4. Ice, as in 3"),
    ],
)
def test_markdown(read_one, text, expected):
    assert read_one("a.md", text).source == expected


def jats(body):
    return f'<article xmlns:m="http://www.w3.org/1998/Math/MathML"><body>{body}</body></article>'


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<m:math><m:msup><m:mn>10</m:mn><m:mrow><m:mo>−</m:mo><m:mn>4</m:mn></m:mrow></m:msup></m:math>", "10^-4"),
        ("<m:math><m:msub><m:mi>t</m:mi><m:mfrac><m:mn>1</m:mn><m:mn>2</m:mn></m:mfrac></m:msub></m:math>", "t1/2"),
        (
            "<m:math><m:mmultiscripts><m:mi>F</m:mi><m:mprescripts/><m:none/><m:mn>18</m:mn></m:mmultiscripts></m:math>",
            "18F",
        ),
        ("<alternatives><tex-math>$x$</tex-math><m:math><m:mi>x</m:mi></m:math><graphic/></alternatives>", "x"),
        (
            r"<inline-formula><tex-math>\usepackage{a}\begin{document}$n=4$\end{document}</tex-math></inline-formula>",
            "n=4",
        ),
        ("aged <underline>&gt;</underline>65", "aged ≥65"),
        ('<list list-type="alpha-lower"><list-item><p>Rest</p></list-item></list>', "a. Rest"),
    ],
)
def test_jats(read_one, body, expected):
    record = read_one("a.xml", jats(f"<p>{body}</p>"))
    assert (record.source, record.left_out) == (expected, ())


def test_struck_text_in_xml_is_listed(read_one):
    text = "Give <strike>20</strike>10 mg."
    pubmed = f"<PubmedArticle><Abstract><AbstractText>{text}</AbstractText></Abstract></PubmedArticle>"
    for xml in (jats(f"<p>{text}</p>"), pubmed):
        record = read_one("a.xml", xml)
        assert (record.source, left_out(record)) == ("Give 10 mg.", [("struck-out text", "20")])
