"""Invented documents and answers. No clinician made any of them."""

from random import Random

from summarizers.study.blinding import deal
from summarizers.study.form import form_in
from summarizers.study.model import Candidate, Case, Entry, Plan, Rater, Study
from summarizers.study.rubric import default_rubric

METHODS = {"lead": "Lead", "textrank": "TextRank", "reference": "Reference"}
SUMMARIES = {
    "lead": ("Patient {} was admitted with pneumonia.", "She was given amoxicillin."),
    "textrank": ("Patient {} was given amoxicillin.", "The fever settled."),
    "reference": ("Pneumonia in patient {} cleared with amoxicillin.",),
}


def invented_case(number, source="Patient {} was admitted with pneumonia. Amoxicillin settled the fever."):
    def candidate(place, method):
        sentences = tuple(sentence.format(number) for sentence in SUMMARIES[method])
        scores = () if method == "reference" else ({"rouge2": (number + place) % 7 / 10}, place / 2)
        return Candidate(sentences, (Entry(method, "\n".join(sentences), *scores),))

    return Case(f"note-{number}", source.replace("{}", str(number)), tuple(map(candidate, range(3), METHODS)))


def invented_study(cases=2, raters=2, name="Synthetic study", rubric=None):
    """`cases` and `raters` are each a count or the things themselves."""
    cases = tuple(map(invented_case, range(cases)) if isinstance(cases, int) else cases)
    raters = [f"Synthetic {number}" for number in range(raters)] if isinstance(raters, int) else raters
    methods = {m: METHODS.get(m, m) for case in cases for candidate in case.candidates for m in candidate.methods}
    plan = Plan(name, "2027-01-01T00:00:00+00:00", rubric or default_rubric(), methods, "raw", {"task": "summary"})
    return Study(plan, cases, tuple(map(Rater, raters, deal(cases, len(raters), Random(0)))))


def answered(study, answer, best=None):
    """Fills in every form: `answer(rater, case, method, question)` is a value, `best(rater, case)` a method or None."""
    for rater, person in enumerate(study.raters):
        for turn in person.queue:
            shown = [study.cases[turn.case].candidates[number].methods[0] for number in turn.order]
            for letter, method in zip(form_in(study, turn).summaries, shown, strict=True):
                for number, question in enumerate(study.plan.rubric.questions):
                    if value := answer(rater, turn.case, method, question.name):
                        turn.answers[f"{letter}.q{number}"] = value
            if best and len(shown) > 1:
                turn.answers["best"] = [None, *shown].index(best(rater, turn.case))
    return study
