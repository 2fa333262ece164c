"""From a string to a Document."""

import re

from summarizers.text.citations import find_citations, without_citations
from summarizers.text.document import Aside, Document, Sentence
from summarizers.text.headings import title_of
from summarizers.text.layout import assign_roles
from summarizers.text.lines import SPEAKER, logical_lines
from summarizers.text.outline import Outline
from summarizers.text.sentences import split_sentences

# The hyphen stays: "anti-\ninflammatory" and "treat-\nment" look alike unless the text spells the word elsewhere.
_BROKEN_WORD = re.compile(r"\b([^\W\d_]{2,30})-[^\S\n]*\n\s*(?!(?:and|or|to)\b)([^\W\d_]+)")
_NAME = re.compile(r"(?:[A-Z][\w.]* ){0,2}[A-Z]\w*:(?= )")  # in a dialogue, another speaker


def parse(text: str) -> Document:
    lines = logical_lines(text)
    spelled = set(re.findall(r"\w+", text.lower())) if _BROKEN_WORD.search(text) else set()
    sentences: list[Sentence] = []
    asides: list[Aside] = []
    outline = Outline()
    paragraph = 0
    for line, role in zip(lines, assign_roles(text, lines), strict=True):
        body = text[line.body : line.end]
        if role != "content":
            asides.append(Aside(line.start, line.end, role))
            if role == "heading":
                outline.open(title_of(body))
            continue
        paragraph += not line.runs_on
        outline.enter(line, body)
        start = line.body
        if turn := SPEAKER.match(body) or (outline.speaker and _NAME.match(body)):
            # In a note, "Patient:" is a field's label, and only the bracketed form is surely a speaker.
            if turn[0][0] == "[" or outline.speaker or _is_dialogue(text, line.end):
                outline.speaker = turn[0].strip("[]:")
                asides.append(Aside(start, start + turn.end(), "heading"))
                start += turn.end()
        elif line.after_blank:
            outline.speaker = ""
        for first, last in split_sentences(text, start, line.end):
            marks = find_citations(text[first:last])
            plain = _on_one_line(without_citations(text[first:last], marks), spelled)
            plain = plain[:-1] if plain.endswith(".;") else plain
            if not any(character.isalnum() for character in plain):
                asides.append(Aside(first, last, "debris"))
                continue
            asides += [Aside(first + a, first + b, "citation") for a, b in marks]
            context = outline.context(plain, line)
            sentences.append(Sentence(first, last, plain, outline.headings, context, paragraph))
    return Document(text, tuple(sentences), tuple(asides))


def _is_dialogue(text: str, position: int) -> bool:
    return len(SPEAKER.findall(text, max(0, position - 1500), position + 1500)) >= 3


def _on_one_line(sentence: str, spelled: set[str]) -> str:
    def mend(word: re.Match[str]) -> str:
        whole = word[1] + word[2]
        return whole if whole.lower() in spelled else f"{word[1]}-{word[2]}"

    return " ".join((_BROKEN_WORD.sub(mend, sentence) if spelled else sentence).split())
