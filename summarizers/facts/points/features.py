"""What the scorer sees of a clause, and of each word in it."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from summarizers.facts.points import speech
from summarizers.facts.points.clauses import Clause, key_of
from summarizers.facts.points.kinds import kind_of
from summarizers.facts.points.words import Word
from summarizers.text.terms import content_words

Features = dict[str, float]
_LETTERS = re.compile(r"[^\W\d]+|\d+")
_SUBJECTS = ("drug", "disease", "grave", "lesion", "procedure", "test", "hazard", "risky")
_PREDICATES = ("action", "pending", "conclusion", "abnormal", "urgent", "when", "past", "normal", "condition", "course")


def clause_features(clauses: Sequence[Clause]) -> Iterator[Features]:
    spread = Counter(key for clause in clauses for key in clause.keys)
    said: set[str] = set()
    for place, clause in enumerate(clauses):
        words, cues = clause.words, clause.cues
        content = [word for word in words if word.is_content]
        named = {key_of(word) for word in words if not word.denied and word.cues.intersection(_SUBJECTS)}
        grave = {key_of(word) for word in words if not word.denied and word.cues & {"grave", "critical", "danger"}}
        text = clause.sentence.text
        names = [
            *(f"cue {cue}" for cue in cues),
            *(f"denied {cue}" for word in words if word.denied for cue in word.cues.intersection(_SUBJECTS)),
            *(f"fate {fate}" for fate in clause.fates),
            *(f"{one} and {other}" for one in _SUBJECTS if one in cues for other in _PREDICATES if other in cues),
            *(f"{clause.section} has {cue}" for cue in (*_SUBJECTS, "normal", "action") if cue in cues),
            *(f"above {cue}" for word in clause.above for cue in word.cues),
            *(f"before {cue}" for other in clauses[max(place - 1, 0) : place] for cue in other.cues),
            *(f"opens {cue}" for cue in words[0].cues),
            *(f"heading {word}" for title in clause.sentence.headings[-1:] for word in content_words(title)),
            *(f"word {root}" for word in content if not word.is_number for root in _roots(word)),
            *(f"after {cue}" for other in clauses[place + 1 : place + 2] for cue in other.cues),
            f"section {clause.section}",
            f"first under {clause.section}" if not place or clauses[place - 1].heading != clause.heading else "under",
            f"label {words[0].root}" if text[words[0].end : words[0].end + 1] == ":" else "no label",
            f"kind {kind_of(words, clause)}",
            f"fifth {5 * place // len(clauses)}",
            f"length {min(len(content).bit_length(), 5)}",
        ]
        features = dict.fromkeys(names, 1.0) | {
            "length": math.log(1 + len(content)),
            "clauses": math.log(len(clauses)) / 2,
            "place": place / len(clauses),
            "at the start": float(place < 2),
            "at the end": float(place >= len(clauses) - 2),
            "numbers": sum(word.is_number for word in words) / len(words),
            "denied": sum(word.denied for word in words) / len(words),
            "named": math.log(1 + len(named)),
            "named first here": math.log(1 + len(named - said)),
            "grave first here": math.log(1 + len(grave - said)),
            "named elsewhere": math.log(max((spread[key] for key in named), default=1) or 1),
            "shouted": float(not text.isupper() and any(map(_is_shouted, words))),
            "dosed": float("drug" in cues and any(word.is_number for word in words)),
            "later clause": float(words[0].clause > 0),
            "follows in its line": float(
                place > 0 and clauses[place - 1].sentence.paragraph == clause.sentence.paragraph
            ),
            "opens an entry": float(bool(clause.sentence.opens)),
        }
        if clause.speaker:
            features = _in_speech(features, clause, clauses[place - 1])
        yield features | _spellings(f"{clause.sentence.context} {text[words[0].start : words[-1].end]}")
        said |= named | grave


def _spellings(text: str) -> Features:
    """Runs of four letters, which carry over to a word that is new or mistyped."""
    words = (f" {word} " for word in _LETTERS.findall(text.lower()))
    runs = {f"letters {word[start : start + 4]}" for word in words for start in range(max(len(word) - 3, 1))}
    return dict.fromkeys(sorted(runs), 4 / math.sqrt(len(runs) or 1))


def _in_speech(features: Features, clause: Clause, before: Clause) -> Features:
    """Each feature has a weight that notes share, and one for speech alone, where the small words tell much."""
    words = [word.text.lower() for word in clause.words]
    turn = f"{clause.speaker} after {before.speaker}{'?' * before.sentence.text.endswith('?')}"
    names = [turn, f"{clause.speaker} decides {speech.kind_of(clause.words, clause)}", f"opens with {words[0]}"]
    names += ["question"] * clause.sentence.text.endswith("?") + [f"word {a} {b}" for a, b in pairwise(words)]
    own = features | dict.fromkeys([*names, clause.speaker], 1.0) | {f"{clause.speaker} place": features["place"]}
    return features | {f"{name}, spoken": value for name, value in own.items()}


def word_features(clause: Clause) -> Iterator[Features]:
    first = clause.words[0].phrase
    for place, word in enumerate(clause.words):
        near = [other for other in clause.words[max(place - 4, 0) : place + 5] if other.phrase == word.phrase]
        opening = clause.sentence.text[max(word.start - 40, 0) : word.start]
        yield dict.fromkeys(
            [
                *(f"cue {cue}" for cue in word.cues),
                *(f"near {cue}" for other in near if other is not word for cue in other.cues),
                f"word {word.root}" if not word.is_number else "number",
                f"phrase {min(word.phrase - first, 3)}",
                f"length {min(len(word.text), 10) // 2}",
                f"fate {word.fate}",
                f"denied {word.denied}",
                f"speaker {clause.speaker}",
                f"shorthand {bool(word.senses)}",
                f"concept {bool(word.mention)}",
                f"shouted {word.text.isupper()}",
                f"bracketed {opening.rfind('(') > opening.rfind(')')}",
                f"label {clause.sentence.text[word.end : word.end + 1] == ':'}",
            ],
            1.0,
        ) | {"place": math.log(1 + place), "words": math.log(len(clause.words))}


def _roots(word: Word) -> Iterator[str]:
    prefix = "no " if word.denied else ""
    return (prefix + root for root in (word.senses[0].roots if word.senses else [word.root]))


def _is_shouted(word: Word) -> bool:
    """Capitals for stress, as in "NOT given", and not those of an acronym."""
    return word.text.isupper() and not word.senses and bool(word.cues) and len(word.text) > 2 - ("no" in word.cues)
