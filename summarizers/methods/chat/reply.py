"""A chat model's reply, and the parts of it that are not the summary: its reasoning, and remarks to the user."""

import re
from dataclasses import dataclass, replace

from summarizers.facts.chatter import is_courtesy
from summarizers.text.sentences import split_sentences

_TAG = "think|thinking|thought|reasoning"
REASONING_TAG = re.compile(rf"[<\[](/?)(?:{_TAG})[>\]]", re.I)
# gpt-oss marks its reasoning so, which shows if the server does not take it apart.
_CHANNELS = re.compile(r"\A<\|channel\|>analysis<\|message\|>|(<\|end\|>\S*?final<\|message\|>)")
_IN_A_SENTENCE = r"(?:[^.:\n]|\.(?!\s)|(?<=\b(?:Mr|Ms|Dr))\.|(?<=\bMrs)\.)"
_ASSENT = r"(?:sure|certainly|of course|okay|ok|absolutely)(?: thing)?[!,.]\s*"
_PRODUCT = r"\b(?:summar(?:y|i[sz]ed|ies)|hand-?o(?:ver|ff)|title|question|explanation|version|overview|breakdown)\b"
_PREAMBLE = re.compile(
    rf"(?:{_ASSENT})?(?:based on the [\w ]{{1,30}}, )?"
    rf"(?:here(?: is|['’]s| are)|below is|the following is)\b{_IN_A_SENTENCE}{{0,80}}?{_PRODUCT}"
    rf"{_IN_A_SENTENCE}{{0,100}}(?::(?:\s+|$)|\.\n\s*)|{_ASSENT}?\n\s*",
    re.I,
)
_SCOPE = re.compile(r"\b(?:stop|avoid|discontinu|held|hold|allerg|ruled? out|absent|denie|famil)", re.I)
_LABEL = re.compile(r"[#* ]*(?:summary|title|question)\**(?::\**(?:\s+|$)|[ ]*\n\s*)", re.I)
# "Let me know if you want to stop treatment" is as courteous, but is advice, and stays.
_OF_THE_REPLY = re.compile(
    r"\b(?:summary|version|format|table|bullet|(?:it|this|a) (?:shorter|longer)|more detail|anything else|helps|helpful"
    r"|further (?:assistance|clarification)|me to (?:adjust|expand|elaborate|shorten|revise|rewrite|focus|simplify)"
    r"|(?:turn|make) (?:it|this)|an AI|language model|medical advice)s?(?:ed)?\b",
    re.I,
)
_COUNT = re.compile(r"(?:(?<=[.!?]) \**(?=\()|\n\**)(\(?(?:word count:[ *]*\d+(?: words)?|\d+ words)\)?)[*.]*\Z", re.I)
_FENCED = re.compile(r"```\w*\n(.*?)(?:\n```)?", re.S)
_QUOTED = re.compile(r"[\"“]([^\"“”\n]+)[\"”]")


@dataclass(frozen=True)
class Reply:
    text: str
    reasoning: str = ""
    cut_off: bool = False  # at its limit of tokens


def without_reasoning(reply: Reply) -> Reply:
    """Some templates open the block themselves, so a reply may only close it. One that is cut off never does."""
    text = _CHANNELS.sub(lambda mark: "</think>" if mark[1] else "<think>", reply.text.strip())
    thoughts = [reply.reasoning.strip()]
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
    while closing := _closing_remark(summary):
        summary, remark = closing
        remarks.insert(before, remark)
    summary = re.sub(r"\A-{3,}\n", "", _without_rule(summary)).strip()
    if fenced := _FENCED.fullmatch(summary):
        summary = fenced[1].strip()
    if label := _LABEL.match(summary):
        rest = summary[label.end() :]
        summary = f"**{rest}" if label[0].count("**") == 1 else rest
    if quoted := _QUOTED.fullmatch(summary):
        summary = quoted[1]
    return (summary, remarks) if any(map(str.isalnum, summary)) else (text, [])


def _closing_remark(text: str) -> tuple[str, str] | None:
    """The rest, and a last sentence that only counts the words or addresses whoever asked."""
    text = _without_rule(text)
    if count := _COUNT.search(text):
        return text[: count.start()], count[1]
    line = text.rpartition("\n")[2]
    for start, _ in split_sentences(line)[-1:]:
        last = line[start:].replace("**", "").strip("*_ ")
        if _OF_THE_REPLY.search(last) and is_courtesy(last):
            return text[: len(text) - len(line) + start], last
    return None


def _without_rule(text: str) -> str:
    rest, _, last = text.rstrip().rpartition("\n")
    return rest.rstrip() if re.fullmatch(r"[-*_]{3,}", last) else text.rstrip()
