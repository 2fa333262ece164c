from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.errors import InputError
from summarizers.knowledge import find_shorthand


def senses(text):
    return {short.text: short.senses for short in find_shorthand(text)}


@pytest.mark.parametrize(
    ("text", "written", "sense"),
    [
        ("58F, unwell", "58F", "58-year-old woman"),
        ("a 9 y/o M", "9 y/o M", "9-year-old man"),
        ("cough 3/52", "3/52", "3 weeks"),
        ("fluclox x5 days", "x", "for"),
        ("drain out POD#2", "POD#2", "postoperative day 2"),
        ("morphine q4h", "q4h", "every 4 hours"),
        ("swollen L knee", "L", "left"),
        ("Htn, well controlled", "Htn", "hypertension"),
        ("gent cont\u2019d", "cont\u2019d", "continued"),
        ("walks w/stick", "w/", "with"),
        ("w/o pain", "w/o", "without"),
        ("one b.i.d. dose", "b.i.d.", "twice daily"),
        ("?sepsis", "?", "possible"),
        ("her Water Tablets", "Water Tablets", "diuretic"),
    ],
)
def test_shorthand_is_read(text, written, sense):
    assert senses(text)[written] == (sense,)


def test_an_ambiguous_form_has_all_its_senses():
    assert {"once daily", "right eye"} <= set(senses("one drop OD")["OD"])


@pytest.mark.parametrize(
    "text", ["She hit her cap on a map.", "Gave 2 L of saline", "on 2/2/2024", "a 3 x 4 cm cyst", "Is it?No", "I'd go"]
)
def test_plain_words_and_dates_are_left_alone(text):
    assert not find_shorthand(text)


def test_a_users_list_adds_to_the_shipped_one_and_overrules_it(tmp_path, monkeypatch):
    (own := tmp_path / "ward.txt").write_text("# ours\nfau = frailty unit\nPE = peak effort\n", "utf-8-sig")
    monkeypatch.setenv("SECOND_OPINION_SHORTHAND", str(own))
    assert senses("FAU, PE, CXR") == {"FAU": ("frailty unit",), "PE": ("peak effort",), "CXR": ("chest x-ray",)}


@pytest.mark.parametrize(("content", "message"), [("fau frailty unit", "line 1"), (None, "could not be read")])
def test_a_faulty_list_is_named(tmp_path, monkeypatch, content, message):
    if content:
        (tmp_path / "ward.txt").write_text(content)
    monkeypatch.setenv("SECOND_OPINION_SHORTHAND", str(tmp_path / "ward.txt"))
    with pytest.raises(InputError, match=message):
        find_shorthand("FAU")


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["w/", "2/52", "L", "x", "4", "q", "h", " ", "İ", "BD"]) | st.text(max_size=2)))
def test_finds_are_in_order_and_quote_the_text(pieces):
    found = find_shorthand(text := "".join(pieces))
    assert all(text[short.start : short.end] == short.text for short in found)
    assert all(one.end <= other.start for one, other in pairwise(found))


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_list_may_be_saved_by_windows(tmp_path, monkeypatch, encoding):
    (tmp_path / "ward.txt").write_bytes("mnd = Ménière disease\r\n".encode(encoding))
    monkeypatch.setenv("SECOND_OPINION_SHORTHAND", str(tmp_path / "ward.txt"))
    assert senses("mnd") == {"mnd": ("Ménière disease",)}
