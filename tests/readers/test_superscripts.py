import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.text.readers.superscripts import MARK, lowered, raised, tidy
from summarizers.text.readers.symbols import in_font


def typed(text):
    """Braces are raised and angle brackets lowered."""
    text = re.sub(r"\{(.*?)\}", lambda match: raised(match[1]), text)
    return tidy(re.sub(r"<(.*?)>", lambda match: lowered(match[1]), text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("10{3}–10{6} copies", "10^3–10^6 copies"),
        ("5-10{7} cells", "5-10^7 cells"),
        ("3.10{8} a dose", "3.10^8 a dose"),
        ("10{4-6} a gram", "10^4-6 a gram"),
        ("diluted 2{10} times", "diluted 2^10 times"),
        ("weight/height{2}", "weight/height^2"),
        ("80/(1.7){2}", "80/(1.7)^2"),
        ("10{6}/20 mL", "10^6/20 mL"),
        ("mg/m{2}/24 h", "mg/m^2/24 h"),
        ("give 2{1}/<2> spoons", "give 2 1/2 spoons"),
        ("give {3}⁄<4> of it", "give 3/4 of it"),
        ("give 1{1}/2 spoons", "give 1 1/2 spoons"),
        ("born at 36{5/7} weeks", "born at 36 5/7 weeks"),
        ("born at 36{+5} weeks", "born at 36+5 weeks"),
        ("38{o}C", "38°C"),
        ("a Tc{99m} scan", "a Tc^99m scan"),
        ("a {99m}Tc scan", "a 99mTc scan"),
        ("with{177}Lu", "with 177Lu"),
        ("iodine{125} seeds", "iodine^125 seeds"),
        ("[{18}F]FDG", "[18F]FDG"),
        ("PaCO<2> and B<12>", "PaCO2 and B12"),
        ("FEV<1>80%", "FEV1 80%"),
        ("after COVID-19{4} and IL-10{5}", "after COVID-19 [4] and IL-10 [5]"),
        ("in stage I{12} disease", "in stage I [12] disease"),
        ("a score of 15{3,4}", "a score of 15 [3,4]"),
    ],
)
def test_raised_and_lowered_text(text, expected):
    assert typed(text) == expected


def test_a_link_on_a_number_is_a_citation():
    assert tidy("9 of 40" + raised("3", is_link=True)) == "9 of 40 [3]"


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from([raised, lowered]), st.integers(1, 999), st.sampled_from(["", "/", "-", " "])))
)
def test_numbers_never_fuse_or_vanish(parts):
    text = tidy("".join(f"7{mark(str(number))}{gap}" for mark, number, gap in parts))
    assert re.findall(r"\d+", text) == [digits for _, number, _ in parts for digits in ("7", str(number))]
    assert not MARK.search(text)


@pytest.mark.parametrize(
    ("text", "font", "expected"),
    [
        ("m\xb3\xa3\xb1", "SymbolMT", "μ≥≤±"),
        ("m", "Segoe UI Symbol", "m"),
        ("\uf06d", "", "μ"),
        ("o\uf0fe\xe1", "Wingdings-Regular", "☐☒↑"),
        ("\xa3R", "'wingdings 2'", "☐☒"),
        ("A", "Wingdings", "\ufffd"),
    ],
)
def test_symbol_fonts(text, font, expected):
    assert in_font(text, font) == expected
