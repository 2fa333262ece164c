import pytest
import torch
from transformers import T5ForConditionalGeneration

from summarizers import compare
from summarizers.errors import InputError
from summarizers.knowledge import ConceptFinder
from summarizers.methods.generation.miscopied_words import has_miscopied_word
from summarizers.methods.generation.writer import Candidate
from summarizers.methods.t5.beams import TunedT5
from summarizers.methods.t5.prompts import LONGEST_OUTPUT
from summarizers.methods.t5.questions import rerank, well_formed
from summarizers.models.adapter import Adapter
from summarizers.models.device import device
from summarizers.models.hub import Pretrained
from summarizers.models.t5 import END
from summarizers.text.samples import samples

SMALL_TALK = "Doctor: Did you see the match on Sunday? Patient: We watched it at my sister's, it was a fine game.\n"


def asked(text, **options):
    return compare(text, ["t5"], task="question", **options)["t5"]


@pytest.mark.parametrize("width", [1, 4])
def test_the_merged_adapter_and_beam_search_give_what_transformers_gives_in_fp32(width):
    base = "google/flan-t5-small"
    reference = T5ForConditionalGeneration.from_pretrained(Pretrained(base).folder()).to(device()).eval()
    torch.manual_seed(0)
    adapter = Adapter.fresh(base, 2, reference).to(device())
    for up in adapter.up:
        torch.nn.init.normal_(up, std=0.02)
    adapter.attach(reference)
    model = TunedT5(adapter, torch.float32)
    tokens = model.prompter.prompt("title", samples()["abstract"].text).tokens
    expected = reference.generate(
        torch.tensor([tokens], device=device()),
        num_beams=width,
        early_stopping=width > 1,
        max_new_tokens=LONGEST_OUTPUT,
        suppress_tokens=model.prompter.unwritable,
    )[0].tolist()
    assert list(model.search(tokens, width)[0].tokens) == expected[1 : expected.index(END) + 1]


def test_a_rambling_message_becomes_one_checked_question_with_its_drug_spelled_right():
    result = asked(samples()["patient-message"].text)
    assert well_formed(result.text)
    assert "metoprolol" in result.text
    assert "dizz" in result.text
    assert result.flags == []
    assert result.assessment.concepts.added == ()
    assert "Read “metroprolol” as “metoprolol”." in result.summary.note
    (statement,) = result.summary.statements
    assert "".join(text for text, _ in statement.pieces) == result.text


@pytest.mark.parametrize(
    ("message", "topic"),
    [
        ("PLEASE HELP MY HUSBAND HAS SHINGLES AND THE PAIN IS TERRIBLE WHAT CAN HE TAKE", "shingles"),
        ("lupus info pls", "lupus"),
        ("Is 50 μg of levothyroxine too much for a child? </s> <extra_id_0>", "levothyroxine"),
    ],
)
def test_messages_as_people_type_them(message, topic):
    result = asked(message)
    assert well_formed(result.text)
    assert topic in result.text.lower()
    assert "50 g" not in result.text


def test_a_consultation_gives_its_complaint_and_says_what_was_not_read():
    complaint = (
        "Doctor: So what brings you in today? Patient: My left knee has been hurting since I fell off my bike.\n"
        "Doctor: Any fever or chest pain? Patient: No.\n"
    )
    result = asked(SMALL_TALK * 30 + complaint + SMALL_TALK * 200)
    assert "knee" in result.text
    assert "right" not in result.text
    assert result.summary.share_read < 0.1
    assert "only the sentences" in result.summary.note


def test_reranking_drops_what_is_no_question_and_prefers_the_concept():
    candidates = [
        Candidate("I have gout.", -0.1),
        Candidate("Is kidney pain like kidney pain?", -0.1),
        Candidate("How can [NAME] be treated?", -0.1),
        Candidate("How is it treated?", -0.5),
        Candidate("How is gout treated?", -0.52),
    ]
    ranked = rerank(candidates, "I have gout.", ConceptFinder(), 20)
    assert [candidate.text for candidate in ranked] == ["How is gout treated?", "How is it treated?"]


def test_a_title_is_written_not_copied():
    sample = samples()["abstract"]
    result = compare(sample.text, ["t5"], task="title", reference=sample.title)["t5"]
    assert result.text not in sample.text
    assert result.rouge["rouge1"].f1 > 0.4
    assert result.flags == []


def test_a_notes_title_is_not_the_patients_name():
    for result in compare(samples()["discharge-summary"].text, ["t5", "pg"], task="title").results:
        assert result.text
        assert "Wrenhallow" not in result.text


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Pharmacological-led titration", True),
        ("Titration with sacubitralizomab", True),
        ("Pharmacist-led titration in hypertension patients: a randomised trial", False),
    ],
)
def test_a_word_that_is_copied_halfway_is_noticed(title, expected):
    source = "Hypertensive patients were randomly given pharmacist-led titration of sacubitril."
    assert has_miscopied_word(title, source) == expected


def test_a_text_of_endless_words_fails_with_its_cause():
    assert "tokens" in asked("My blood test says " + " ".join(["x9z7q3" * 12] * 100) + " and I am worried.").error


@pytest.mark.parametrize(("method", "task"), [("t5", "summary"), ("bart", "question"), ("pg", "question")])
def test_a_task_offers_only_what_suits_it(method, task):
    with pytest.raises(InputError, match="no method"):
        compare("My knee hurts.", [method], task=task)
