import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.text.readers import LeftOut


def vtt(*cues, named=False):
    timed = (f"00:{n:02}.000 --> 00:{n:02}.900 align:start\n{cue}\n\n" for n, cue in enumerate(cues))
    return "WEBVTT\n\n" + "".join(f"ab12/{n}-0\n{cue}" if named else cue for n, cue in enumerate(timed))


def srt(*cues):
    return "\n".join(f"{n}\n00:00:{n:02},000 --> 00:00:{n:02},900\n{cue}\n" for n, cue in enumerate(cues, 1))


TALK = "Dr Roe: You should not take it with food.\nSam Poe: Even milk?"
CUES = ("Dr Roe: You should not", "Dr Roe: take it\nwith food.", "Sam Poe: Even milk?")


@pytest.mark.parametrize("name", ["visit.vtt", "visit.srt", "visit.txt", "-"])
@pytest.mark.parametrize(
    "content",
    [
        vtt(*CUES),
        srt(*CUES).replace("\n", "\r\n").encode("utf-16"),
        vtt("<v Dr Roe>You should not</v>", "<v Dr Roe>take it\nwith food.</v>", "<v Sam Poe>Even milk?", named=True),
        srt("Dr Roe: You should <i>not</i>", "{\\an8}take it", "with food.", "- Sam Poe: Even milk?"),
        'WEBVTT\n\n1 "Dr Roe" (71)\n00:01.000 --> 00:02.000\nYou should not take it with food.\n\n'
        '2 "Sam Poe" (72)\n00:02.000 --> 00:03.000\nEven milk?\n',
        srt(*CUES).replace("\n", "\r\r\n"),
        srt("[Dr Roe]: You should not take it with food.", "[Sam Poe]: Even milk?"),
    ],
)
def test_speech_is_joined_over_cues(read_one, name, content):
    assert read_one(name, content).source == TALK


@pytest.mark.parametrize(
    ("cues", "text"),
    [
        (("The dose is", "50", "mg &amp; p <0.05."), "The dose is 50 mg & p <0.05."),
        (("Any pain?", ">> No.", ">> No."), "Any pain?\nNo.\nNo."),
        (("No.", "No.", "It is like", "this: rest."), "No. No. It is like this: rest."),
        (("sam's iPad: Hello.", "Roe, Al (GP): Hello."), "sam's iPad: Hello.\nRoe, Al (GP): Hello."),
        (("Al: I would not", "Bo: Mm-hmm.", "Al: drive yet."), "Al: I would not drive yet.\nBo: Mm-hmm."),
        (("Al: any pain", "Bo: no", "Al: any fever"), "Al: any pain\nBo: no\nAl: any fever"),
        (
            (" \nyou<00:00:00.500><c> must</c>", "you must\n ", "you must\nnot stop", "not stop\n ", "not stop\nit"),
            "you must not stop it",
        ),
    ],
)
def test_cues_as_programs_write_them(read_one, cues, text):
    assert read_one("a.vtt", vtt(*cues)).source == text


def test_comments_and_styles_are_not_speech(read_one):
    content = vtt(*CUES).replace("\n\n", "\n\nSTYLE\n::cue { color: red }\n\n", 1) + "NOTE checked\nby Al\n"
    record = read_one("a.vtt", content)
    assert (record.source, record.left_out) == (TALK, (LeftOut("comment", "NOTE checked\nby Al"),))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["no", "12", "pain.", "NOTE this", "5 < 6"]), min_size=1, max_size=9), st.booleans())
def test_every_word_comes_back_in_order(read_one, cues, as_vtt):
    assert read_one("a.txt", (vtt if as_vtt else srt)(*cues)).source == " ".join(cues)
