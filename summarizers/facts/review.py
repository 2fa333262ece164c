"""The fact check and the concepts of one document, shared by repair and by the flags on each summary."""

from collections.abc import Sequence

from summarizers import progress
from summarizers.facts.checker import Checker
from summarizers.facts.verdict import Verdict
from summarizers.text.document import Document


class Reviewer:
    def __init__(self, document: Document) -> None:
        self.checker = Checker(document)
        self.finder = self.checker.source.reader.finder
        self.mentions = [mention for statement in self.checker.source.statements for mention in statement.mentions]
        self.seconds = 0.0  # spent on verdicts
        self._verdicts: dict[str, Verdict] = {}

    def verdicts(self, sentences: Sequence[str]) -> list[Verdict]:
        """Each sentence is judged once, so the verdict that repair acted on is the one shown."""
        started = progress.clock()
        new = [sentence for sentence in dict.fromkeys(sentences) if sentence not in self._verdicts]
        self._verdicts.update(zip(new, self.checker.check_claims(new), strict=True))
        self.seconds += progress.clock() - started
        return [self._verdicts[sentence] for sentence in sentences]
