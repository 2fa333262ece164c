"""A study's results as the tables that the page, the report and the terminal show."""

from collections import defaultdict
from collections.abc import Iterator

from summarizers.export.table import Table
from summarizers.export.wording import NONE, counted, percent
from summarizers.metrics.significance import MIN_ROWS, STATISTICS, shown_p
from summarizers.study.form import LETTERS, form_in
from summarizers.study.model import Plan
from summarizers.study.results import MEASURES, Mean, Results
from summarizers.study.rubric import BEST, TAG, default_rubric

TOO_FEW = "too few"
FEW_RATERS = 3


def overview(results: Results) -> list[str]:
    """What was rated, then each reason for caution."""
    study, ratings = results.study, results.ratings
    if not ratings:
        return ["Nobody has rated anything yet."]
    raters, cases = {rating.rater for rating in ratings}, {rating.case for rating in ratings}
    lines = [
        f"{len(raters)} of {counted(len(study.raters), 'rater')} "
        f"answered on {len(cases)} of {counted(len(study.cases), 'document')}."
    ]
    if len(cases) < MIN_ROWS:
        lines.append(f"There is too little data to rank the methods: intervals and tests need {MIN_ROWS} documents.")
    if len(raters) < FEW_RATERS:
        lines.append(f"These are the opinions of {counted(len(raters), 'rater')}; others may disagree.")
    for question in study.plan.rubric.questions:
        if question.own_numbers not in (None, scores := tuple(study.plan.scores(question))):
            lines.append(f"{question.name} is scored as when the study was made: its options count 1 to {scores[-1]}.")
    if unfinished := sum(not form_in(study, turn).complete for rater in study.raters for turn in rater.queue):
        lines.append(f"Still to finish: {counted(unfinished, 'form')}. Every answer given so far is counted.")
    return lines


def sections(results: Results) -> dict[str, list[Table]]:
    plan = results.study.plan
    found: dict[str, list[Table]] = {
        "Methods": [_means(results), *_counts(results, "harm", "choice")],
        "Harms and errors": [_harms(results), *_counts(results, TAG)],
        "Comments": [_comments(results)],
        "Differences": list(_differences(results)),
        "Agreement": [_agreement(results)],
        "Automatic scores": [_tracking(results), _detection(results)],
        "Design": [Table("How the study was made", ["Setting", "Value"], list(design(plan)), "words")],
    }
    return {title: [table for table in tables if table.rows] for title, tables in found.items()}


def design(plan: Plan) -> Iterator[tuple[str, str]]:
    yield "Created", plan.created
    yield "Summaries", "after repair by the fact check" if plan.wording == "repaired" else "raw, without repair"
    yield "Blinding", "letters in Latin squares over raters and documents; one format; identical summaries rated once"
    is_default = plan.rubric == default_rubric()
    yield "Rubric", "the default, which has not been validated" if is_default else "the organiser's"
    for question in plan.rubric.questions:
        options = "; ".join(
            f"{option} = {score}" for option, score in zip(question.options, plan.scores(question), strict=True)
        )
        yield question.name, f"{question.prompt} ({options})".strip()
    yield from (("Left out", reason) for reason in plan.left_out)
    yield from (plan.signature | {"statistics": STATISTICS}).items()  # results are worked out anew each time


def _estimate(mean: float, low: float | None, high: float | None, style: str) -> str:
    return f"{mean:{style}}" + ("" if low is None else f" ({low:{style}} to {high:{style}})")


def _means(results: Results) -> Table:
    means: dict[str, dict[str, Mean]] = defaultdict(dict)
    for mean in results.means():
        means[mean.method][mean.question] = mean
    questions = [q for q in (*results.scales, BEST) if any(q in row for row in means.values())]
    rows = [
        [
            results.study.plan.methods[method],
            str(max(mean.documents for mean in row.values())),
            *(_estimate(*row[q][3:], ".0%" if q == BEST else ".2f") if q in row else NONE for q in questions),
        ]
        for method, row in means.items()
    ]
    caption = "Mean rating over documents (95% interval). Win rate: how often it was chosen as best of the set."
    return Table(caption, ["Method", "Documents", *("Win rate" if q == BEST else q for q in questions)], rows)


