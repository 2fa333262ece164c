"""A reply is shown as written, without what is not the summary."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizers import add_chat, compare, to_json
from summarizers.methods.chat.reply import Reply, summary_and_remarks, without_reasoning

NOTE = "She takes levothyroxine 50 μg daily. Her tiredness eased within six weeks. The clinic has moved to Elm Road."
WRONG = "She takes levothyroxine 75 μg daily. Quokkas enjoy marzipan. The clinic has moved to Elm Road."


@pytest.mark.parametrize(
    ("text", "answer", "reasoning"),
    [
        ("<think>\nHm.\n</think>\n\nWell.", "Well.", "Hm."),
        ("Hm.</think>Well.", "Well.", "Hm."),
        ("[THINK]Hm.[/THINK]Well.", "Well.", "Hm."),
        ("<think>\n\n</think>Well.", "Well.", ""),
        ("<thinking>Hm, and", "", "Hm, and"),
        ("<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Well.", "Well.", "Hm."),
        ("Slow <thinking> was noted.", "Slow <thinking> was noted.", ""),
    ],
)
def test_reasoning_is_told_from_the_answer(text, answer, reasoning):
    assert without_reasoning(Reply(text)) == Reply(answer, reasoning)


@pytest.mark.parametrize(
    ("text", "remarks"),
    [
        ("Sure! Here's a 60-word summary of the note:\n\nShe is well.", 1),
        ("Here is the summary: She is well.", 1),
        ("Certainly!\n\nShe is well.", 1),
        ("Below is a plain-language version.\nShe is well.\n\n---\n\nLet me know if you'd like it shorter!", 2),
        ("She is well.\n\n(Word count: 3)\nI hope this helps.", 2),
        ("Based on the text, here is a summary:\nShe is well. *(3 words)*", 2),
        ("She is well.\n\n**Would you like me to adjust the length?**", 1),
        ("Okay, here’s a handover for Mrs. K (approx.):\nShe is well. (Word count: 3)", 2),
        ("She is well. Let me know if you need anything else!\n\nDo you want me to turn this into a table?", 2),
        ("She is well.\n\n**Disclaimer:** I am an AI.\nIf you'd like, I can also make a shorter version.", 2),
        ("**Summary:**\nShe is well.", 0),
        ("## Summary\n\nShe is well.", 0),
        ('Title: "She is well."', 0),
        ("```text\nShe is well.\n```", 0),
    ],
)
def test_remarks_to_the_user_are_set_aside(text, remarks):
    summary, found = summary_and_remarks(text)
    assert (summary, len(found)) == ("She is well.", remarks)


@pytest.mark.parametrize(
    "text",
    [
        "Here is what to do:\n- Rest",
        "Here are the medicines to stop:\n- Naproxen",
        "Here is a summary of the medicines to stop:\n- Naproxen",
        "Rest.\nLet me know if the pain gets worse.",
        "Rest.\nLet me know if the pain lasts longer than a week.",
        "Rest.\nWould you like me to book the scan?",
        "Rest.\nTell me if you want to stop treatment.",
        "Rest.\nLet me know if you need anything else for the asthma.",
        "Here is the summary. She has AKI. Plan:\n- Fluids",
        "OK to go home.",
        "Summary of findings: none.",
        "Here is the summary:",
    ],
)
def test_what_may_be_content_stays(text):
    assert summary_and_remarks(text) == (text, [])


PARTS = [
    "<think>",
    "</think>",
    "Sure!",
    "Here is a summary:",
    "\n",
    " ",
    "Rest.",
    "```",
    "Hope this helps.",
    '"',
    "---",
]


@given(st.lists(st.sampled_from(PARTS), max_size=8).map(" ".join))
def test_every_word_is_in_the_summary_the_remarks_or_the_reasoning(text):
    reply = without_reasoning(Reply(text))
    summary, remarks = summary_and_remarks(reply.text)
    kept = re.findall(r"\w+", " ".join([summary, reply.reasoning, *remarks]).replace("think", ""))
    assert sorted(kept) == sorted(re.findall(r"\w+", text.replace("think", "")))


def run(server, reply, words=16, **options):
    server.says(reply)
    add_chat("chat", url=server.url, model="m")
    return to_json(compare(NOTE, ["chat"], words=words, **options))["summaries"][0]


def test_a_wrong_sentence_is_flagged_and_not_changed(server):
    result = run(server, WRONG)
    assert (result["text"].split(), result["replaced"], result["note"]) == (WRONG.split(), [], "")
    assert {flag["sentence"] for flag in result["flags"]} == {0, 1}
    (sent,) = server.chats
    assert sent["temperature"] == 0 and "about 16 words" in server.prompts[0]


def test_it_is_repaired_when_asked(server):
    result = run(server, WRONG, repair_chat=True)
    assert [each["by"] for each in result["replaced"]] == ["She takes levothyroxine 50 μg daily."]
    assert result["raw"]["text"].split() == WRONG.split()


def test_the_column_says_when_the_length_was_ignored(server):
    assert run(server, WRONG, words=5)["note"] == "It was asked for 5 words and wrote 16; all are shown."


def test_bold_initials_do_not_split_their_words(server):
    assert (
        run(server, "**S**ituation: tired.\n\n**B**ackground: thyroid.")["text"]
        == "Situation: tired.\nBackground: thyroid."
    )


def test_markdown_loses_its_marks_and_an_entry_is_checked_under_its_heading(server):
    reply = "Here is the handover:\n# Handover\nShe is *much* better.\n\n**Stopped:**\n- Aspirin\n- Levothyroxine"
    result = run(server, reply)
    assert result["text"] == "Handover\nShe is much better.\nStopped:\n- Aspirin\n- Levothyroxine"
    assert 2 in {flag["sentence"] for flag in result["flags"]}
    assert "“Here is the handover:”" in result["note"]
    assert result["chat"]["replies"][0]["text"] == reply
