"""What the tuned BART reads, and the cue before each sentence that it writes: the same in training and in use."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Literal

from summarizers.facts.rewriting import Rewritten
from summarizers.knowledge import find_shorthand
from summarizers.methods.generation.writer import Passage, closed
from summarizers.methods.summary import Request
from summarizers.text.document import Genre, Sentence

Wording = Literal["close", "own", "loose"]  # how far a sentence is from the words of its passage
SIGNS: dict[Wording, str] = {"close": "=", "own": "~", "loose": "*"}
COUNTED_IN = 5  # words
# Source words read for each word written. Speech has fewer facts to a word.
READS_A_WORD: dict[Genre, float] = {"article": 3, "note": 3, "other": 3, "dialogue": 6}
MOST_SENSES, LONGEST_LABEL = 3, 80

_HESITATION = re.compile(r"\b(?:u[mh]|hmm?)\b ?[,.]? ?(?!-)| (?=n't\b|[,.?](?: |$))|(?<=\b[gw][oa]n) (?=na\b)", re.I)
_ABBREVIATION = re.compile(r"(?<![\w(\[-])[\w-]+(?![\w-]| ?[(\[])")


def cue(words_left: int, wording: Wording) -> list[str]:
    """The model cannot count, so it is told before each sentence how many words remain."""
    return [str(COUNTED_IN * round(max(words_left, 0) / COUNTED_IN)), SIGNS[wording]]


def prompt(request: Request, passage: Passage, defined: Mapping[str, str], stressed: Collection[int] = ()) -> str:
    """`defined` has the document's own abbreviations, and `stressed` the sentences that the summary must not omit."""
    document = request.document
    parts, label = [f"{document.genre} {'title' if request.one_line else passage.place}\n"], ""
    glossed: set[str] = set()
    for index in passage.sentences:
        sentence = document.sentences[index]
        text = _HESITATION.sub("", sentence.text) if document.genre == "dialogue" else sentence.text
        if label != (label := _label(sentence)):
            text = f"\n {label}: {text}" if label else f"\n {text}"
        text = closed(_glossed(text, document.genre, defined, glossed).rstrip())
        parts.append(f"¶ {text}" if index in stressed else text)
    return " ".join(parts).replace("¶ \n", "\n ¶").replace("\n \n", "\n").replace(" \n", "\n")


def _label(sentence: Sentence) -> str:
    names = dict.fromkeys((*sentence.headings[:1], *sentence.headings[-1:], *sentence.needs))
    return ", ".join(name[:LONGEST_LABEL] for name in names if not sentence.text.startswith(name))


def _glossed(text: str, genre: Genre, defined: Mapping[str, str], glossed: set[str]) -> str:
    """Each short form is explained where it first stands, or else the model would guess what it stands for."""
    glosses: dict[tuple[int, int], str] = {}
    for start, end, senses in _short_forms(text, genre, defined):
        if (form := text[start:end]) not in glossed and all(end <= a or b <= start for a, b in glosses):
            glossed.add(form)
            glosses[start, end] = f"{form} {{{senses}}}"
    return Rewritten(text, glosses).text


def _short_forms(text: str, genre: Genre, defined: Mapping[str, str]) -> Iterator[tuple[int, int, str]]:
    for word in _ABBREVIATION.finditer(text):
        if (long := defined.get(word[0])) and long not in text:
            yield *word.span(), long
    for short in find_shorthand(text) if genre == "note" else ():
        if short.text.lower() not in map(str.lower, short.senses):  # "3/12" may be a date, and not three months
            yield short.start, short.end, " | ".join(short.senses[:MOST_SENSES])
