"""One person's blind rating of one comparison. Nothing is stored."""

from summarizers.engine.comparison import Comparison
from summarizers.export.table import Table
from summarizers.export.wording import NONE
from summarizers.study.blinding import deal
from summarizers.study.create import case_of, offered
from summarizers.study.form import Form, question_field
from summarizers.study.model import REFERENCE
from summarizers.study.queue import Message, Page, Sitting
from summarizers.study.rubric import default_rubric


class BlindRound:
    def __init__(self, comparison: Comparison) -> None:
        self.revealed, self.titles = False, offered(comparison)
        # The reference is on the page already, so it could not be rated blind.
        self.case = case_of(comparison, [method for method in self.titles if method != REFERENCE])
        ((self.turn,),) = deal([self.case], 1)
        self.form = Form.of(self.case, self.turn, default_rubric())
        self.sitting = Sitting(Page("", 0, 1, 0, 0, self.form), self._keep)

    def _keep(self, message: Message) -> Page:
        self.form, self.revealed = self.form.changed(message.changes), message.then > 0
        return Page("", 0, 1, 0, 0, self.form)

    def unblinded(self) -> Table:
        answers, questions, rows = self.form.answers, self.form.rubric.questions, []
        tagged = [tag for name, tag in self.form.tags.items() if name in answers]
        for place, (letter, number) in enumerate(zip(self.form.summaries, self.turn.order, strict=True), 1):
            row = [f"{letter} (your best)" if answers.get("best") == place else letter]
            row.append(", ".join(self.titles[method] for method in self.case.candidates[number].methods))
            for index, asked in enumerate(questions):
                value = int(answers.get(question_field(letter, index), 0))
                row.append(NONE if not value else str(value) if asked.kind == "scale" else asked.options[value - 1])
            rows.append([*row, ", ".join(f"{tag} (sentence {n + 1})" for at, n, tag in tagged if at == letter) or NONE])
        caption = f"Your blind ratings: {comment}" if (comment := answers.get("comment")) else "Your blind ratings"
        return Table(caption, ["Summary", "Method", *(asked.name for asked in questions), "Errors"], rows, "words")
