import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.facts.premise import model_input, select_premise
from summarizers.facts.rewriting import Rewritten
from summarizers.facts.source import SourceIndex
from summarizers.text.parse import parse


def read(source, claim):
    alignment = SourceIndex(parse(source)).align(claim)
    return model_input(alignment, select_premise(alignment))


@pytest.mark.parametrize(
    ("source", "claim", "seen"),
    [
        ("Doxy 100 mg BD x7d.", "She takes an antibiotic.", "doxycycline 100 mg twice daily for 7d"),
        ("Timolol OD.", "Timolol goes in the right eye.", "Timolol right eye"),
        ("Timolol OD.", "Timolol is used daily.", "Timolol once daily"),
        ("Timolol OD.", "She uses timolol.", "Timolol OD"),
        ("Known COPD.", "He has COPD.", "Known COPD"),
        ("Total time on ward (TTO) was long.", "It took long.", "(TTO)"),
        ("Scan shows a SVR.", "There is a small vascular ring.", "SVR (small vascular ring)"),
        ("Drained 300 ml, then 450 ml.", "In total 750 ml was drained.", "300 ml plus 450 ml is 750 ml"),
        ("Weight 70 kg, was 76 kg.", "His weight is down by 6 kg.", "between 70 kg and 76 kg is 6 kg"),
        ("Naproxen 250 mg q8h.", "He takes 750 mg of naproxen a day.", "250 mg every 8 hours is 750 mg"),
        ("Weight 154 lb.", "He weighs 70 kg.", "154 lb is 70 kg"),
        ("It worked in 30 of 120.", "It worked in 25%.", "30 of 120 is 25%"),
        ("It worked in 61.8%.", "It worked in 62%.", "61.8% is 62%"),
    ],
)
def test_the_model_is_spared_shorthand_and_sums(source, claim, seen):
    assert seen in read(source, claim)[0]


@pytest.mark.parametrize("claim", ["In total 850 ml was drained.", "Then 750 ml was drained."])
def test_no_sum_is_offered_for_a_wrong_total_or_where_none_is_claimed(claim):
    assert "plus" not in read("Drained 300 ml, then 450 ml.", claim)[0]


@settings(derandomize=True)
@given(st.lists(st.tuples(st.sampled_from(["a", "bb", "ccc"]), st.sampled_from([None, "X", "YY ZZ"])), min_size=1))
def test_every_word_of_a_rewritten_text_leads_back_to_its_origin(parts):
    starts = [sum(len(old) + 1 for old, _ in parts[:index]) for index in range(len(parts))]
    spans = [(start, start + len(old)) for start, (old, _) in zip(starts, parts, strict=True)]
    replacements = {span: new for span, (_, new) in zip(spans, parts, strict=True) if new}
    rewritten, position = Rewritten(" ".join(old for old, _ in parts), replacements), 0
    for span, (old, new) in zip(spans, parts, strict=True):
        for word in (new or old).split():
            assert rewritten.origin(position, position + len(word)) == span
            position += len(word) + 1
