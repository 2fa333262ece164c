"""The one-text screen's model of its inputs, under any order of actions."""

from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.methods.summary import TASKS
from summarizers.text.readers import Record
from summarizers.ui.single.inputs import BOXES, Desk, Inputs

KNEE, CHEST = "The left knee is swollen.", "He has had a cough for a week."
FILE = Record("a.txt", "Splints eased the pain in most wrists.", "Splints help.")
ACTIONS = st.one_of(
    st.tuples(st.just("type"), st.sampled_from(BOXES), st.sampled_from([KNEE, CHEST, "Short.", ""])),
    st.tuples(st.just("sample"), st.sampled_from([None, "abstract", "patient-message"])),
    st.tuples(st.just("task"), st.sampled_from(TASKS)),
    st.sampled_from([("file",), ("remove",), ("keep",), ("back",)]),
)


def all_work(desk):
    return set().union(*(inputs.work for inputs in (desk.inputs, *desk.earlier)))


@settings(derandomize=True, deadline=None)
@given(st.lists(ACTIONS, max_size=12))
def test_only_typing_over_it_removes_typed_work(actions):
    desk = Desk(Inputs().opening_sample("abstract", "summary"))
    for action in actions:
        inputs, task, before = desk.inputs, desk.task, all_work(desk)
        match action:
            case "type", box, value:
                desk.inputs = inputs.typing(box, value, task)
                assert desk.inputs.boxes(task)[box] == value
                before.discard(inputs.boxes(task)[box])
            case "sample", name:
                desk.change_to(inputs.opening_sample(name, task))
            case "task", task:
                desk.inputs, desk.task = inputs.suiting(task), task
            case ("file",):
                desk.change_to(inputs.opening(FILE, task))
            case ("back",):
                desk.bring_back()
            case (answer,):
                desk.change_to(inputs.keeping_strays(task) if answer == "keep" else inputs.without_strays(task))
                assert desk.inputs.strays(task) == []
        assert before <= all_work(desk)


def typed(*entries):
    inputs = Inputs()
    for box, value in entries:
        inputs = inputs.typing(box, value, "summary")
    return inputs


def test_a_reference_is_stray_only_beside_another_text():
    assert typed(("reference", "Short."), ("text", KNEE)).strays("summary") == []
    assert typed(("reference", "Short."), ("text", KNEE), ("text", CHEST)).strays("summary") == ["reference"]
    assert typed(("text", KNEE), ("reference", "Short."), ("text", ""), ("text", CHEST)).strays("title") == [
        "reference"
    ]
    corrected = CHEST.replace("week", "month")
    assert typed(("text", CHEST), ("reference", "Short."), ("text", corrected)).strays("summary") == []


def test_a_files_reference_goes_with_its_text_and_returns_from_under_a_stray_one():
    opened = typed(("text", KNEE), ("reference", "Short.")).opening(FILE, "summary").without_strays("summary")
    assert opened.boxes("summary")["reference"] == FILE.reference
    assert opened.typing("text", CHEST, "summary").boxes("summary")["reference"] == ""


def test_another_patients_note_on_the_same_template_is_another_text():
    template = " ".join(f"printed{n}" for n in range(300))
    first, second = (f"{template} {' '.join(f'{name}{n}' for n in range(20))}" for name in ("ann", "bo"))
    assert typed(("text", first), ("reference", "Short."), ("text", second)).strays("summary") == ["reference"]
    opened = Inputs().opening(Record("a.txt", first, "Short."), "summary")
    assert opened.typing("text", second, "summary").boxes("summary")["reference"] == ""
    for edited in (template, f"{first} {second}", first.replace("ann1", "an1")):
        assert opened.typing("text", edited, "summary").boxes("summary")["reference"] == "Short."
    for n in range(40):
        opened = opened.typing(
            "text", opened.boxes("summary")["text"].replace(f"printed{n} ", f"mended{n} "), "summary"
        )
    assert opened.boxes("summary")["reference"] == "Short."