def _counts(results: Results, *kinds: str) -> Iterator[Table]:
    plan = results.study.plan
    asked = [(q.name, q.kind, q.options) for q in plan.rubric.questions] + [(TAG, TAG, plan.rubric.tags)]
    counts = {count[:3]: count.ratings for count in results.counts()}
    for name, kind, options in asked:
        if kind in kinds and options:
            rows = [[title, *(str(counts[name, m, option]) for option in options)] for m, title in plan.methods.items()]
            yield Table(f"{name}: how often each answer was given", ["Method", *options], rows)


def _harms(results: Results) -> Table:
    cases, titles = results.study.cases, results.study.plan.methods
    rows = [
        [cases[r.case].name, ", ".join(titles[m] for m in r.methods), r.rater, " ".join(r.candidate.sentences)]
        for r in results.serious_harms()
        if r.candidate
    ]
    return Table("Every rating of serious harm", ["Document", "Method", "Rater", "Summary"], rows, "words")


def _comments(results: Results) -> Table:
    """A comment speaks of letters, which stand for other methods in each rater's form."""
    study, rows = results.study, []
    orders = {(rater.name, turn.case): turn.order for rater in study.raters for turn in rater.queue}
    for comment in results.comments():
        case = study.cases[comment.case]
        letters = (
            f"{letter}: {' and '.join(study.plan.methods[method] for method in case.candidates[number].methods)}"
            for letter, number in zip(LETTERS, orders[comment.rater, comment.case], strict=False)
        )
        rows.append([case.name, comment.rater, ", ".join(letters), comment.answer])
    return Table("Every comment", ["Document", "Rater", "Their letters", "Comment"], rows, "words")


def _differences(results: Results) -> Iterator[Table]:
    titles, rows = results.study.plan.methods, defaultdict(list)
    for pair in results.differences():
        gap = _estimate(pair.difference, pair.low, pair.high, "+z.0%" if pair.question == BEST else "+z.2f")
        tally = f"{pair.wins} / {pair.ties} / {pair.losses}"
        p_value = TOO_FEW if pair.p_holm is None else shown_p(pair.p_holm)
        rows[pair.question].append([f"{titles[pair.first]} − {titles[pair.second]}", gap, tally, p_value])
    header = ["Methods", "Difference (95% interval)", "Documents won / tied / lost", "p (Holm)"]
    return (Table(f"{question}: paired by rater and document", header, found) for question, found in rows.items())


def _statistic(value: float | None, count: int) -> str:
    return f"{value:z.2f}" if value is not None else TOO_FEW if count < MIN_ROWS else "no variation"


def _agreement(results: Results) -> Table:
    rows = [
        [row.question, str(row.rated_twice), _statistic(row.alpha, row.rated_twice), percent(row.raw)]
        for row in results.agreement()
    ]
    caption = (
        "Krippendorff's alpha is 1 for full agreement and 0 for chance; it is ordinal, except for the best of the set, "
        f"and needs {MIN_ROWS} items. Raw agreement is the share of pairs of raters who gave the same answer."
    )
    return Table(caption, ["Question", "Items rated twice or more", "Alpha", "Raw agreement"], rows)


def _tracking(results: Results) -> Table:
    found = {(row.measure, row.question): row for row in results.tracking()}
    rows = [
        [measure, str(most), *(_statistic(row.spearman, row.summaries) for row in cells)]
        for measure in MEASURES
        if (cells := [found[measure, question] for question in results.scales])
        and (most := max(row.summaries for row in cells))
    ]
    caption = "Spearman's correlation between a summary's score and its mean rating: 1 follows the raters, 0 does not"
    caption += ". For the reading grade, -1 means that the easier summaries were rated higher."
    return Table(caption, ["Score", "Summaries", *results.scales], rows)


def _detection(results: Results) -> Table:
    rows = [[row.raters_found, str(row.summaries), str(row.flagged)] for row in results.detection()]
    return Table("Did the fact check flag what raters found?", ["Raters found", "Summaries", "Flagged"], rows)
