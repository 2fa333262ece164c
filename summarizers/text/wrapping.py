"""Whether a line break is the writer's, or only the margin's."""

import re
from itertools import pairwise

from summarizers.text import headings
from summarizers.text.document import Genre
from summarizers.text.labels import LABEL, SPEAKER, label_of, turn_at
from summarizers.text.paperwork import courtesy
from summarizers.text.sentences import STOP
from summarizers.text.ticks import BOX
from summarizers.text.wordlists import CONNECTIVES

CELL_GAP = re.compile(r" ?[\t|][\t| ]*| {3,}")
DOSED = re.compile(r"(?:[^\W\d][\w/.()-]* ){1,3}\d[\d.,/-]* ?(?:mg|mcg|[µμ]g|g|units?|iu|ml|meq)\b", re.IGNORECASE)
DRUG_DETAIL = re.compile(
    r"(?:Take|Apply|Inject|Inhale|Instill|Place|Use) \d"
    r"|(?:Commonly known as|Dose|Route|Frequency|Sig|Indication|Reason):"
)
_VALUE = re.compile(r"[<>]?\d[\d.,/]*(?: ?[%a-zA-Zµμ/°]{1,7})?")
WIDEST_WRAP = 160


class Wrapping:
    def __init__(self, runs: list[list[str]], genre: Genre) -> None:
        self.runs, self._genre = runs, genre
        sample = " ".join(line for run in runs for line in run)[:20_000]
        # Where sentences begin in small letters, a line that does so says nothing.
        self._cased = len(re.findall(r"\w{3}\. +[a-z]", sample)) <= len(re.findall(r"\w{3}\. +[A-Z]", sample))
        self._proven = {len(line) for run in runs for line in self._surely_wrapped(run)} if genre == "note" else None

    def width(self, run: list[str]) -> int:
        """The column at which these lines were wrapped, or 0 if they look like entries of a list."""
        width = max(map(len, run))
        if len(run) < 2 or width > WIDEST_WRAP:
            return 0
        # A note's lines often lack a full stop, so some line of about this length must show that it was wrapped.
        if self._proven is not None and self._proven.isdisjoint(range(int(0.75 * width), width + 12)):
            return 0
        lower_starts = any(line[0].islower() for line in run[1:])
        if not any(STOP.search(line, 4) for line in run):
            return width if width >= 60 and lower_starts else 0
        if lower_starts and not all(line[0].islower() for line in run):
            return width
        # In capitals, only a sentence that ends in mid-line or a dangling word gives wrapping away.
        flowing = any(re.search(r"[^\W\d]{3}\. +\w", line) or _dangles(line) for line in run)
        return width if width >= 60 or (flowing and width >= 30) else 0

    def continues(self, above: str, here: str, full: bool) -> bool:
        """`full`: the first word of this line would not have fitted on the one above."""
        if self._is_turn(here) or above.startswith("##") or here[0] == "#" or is_row(above) or is_row(here):
            return False
        if BOX.match(here) or (not full and (courtesy(above) or courtesy(here))):
            return False
        if _dangles(above) and not (LABEL.match(above) and LABEL.match(here)):
            return True
        if _VALUE.fullmatch(here) and len(above.split()) <= 4 and not (above[-1].isdigit() or headings.kind_of(above)):
            return True  # a pasted table often has each cell on a line of its own
        ends_heading = headings.kind_of(above) and not (full and here[0].islower())
        if ends_heading or (headings.kind_of(here) and not here.islower()) or above.endswith(":"):
            return False
        label = label_of(here)
        if (0 < len(label.split()) <= 3 and not here[0].islower()) or (DOSED.match(above) and DOSED.match(here)):
            return False
        first = here.split()[0]
        after_long_line = self._cased and len(above) > WIDEST_WRAP
        return full or (first[0].islower() and (after_long_line or first in CONNECTIVES - {"no", "not"}))

    def opens_block(self, line: str) -> bool:
        return self._is_turn(line) or (self._genre != "article" and bool(label_of(line)))

    def _is_turn(self, line: str) -> bool:
        return bool(turn_at(line, 0, len(line)) if self._genre == "dialogue" else SPEAKER.match(line))

    def _surely_wrapped(self, run: list[str]) -> list[str]:
        lengths = [len(line) for line in run]
        return [
            above
            for index, (above, here) in enumerate(pairwise(run))
            if _dangles(above)
            or (self._cased and re.match(r"[a-z]{2,}\b", here) and not (DOSED.match(here) or LABEL.match(here)))
            or (index > 1 and min(lengths[index - 2 : index + 1]) > max(50, max(lengths[index - 2 : index + 1]) - 8))
            or (above.isupper() and len(above) > 50 and above[-1].isalpha() and STOP.search(here))
        ]


def is_row(line: str) -> bool:
    return len(CELL_GAP.findall(line)) >= 2 or (len(line) < 60 and ("\t" in line or " | " in line))


def _dangles(line: str) -> bool:
    last = line.rsplit(maxsplit=1)[-1]
    named_letter = last == "A" and not line.isupper()
    return (last.lower() in CONNECTIVES - {"no"} and not named_letter) or bool(re.search(r"[,(=<>±]$|[a-z]{2}-$", last))
