"""Finished comparisons -> a study. Nothing is summarized or scored after this."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from summarizers.corpus.repeats import Repeats, text_key
from summarizers.engine.comparison import Comparison
from summarizers.engine.result import Result
from summarizers.engine.signature import flattened, signature
from summarizers.errors import InputError
from summarizers.export.left_out import brief
from summarizers.facts.chatter import is_chatter
from summarizers.facts.reading import Reader
from summarizers.knowledge import ConceptFinder
from summarizers.methods.registry import marked_if_taken
from summarizers.study.blinding import deal
from summarizers.study.form import LETTERS
from summarizers.study.model import (
    OWN_NUMBERS,
    REFERENCE,
    Candidate,
    Case,
    Entry,
    Plan,
    Rater,
    Study,
    Wording,
    now,
    parts_of_document,
)
from summarizers.study.normalize import normalize
from summarizers.study.rubric import Rubric, check_set_up
from summarizers.text.readers import Skipped


def offered(comparison: Comparison) -> dict[str, str]:
    """Titles by name: the methods, the summaries made elsewhere and the reference."""
    titles = {method.name: method.title for method in comparison.methods}
    titles |= {marked_if_taken(name): marked_if_taken(name) for name in comparison.others}
    return titles | ({REFERENCE: "Reference"} if comparison.reference else {})


def create_study(
    name: str,
    documents: Iterable[Comparison | Skipped],
    raters: Sequence[str],
    rubric: Rubric,
    *,
    without: Sequence[str] = (),
    wording: Wording = "repaired",
) -> Study:
    """`without` names what `offered` lists and raters are not to see."""
    check_set_up(name, raters)
    titles: dict[str, str] = {}
    cases, skipped, gaps, added = [], [], [], False
    repeats = Repeats()
    for number, comparison in enumerate(documents, 1):
        if isinstance(comparison, Skipped):
            skipped.append(f"{comparison.id}: {comparison.reason}")
            continue
        if repeat := repeats.add(number, comparison.id, text_key(comparison.document.text)):
            skipped.append(f"{comparison.id}: It repeats the text of record {repeat.of}.")
            continue
        settings, added = comparison.settings, added or bool(comparison.others)
        wanted = {method: title for method, title in offered(comparison).items() if method not in without}
        case = case_of(comparison, list(wanted), wording)
        present = {method for candidate in case.candidates for method in candidate.methods}
        errors = {result.method: result.error for result in comparison.results}
        gaps += [f"{case.name}: {m}: {errors.get(m) or 'There is no summary.'}" for m in wanted if m not in present]
        rated = (result for result in comparison.results if result.method in present)
        gaps += [f"{case.name}: {result.method}: {lack}" for result in rated for lack in _lacks(result)]
        titles |= {method: title for method, title in wanted.items() if method in present}
        if case.candidates:
            cases.append(case)
            if unread := brief(comparison.document.unread):
                gaps.append(parts_of_document(len(cases), case.name) + unread)
        elif not wanted:
            gaps.append(f"{case.name}: It has none of the chosen summaries.")
    if not cases:
        raise InputError(" ".join(["There is no summary to rate.", *skipped[:1], *gaps[:1]]))
    signed = dict(flattened(signature(settings, added))) | OWN_NUMBERS
    plan = Plan(name, now(), rubric, titles, wording if settings.repair else "raw", signed, (*skipped, *gaps))
    return Study(plan, tuple(cases), tuple(map(Rater, raters, deal(cases, len(raters)))))


def _lacks(result: Result) -> Iterator[str]:
    """Raters must not be told, and would blame the model for what was its limit."""
    if result.chat and any(each.reply.cut_off and each.purpose != "repair" for each in result.chat.exchanges):
        yield "The end of its reply, which was cut off at its limit of tokens."
    if result.chat and (share := result.summary.share_read) < 1:
        yield f"Part of the text: it read {min(share, 0.99):.0%}."


def case_of(comparison: Comparison, methods: Sequence[str], wording: Wording = "repaired") -> Case:
    entries = [_entry(result, wording) for result in comparison.results]
    entries.append(Entry(REFERENCE, comparison.reference or ""))
    added = {marked_if_taken(name) for name in comparison.others}
    alike, shown = defaultdict(list), {}
    for entry in entries:
        sentences = normalize(entry.text.split("\n"), comparison.document.genre in ("note", "dialogue"))
        if entry.method in methods and sentences:
            sentences = _without_chatter(sentences) if entry.method in added else sentences
            alike[" ".join(sentences)].append(entry)
            shown[" ".join(sentences)] = sentences
    if len(alike) > len(LETTERS):
        raise InputError(f"A document can have at most {len(LETTERS)} summaries to rate.")
    candidates = tuple(Candidate(shown[text], tuple(same)) for text, same in alike.items())
    return Case(comparison.id, str(comparison.document.text), candidates)


def _without_chatter(sentences: tuple[str, ...]) -> tuple[str, ...]:
    """A greeting or an offer of more help would tell a rater which summary is the chatbot's."""
    reader = Reader(ConceptFinder(" ".join(sentences)))
    while len(sentences) > 1 and is_chatter(reader.read(sentences[0])):
        sentences = sentences[1:]
    while len(sentences) > 1 and is_chatter(reader.read(sentences[-1])):
        sentences = sentences[:-1]
    return sentences


def _entry(result: Result, wording: Wording) -> Entry:
    statements, scored = result.summary.statements, result.assessment
    if wording == "raw" and result.summary.raw is not None:
        statements, scored = result.summary.raw, result.raw_assessment
    scores = {**scored.rouge, "bertscore": scored.bertscore} if scored else {}
    return Entry(
        marked_if_taken(result.method) if result.family == "added" else result.method,
        "\n".join(statement.text for statement in statements),
        {name: score.f1 for name, score in scores.items() if score},
        len(scored.failed) / len(statements) if scored and scored.verdicts else None,
    )
