"""A chat model's reply, and the parts of it that are not the summary: its reasoning, and remarks to the user."""

import re
from dataclasses import dataclass, replace

_TAG = "think|thinking|thought|reasoning"
REASONING_TAG = re.compile(rf"[<\[](/?)(?:{_TAG})[>\]]", re.I)
_ASSENT = r"(?:sure|certainly|of course|okay|ok|absolutely)(?: thing)?[!,.]\s*"
_PRODUCT = r"\b(?:summar(?:y|i[sz]ed|ies)|hand-?o(?:ver|ff)|title|question|explanation|version|overview|breakdown)\b"
_PREAMBLE = re.compile(
    rf"(?:{_ASSENT})?(?:based on the [\w ]{{1,30}}, )?"
    rf"(?:here(?: is|['’]s| are)|below is|the following is)\b[^.:\n]{{0,80}}?{_PRODUCT}[^.:\n]{{0,100}}"
    rf"(?::(?:\s+|$)|\.\n\s*)|{_ASSENT}?\n\s*",
    re.I,
)
_SCOPE = re.compile(r"\b(?:stop|avoid|discontinu|held|hold|allerg|ruled? out|absent|denie|famil)", re.I)
_LABEL = re.compile(r"[#* ]*(?:summary|title|question)\**(?::\**(?:\s+|$)|[ ]*\n\s*)", re.I)
# "Let me know if the pain gets worse" is advice, and stays.
_OFFER = re.compile(
    r"would you like me to (?:adjust|expand|elaborate|shorten|revise|rewrite|focus|make (?:it|this))\b[^\n]{0,120}\?|"
    r"(?:(?:please )?let me know|feel free|would you like|(?:i )?hope th(?:is|at))\b[^\n]{0,100}?"
    r"\b(?:summary|version|(?:it|this|a) (?:shorter|longer)|more detail(?:s|ed)?"
    r"|anything else|further assistance|helps)\b"
    r"[^.!?\n]{0,80}[.!?]?|[*(]*(?:word count: *\**\d+(?: words)?|\d+ words)[*).]*",
    re.I,
)
_COUNT = re.compile(r"(?<=[.!?]) \*?(\(\d+ words\))\*?\Z")
_FENCED = re.compile(r"```\w*\n(.*?)(?:\n```)?", re.S)
_QUOTED = re.compile(r"[\"“]([^\"“”\n]+)[\"”]")


@dataclass(frozen=True)
class Reply:
    text: str
    reasoning: str = ""
    cut_off: bool = False  # at its limit of tokens


def without_reasoning(reply: Reply) -> Reply:
    """Some templates open the block themselves, so a reply may only close it. One that is cut off never does."""
    text, thoughts = reply.text.strip(), [reply.reasoning.strip()]
    while (tag := REASONING_TAG.search(text)) and (tag[1] or not tag.start()):
        closing = next((each for each in REASONING_TAG.finditer(text) if each[1]), None)
        thoughts.append(text[0 if tag[1] else tag.end() : closing.start() if closing else None].strip())
        text = text[closing.end() :].strip() if closing else ""
    return replace(reply, text=text, reasoning="\n".join(filter(None, thoughts)))


def summary_and_remarks(text: str) -> tuple[str, list[str]]:
    """The summary, and what was said before and after it. A reply that is nothing but a remark stays whole."""
    summary, remarks = text, []
    # In "Here is a summary of the medicines to stop:", what follows stands under it.
    preamble = _PREAMBLE.match(summary)
    if preamble and not _SCOPE.search(preamble[0]):
        remarks.append(preamble[0].strip())
        summary = summary[preamble.end() :]
    before = len(remarks)
    while "\n" in summary and _OFFER.fullmatch(last := summary.rpartition("\n")[2].strip("*_ ")):
        remarks.insert(before, last)
        summary = summary.rpartition("\n")[0].rstrip()
    if count := _COUNT.search(summary):
        remarks.insert(before, count[1])
        summary = summary[: count.start()]
    summary = re.sub(r"\A-{3,}\n|\n-{3,}\Z", "", summary).strip()
    if fenced := _FENCED.fullmatch(summary):
        summary = fenced[1].strip()
    if label := _LABEL.match(summary):
        rest = summary[label.end() :]
        summary = f"**{rest}" if label[0].count("**") == 1 else rest
    if quoted := _QUOTED.fullmatch(summary):
        summary = quoted[1]
    return (summary, remarks) if any(map(str.isalnum, summary)) else (text, [])
