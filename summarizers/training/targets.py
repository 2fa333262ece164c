"""A reference summary as sentences that BART may learn: each stands by itself, and the source supports it."""

import re
from collections import defaultdict
from dataclasses import dataclass

from summarizers.methods.analysis import Analysis
from summarizers.methods.generation import prose
from summarizers.methods.generation.writer import closed
from summarizers.methods.summary import Request
from summarizers.methods.tracing import stems
from summarizers.text.document import Genre, count_words
from summarizers.text.labels import LABEL
from summarizers.text.parse import parse

LONGEST_TARGET = 70  # words
RARE = 3  # sentences that have the word
LEAST_KNOWN = 0.5  # of its words must be in the source
_LINK = re.compile(
    r"^(?:However|Also|Moreover|Further(?:more)?|In addition|Additionally|Therefore|Thus|Hence|Nevertheless|Similarly"
    r"|In contrast|Conversely|Consequently|Finally|Interestingly|Importantly|Otherwise|On the other hand), "
)
_TO_THIRD_PERSON = {
    re.compile(r"^(?=(?:Reports|Denies|Endorses|Admits|Has|Is|Does|Lives|Works)\b)(.)"): lambda m: (
        f"The patient {m[1].lower()}"
    ),
    re.compile(r"^(?:I|We) (?=(?:also )?(?:will|would|[a-z]+ed)\b)"): lambda _: "The clinician ",
    re.compile(r"^(?:I|We) (?:have|'ve) "): lambda _: "The clinician has ",
    re.compile(r"^(?:I am|We are) "): lambda _: "The clinician is ",
    re.compile(r"^(?:I|We) (recommend|want|believe|think|suspect) "): lambda m: f"The clinician {m[1]}s ",
}
_FIRST_PERSON = re.compile(r"\b(?:I|[Ww]e|[Mm]y|me|[Oo]ur|us)\b")
_TELLS_SEX = re.compile(
    r"\b(?:s?he|his|hers?|him|(?:wo|gentle)?man|(?:fe)?male|mrs?|ms|miss|sir|ma'?am|lady|boy|girl|pregnan\w+)\b", re.I
)
_PRONOUN = re.compile(r"\b(?:(s?he)|(his|her(?! (?:to|that|an?|the|on|in|for|with|and)\b) (?=\w))|him|her)\b", re.I)


@dataclass(frozen=True)
class Target:
    text: str
    sources: tuple[int, ...]  # closest first


def targets_of(request: Request, analysis: Analysis, supported_only: bool = True) -> list[Target]:
    document, reference = request.document, request.reference or ""
    texts = [" ".join(reference.split()).rstrip(".")] if request.one_line else _sentences(reference, document.genre)
    texts = [text for text in texts if count_words(text) <= LONGEST_TARGET]
    homes = defaultdict(list)  # the sentences that have each word
    for index in range(len(document.sentences)):
        for word in analysis.trace.stems_in(index):
            homes[word].append(index)
    targets = []
    for text, verdict in zip(texts, analysis.verdicts(texts), strict=True):
        if not (sources := list(analysis.trace(text, range(len(document.sentences))))):
            continue
        sources += [index for index in verdict.evidence[:2] if index not in sources]
        words = sorted(stems(text))
        for word in words:  # a rare word must be read too, or the model would learn to guess it
            if 0 < len(homes[word]) <= RARE and not set(homes[word]) & set(sources):
                sources.append(min(homes[word], key=lambda index: abs(index - sources[0])))
        is_known = sum(bool(homes[word]) for word in words) >= LEAST_KNOWN * len(words)
        has_new_name = not request.one_line and any(not homes[word] for word in prose.names(text))
        if not supported_only or (verdict.supported and is_known and not has_new_name):
            targets.append(Target(text, tuple(sources)))
    return targets


def _sentences(reference: str, genre: Genre) -> list[str]:
    kept: list[str] = []
    for sentence in parse(reference).sentences:
        text = sentence.text
        while label := LABEL.match(text):
            text = text[label.end() :].strip()
        text = _LINK.sub("", text)
        text = closed(text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text)
        if genre == "dialogue":
            for pattern, replacement in _TO_THIRD_PERSON.items():
                text = pattern.sub(replacement, text)
        is_first_person = genre == "dialogue" and _FIRST_PERSON.search(text)
        if not (is_first_person or prose.is_fragment(text) or prose.dangles(text) or prose.repeats(text, kept)):
            kept.append(text)
    return kept


def without_guessed_sex(sentence: str, passage: str) -> str:
    """If the passage does not tell the patient's sex, neither may the sentence."""

    def neutral(match: re.Match[str]) -> str:
        is_first = match.start() == 0
        if match[2]:
            return ("The patient's" if is_first else "their") + " " * match[2].endswith(" ")
        return "The patient" if is_first else "the patient"

    return sentence if _TELLS_SEX.search(passage) else _PRONOUN.sub(neutral, sentence)
