"""Finished comparisons -> a study. Nothing is summarized or scored after this."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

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
    rubric.check_scores()
    titles: dict[str, str] = {}
    drafts: dict[int, _Draft] = {}
    cases, skipped, gaps, added = [], [], [], False
    repeats = Repeats()
    for number, comparison in enumerate(documents, 1):
        if isinstance(comparison, Skipped):
            skipped.append(f"{comparison.id}: {comparison.reason}")
            continue
        if repeat := repeats.add(number, comparison.id, text_key(comparison.document.text)):
            skipped.append(f"{comparison.id}: It repeats the text of record {repeat.of}.")
        else:
            drafts[number] = _Draft(comparison)
        settings, added = comparison.settings, added or bool(comparison.others)
        wanted = {method: title for method, title in offered(comparison).items() if method not in without}
        drafts[repeat.of if repeat else number].add(comparison, wanted, wording)
    for draft in drafts.values():
        case = draft.case()
        gaps += [f"{case.name}: {method}: {reason}" for method, reason in (*draft.missing.items(), *draft.lacks)]
        titles |= draft.titles
        if case.candidates:
            cases.append(case)
            if draft.unread:
                gaps.append(parts_of_document(len(cases), case.name) + draft.unread)
        elif not draft.missing:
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


def case_of(comparison: Comparison, methods: Sequence[str]) -> Case:
    draft = _Draft(comparison)
    draft.add(comparison, {method: method for method in methods}, "repaired")
    return draft.case()


class _Draft:
    """One text's summaries. A repeat of the text may bring more, as when each chatbot has a file of its own."""

    def __init__(self, comparison: Comparison) -> None:
        document = comparison.document
        self._name, self._text, self.unread = comparison.id, str(document.text), brief(document.unread)
        self._clinical = document.genre in ("note", "dialogue")
        self._shown: dict[str, tuple[Entry, tuple[str, ...]]] = {}
        self.titles: dict[str, str] = {}  # of the summaries that it has
        self.missing: dict[str, str] = {}  # why each of the others is not there
        self.lacks: list[tuple[str, str]] = []  # by method, what is missing from a summary that it has

    def add(self, comparison: Comparison, wanted: Mapping[str, str], wording: Wording) -> None:
        new = {method: title for method, title in wanted.items() if method not in self._shown}
        entries = [_entry(result, wording) for result in comparison.results]
        added = {marked_if_taken(name) for name in comparison.others}
        for entry in (*entries, Entry(REFERENCE, comparison.reference or "")):
            if entry.method in new and (sentences := normalize(entry.text.split("\n"), self._clinical)):
                self._shown[entry.method] = entry, _without_chatter(sentences) if entry.method in added else sentences
        self.titles |= {method: title for method, title in new.items() if method in self._shown}
        errors = {result.method: result.error for result in comparison.results}
        reasons = self.missing | {method: errors.get(method) or "There is no summary." for method in new}
        self.missing = {method: reason for method, reason in reasons.items() if method not in self._shown}
        rated = (result for result in comparison.results if result.method in new and result.method in self._shown)
        self.lacks += [(result.method, lack) for result in rated for lack in _lacks(result)]

    def case(self) -> Case:
        alike, shown = defaultdict(list), {}
        for entry, sentences in self._shown.values():
            alike[" ".join(sentences)].append(entry)
            shown[" ".join(sentences)] = sentences
        if len(alike) > len(LETTERS):
            raise InputError(f"A document can have at most {len(LETTERS)} summaries to rate.")
        return Case(self._name, self._text, tuple(Candidate(shown[text], tuple(same)) for text, same in alike.items()))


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
