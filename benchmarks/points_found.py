"""How many of the gravest labelled points are found: python -m benchmarks.points_found data/notes/*.jsonl

The scorer is fitted to half of the documents and tried on the other half, and then the other way round.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

from benchmarks.common import print_table
from summarizers.facts import KeyPoints
from summarizers.text.parse import parse
from summarizers.training.key_points import fit


def measure(notes: list[dict]) -> None:
    found, counts = defaultdict(list), defaultdict(list)  # by genre
    for half in (0, 1):
        scorer = fit(notes[1 - half :: 2])
        for note in (note for note in notes[half::2] if "gravest" in note):
            document = parse(note["source"])
            points = KeyPoints(document, scorer=scorer).points
            stating = [document.sentences[index] for point in points for index in point.sentences]
            counts[document.genre].append(len(points))
            for words in note["key_points"][: note["gravest"]]:
                start = document.text.index(words)
                found[document.genre].append(any(s.start < start + len(words) and s.end > start for s in stating))
    rows = [[genre, len(each), f"{mean(each):.1f}", f"{mean(found[genre]):.0%}"] for genre, each in counts.items()]
    print_table(["Read as", "Documents", "Points each", "Gravest points found"], rows)


if __name__ == "__main__":
    measure([json.loads(line) for file in sys.argv[1:] for line in Path(file).read_text("utf-8").splitlines()])
