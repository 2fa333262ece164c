"""WebVTT and SRT transcripts: speech joined over its cues, one turn a line."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import BinaryIO

from summarizers.errors import InputError
from summarizers.text.document import LeftOut
from summarizers.text.formats import CUE_TIMING
from summarizers.text.labels import NAME, SPEAKER
from summarizers.text.readers import decoding, limits
from summarizers.text.readers.fragments import without_entities
from summarizers.text.readers.records import Record, Skipped

TIMING = re.compile(rf"^ *{CUE_TIMING}$", re.M)
# The line just above a timing names the cue, if it stands apart or is a number.
CUE_NAME = re.compile(r"(?:\n[ \t]*\n.+|(?<=.)\n\d+ *)\n\Z")
WEBEX_SPEAKER = re.compile(r'\n\d+ "(.+)" \(\d+\) *\n\Z')  # in the cue's name
COMMENT = re.compile(r"NOTE(?:\s|$)")
SETTINGS = re.compile(r"WEBVTT|(?:STYLE|REGION) *\n")
STYLING = re.compile(r"</?(?:[cibu]|lang|ruby|rt|font)(?:[. ][^<>]*)?>|</v>|<[\d:]+\.\d{3}>|\{\\[^{}]*\}", re.I)
VOICE = re.compile(r"<v(?:\.[\w.-]+)? +([^<>]*)>")
CHANGE = re.compile(r">>+ *|[-–] +(?!\d)|-(?=[A-Z])")  # another voice, named or not
LABEL = re.compile(r"\[(?P<bracketed>[^\W\d][^][]{0,40})\]:? +|(?P<name>[^\W\d][^:?!]{0,60}?):(?: +|$)")
SOUND = re.compile(r"music|applause|laugh|cough|sigh|silence|noise|inaudible|unintelligible|crosstalk", re.I)
FINISHED = re.compile(r"(?<!\.\.)[.?!][\"”’)]?$")
NAME_WORDS, INTERJECTION_WORDS = 6, 3


@dataclass
class Speech:
    speaker: str
    pieces: list[str]


def records(name: str, stream: BinaryIO) -> Iterator[Record | Skipped]:
    cues, comments = _cues(decoding.decoded(limits.whole(stream)))
    turns = _turns(_spoken(_without_repeats(_with_names(cues))))
    text = "\n".join(" ".join([f"{turn.speaker}:", *turn.pieces] if turn.speaker else turn.pieces) for turn in turns)
    limits.check_text(len(text))
    if text:
        yield Record(name, text, left_out=(LeftOut("comment", "\n".join(comments)),) if comments else ())


def _with_names(cues: list[list[str]]) -> list[list[str]]:
    """Teams' Word export has the speaker on each cue's first line."""
    spoken = [[line for line in cue if line.strip()] for cue in cues]
    names = [cue[0].strip() if len(cue) > 1 else "" for cue in spoken]
    if len(set(names)) == len(names) or not all(":" not in name and NAME.match(f"{name}: ") for name in names):
        return cues
    return [[f"{name.strip()}: {first}", *rest] for name, first, *rest in spoken]


def _cues(text: str) -> tuple[list[list[str]], list[str]]:
    """Each cue's lines, and the text that is in no cue."""
    parts = TIMING.split(f"\n\n{text}")
    if len(parts) == 1 and text.strip() not in ("", "WEBVTT"):
        raise InputError("It has no timed cues, so it is not WebVTT or SRT. If it is plain text, name it .txt.")
    cues, comments = [], []
    for index, part in enumerate(parts):
        blocks = re.split(r"\n\n+", CUE_NAME.sub("", part) if index < len(parts) - 1 else part)
        spoken: list[str] = []
        for place, block in enumerate(blocks):
            if index and not (place and (COMMENT.match(block) or SETTINGS.match(block))):
                spoken += block.split("\n")
            elif block.strip() and not SETTINGS.match(block):
                comments.append(block.strip())
        if spoken and (speaker := WEBEX_SPEAKER.search(parts[index - 1])):
            spoken.insert(0, f"<v {speaker[1]}>")
        if lines := [line for raw in spoken if (line := " ".join(STYLING.sub("", raw).split()))]:
            cues.append(lines)
    return cues, comments


def _without_repeats(cues: list[list[str]]) -> list[list[str]]:
    """Rolling captions show a line again above the next. In any other file a line that comes twice was said twice."""
    overlaps = [0, *(_overlap(above, below) for above, below in pairwise(cues))][: len(cues)]
    rolling = sum(0 < overlap < len(cue) for overlap, cue in zip(overlaps, cues, strict=True))
    if 5 * rolling < len(cues):
        return cues
    return [cue[overlap:] for overlap, cue in zip(overlaps, cues, strict=True)]


def _overlap(above: list[str], below: list[str]) -> int:
    return next((count for count in (3, 2, 1) if len(below) >= count and above[-count:] == below[:count]), 0)


def _spoken(cues: list[list[str]]) -> Iterator[tuple[str | None, str]]:
    """Speaker and words. The speaker is None where the last one goes on, and "" for a new one who is not named."""
    lines = [(line, not place) for cue in cues for place, line in enumerate(cue)]
    if any(VOICE.search(line) for line, _ in lines):
        for line, _ in lines:
            first, *rest = (without_entities(part).strip() for part in VOICE.split(line))
            yield None, first
            yield from zip(rest[::2], rest[1::2], strict=True)
        return
    lines = [(without_entities(line), opens_cue) for line, opens_cue in lines]
    counts = Counter(_label(line)[0] for line, opens_cue in lines if opens_cue)
    all_named = 2 * counts[""] < counts.total()  # as Zoom writes them, whatever people call themselves
    may_open = True
    for line, opens_cue in lines:
        change = CHANGE.match(line)
        line = line[change.end() :] if change else line
        name, words = _label(line)
        is_proper = all(not word.islower() for word in name.split()) and (
            may_open or change or counts[name] > 1 or SPEAKER.match(line)
        )
        if name and ((opens_cue or counts[name] or change) if all_named else is_proper):
            yield name, words
        else:
            yield "" if change else None, line
        may_open = bool(FINISHED.search(line))


def _label(line: str) -> tuple[str, str]:
    label = LABEL.match(line)
    if not label or len(label[0].split()) > NAME_WORDS or SOUND.search(label["bracketed"] or ""):
        return "", line
    return (label["name"] or label["bracketed"]).strip(), line[label.end() :]


def _turns(spoken: Iterator[tuple[str | None, str]]) -> list[Speech]:
    turns: list[Speech] = []
    current = Speech("", [])
    for speaker, words in spoken:
        if speaker is not None and (not speaker or speaker != current.speaker):
            current = turns[-2] if _resumes(turns, speaker, words) else Speech(speaker, [])
        elif turns and current is not turns[-1] and current.pieces and FINISHED.search(current.pieces[-1]):
            current = Speech(current.speaker, [])  # the interrupted sentence is over
        if words:
            if not current.pieces:
                turns.append(current)
            current.pieces.append(words)
    return turns


def _resumes(turns: list[Speech], speaker: str, words: str) -> bool:
    """A listener's "Mm-hmm." must not part "I do not" from the rest of its sentence."""
    if len(turns) < 2 or not speaker or turns[-2].speaker != speaker or FINISHED.search(turns[-2].pieces[-1]):
        return False
    interjection = " ".join(turns[-1].pieces)
    is_brief = len(interjection.split()) <= INTERJECTION_WORDS and bool(FINISHED.search(interjection))
    return is_brief and words[:1].islower()
