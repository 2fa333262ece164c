"""The copyright notice that databases put before or after an abstract."""

import re

from summarizers.text.document import LeftOut

LONGEST = 800  # characters, with a licence
SIGNS = ("©", "opyright", "OPYRIGHT", "(c)", "(C)", "ights reserved")
_YEAR = r"(?:19|20)\d\d"
_PUBLISHER = r"rights reserved|Ltd|Inc\b|Elsevier|Wiley|Springer|Author|Association|Society|Press\b|Publish"
# "(c) 2019 Appendectomy" is an item of a list.
OPENING = re.compile(
    r"(?:^|(?<=[.?!\n])|(?<=\))(?= ))[ \t]?"
    rf"(?:©(?= ?[A-Z\d]| by)|\((?:©|copyright)\)|(?:Crown )?(?:Copyright|COPYRIGHT):? ?(?:©|\([cC]\)|{_YEAR})"
    rf"|(?:\([cC]\) ?{_YEAR}(?=.{{0,80}}?(?:{_PUBLISHER}))|{_YEAR}(?=[^:\n]{{0,40}}All rights reserved))"
    r"|This article is protected by copyright|\(Psyc(?i:info) Database Record)"
)
SENTENCE = re.compile(r"[^\n]+?(?:\.\)?(?=\s|(?<=[a-zA-Z]\.)[A-Z][a-z])|ights reserved[.)]*|$)\s*", re.M)
LEGAL = re.compile(
    r"rights reserved|protected by copyright|published (?:by (?-i:[A-Z])|on behalf)|open[- ]access article"
    r"|licensee|exclusive licen[cs]e|for permissions|rights and permissions|commercial (?:re-?)?use|re-use permitted"
    r"|unauthori[sz]ed (?:reproduction|use)|government work|or their employer|CC[ -]BY|creative commons",
    re.I,
)
# Names, years and the small words between them.
NAMES = re.compile(
    rf"(?:(?:[A-ZÀ-Þ][\w'’]*+|{_YEAR}|copyright|[cs](?=\))|(?:by|the|of|and|for|et|al|de|van|von|on|in|behalf|part"
    r"|authors?|trading|as|plc)\b)|[^\w:])*+"
)
INITIAL = re.compile(r"(?:\b[A-Z]|\bCo)\.\s*$")


def without_copyright(text: str) -> tuple[str, list[LeftOut]]:
    if not any(sign in text for sign in SIGNS):
        return text, []
    kept, notices, position = [], [], 0
    for opening in OPENING.finditer(text):
        if opening.start() >= position and (end := _notice_end(text, opening)) > opening.start():
            notice = text[opening.start() : end].rstrip()
            kept.append(text[position : opening.start()])
            notices.append(LeftOut("copyright notice", notice.strip()))
            position = opening.start() + len(notice)
    return ("".join([*kept, text[position:]]).strip(), notices) if notices else (text, [])


def _notice_end(text: str, opening: re.Match[str]) -> int:
    """A notice runs on while its sentences are legal phrases, or a name that an initial has interrupted."""
    end, in_name = opening.start(), True
    stretch = text[end : end + LONGEST]
    for sentence in SENTENCE.findall(stretch):
        is_name = in_name and NAMES.fullmatch(sentence.replace("Copyright:", ""))
        if not is_name and not LEGAL.search(sentence):
            break
        end += len(sentence)
        in_name = bool(INITIAL.search(sentence)) or sentence.strip(" .©").isdigit()
    return end
