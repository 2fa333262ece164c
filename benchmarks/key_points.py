"""How well key points are found, judged and selected: python -m benchmarks.key_points NOTES.jsonl ...

Each note has a `source`, a `reference` and `must_mention` facts. A fact has its `evidence` in the source's words and a
`pattern` that any statement of it matches. That pattern, and not the product, says whether a summary states the fact.
"""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import print_table
from summarizers import compare
from summarizers.facts import Checker
from summarizers.text.intake import as_sentences

EXTRACTORS, WORDS = ["lead", "textrank", "bert-cluster", "bertsum"], 100


def states(summary: list[str], fact: dict[str, str]) -> bool:
    return bool(re.search(fact["pattern"], "\n".join(summary), re.IGNORECASE))


def rewordings(note: dict) -> Iterator[tuple[str, list[str]]]:
    """The reference, and the reference without each fact in turn."""
    sentences = as_sentences(note["reference"], "The reference")
    yield "the reference", sentences
    for fact in note["must_mention"]:
        yield "the reference less a fact", [sentence for sentence in sentences if not states([sentence], fact)]


def measure(path: Path, show: bool) -> None:
    warned: dict[tuple[str, bool], list[bool]] = defaultdict(list)  # by kind of summary, and whether the fact is stated
    counts, in_bertsum = [], []
    for note in map(json.loads, path.read_text("utf-8").splitlines()):
        comparison = compare(note["source"], EXTRACTORS, words=WORDS)
        document, checker = comparison.document, Checker(comparison.document)
        counts.append(len(comparison.key_points))
        in_bertsum += [states([comparison["bertsum"].text], fact) for fact in note["must_mention"]]
        summaries = [("extracts", [r.text], r.assessment.notes) for r in comparison.results]
        summaries += [(kind, sentences, checker.notes(sentences)) for kind, sentences in rewordings(note)]
        for kind, summary, notes in summaries:
            left_out = [document.sentences[n] for flag in notes if flag.kind == "omission" for n in flag.evidence]
            for fact in note["must_mention"]:
                start = document.text.index(fact["evidence"])
                is_warned = any(s.start < start + len(fact["evidence"]) and s.end > start for s in left_out)
                warned[kind, states(summary, fact)].append(is_warned)
                if show and is_warned == states(summary, fact):
                    print(f"{note['id']}, {kind}: {'false alarm' if is_warned else 'no warning'}: {fact['fact']}")

    def share(outcomes: list[bool]) -> str:
        return f"{sum(outcomes) / len(outcomes):.0%} of {len(outcomes)}" if outcomes else "–"

    kinds = dict.fromkeys(kind for kind, _ in warned)
    rows = [[kind, *(share(warned[kind, stated]) for stated in (False, True))] for kind in kinds]
    rows.append(["all", *(share([w for kind in kinds for w in warned[kind, stated]]) for stated in (False, True))])
    print(f"{path.name}: {len(counts)} notes, with {min(counts)} to {max(counts)} key points each")
    print(f"Facts in bertsum's {WORDS} words: {share(in_bertsum)}\n")
    print_table(["Summaries", "Dropped facts warned of", "Stated facts called missing"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument(
        "--show", action="store_true", help="list each fact on which the product and the pattern differ"
    )
    arguments = parser.parse_args()
    for file in arguments.files:
        measure(file, arguments.show)
