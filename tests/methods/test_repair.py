"""Repair with the real check, and a writer that makes the mistakes that the test tells it to."""

from summarizers import compare
from summarizers.engine.assessment import Assessor
from summarizers.engine.result import Result
from summarizers.methods.analysis import Analysis
from summarizers.methods.assembly import assemble
from summarizers.methods.generation.compose import compose
from summarizers.methods.generation.writer import Candidate
from summarizers.methods.summary import Request, Statement, Summary
from summarizers.text.parse import parse

SOURCE = (
    "She was started on levothyroxine 50 μg daily in March. Her tiredness eased within six weeks. The clinic has moved."
)
WRONG = "She was started on levothyroxine 50 g daily in March."


class Scripted:
    passage_words, reads_a_word, writes_prose = 100, 2, False

    def __init__(self, *candidates):
        self.candidates = [Candidate(text, -0.1) for text in candidates]

    def write(self, request, passages):
        return [[Candidate(WRONG, -0.1)] for _ in passages]

    def rewrite(self, request, passages):
        return [self.candidates for _ in passages]


def result_of(writer, repair=True):
    request = Request(parse(SOURCE), 10, repair=repair)
    analysis = Analysis(request.document)
    summary = compose(request, analysis, writer)
    return Assessor(request, analysis).assess(Result("scripted", "Scripted", "abstractive", summary))


def test_the_best_passing_candidate_replaces_a_failed_sentence():
    right = "She was started on levothyroxine 50 μg daily in March."
    result = result_of(
        Scripted("She was started on levothyroxine 500 μg daily in March.", "She was started in March.", right)
    )
    assert (result.text, result.flags) == (right, [])
    assert not result.summary.statements[0].quoted
    assert [(change.raw, change.flags[0].kind) for change in result.replacements] == [(WRONG, "unit")]


def test_when_none_passes_the_source_sentence_is_used_and_marked():
    result = result_of(Scripted("She was not started on levothyroxine 50 μg daily."))
    (statement,) = result.summary.statements
    assert (statement.text, statement.quoted) == (SOURCE[: SOURCE.index(".") + 1], True)
    assert [statement.text for statement in result.raw_assessment.statements] == [WRONG]
    assert len(result.raw_assessment.failed) == 1


def test_with_repair_off_the_sentence_stays_and_is_flagged():
    result = result_of(Scripted(), repair=False)
    assert (result.text, result.replacements) == (WRONG, ())
    assert [(index, flag.kind) for index, flag in result.flags] == [(0, "unit")]


def test_two_failures_from_one_source_sentence_are_replaced_by_it_once():
    source = "The left knee was drained of cloudy fluid and the right hip was injected with steroid under ultrasound."
    halves = ["The right knee was drained of cloudy fluid.", "The left hip was injected with steroid under ultrasound."]
    writer = Scripted()
    writer.write = lambda request, passages: [[Candidate(half, -0.1) for half in halves] for _ in passages]
    document = parse(f"{source} She went home by taxi.")
    summary = compose(Request(document, 17), Analysis(document), writer)
    assert (summary.text, [statement.text for statement in summary.raw]) == (source, halves)


def test_a_doubtful_word_is_marked_in_a_line_of_several_sentences():
    comparison = compare("Stopped:\n- Digoxin 125 mcg\n- Lithium 400 mg\n- Iron 200 mg", ["lead"], words=8)
    written = [Statement("Stopped: Digoxin 125 mcg", (0,)), Statement("Stopped: Lithium 800 mg", (1,))]
    summary = Summary(assemble(comparison.request, written))
    result = comparison.assessor.assess(Result("mine", "Mine", "abstractive", summary))
    assert result.text == "Stopped: Digoxin 125 mcg; Lithium 800 mg"
    assert [(index, result.text[slice(*flag.span)]) for index, flag in result.flags] == [(0, "800 mg")]
