"""A summary that was written elsewhere, as lines that the check can judge one by one."""

import re
from collections import Counter

from summarizers.errors import InputError
from summarizers.methods.summary import Statement
from summarizers.text.claims import claims_of
from summarizers.text.intake import MOST_SUMMARY_WORDS, within_limit
from summarizers.text.parse import parse

_WORD = re.compile(r"[^\W_]+")
_MARKDOWN = re.compile(
    r"\*\*\w[^*\n]*\*\*|\A# |^#{2,6} |^\|[ :]*-{3}|(?<!\S)(\*|__)[^\W\d_][^*_\n]*(?<! )\1(?!\w)", re.MULTILINE
)
_LINK = re.compile(r"\[([^\[\]\n]+)\]\((\w+://[^\s()]+)\)")


def as_statements(summary: str, name: str) -> tuple[Statement, ...]:
    """Every word stays. A heading joins the line below it, and each further entry is judged under it."""
    summary = _without_markdown(within_limit(summary, MOST_SUMMARY_WORDS, name))
    statements = []
    for claim in claims_of(parse(summary)):
        lines = [*summary[claim.start : claim.body].splitlines(), summary[claim.body : claim.end]]
        text, judged = "\n".join(" ".join(line.split()) for line in lines if line.strip()), " ".join(claim.text.split())
        parts = (Statement(judged),) if judged != text else ()
        statements.append(Statement(text, parts=parts, ends=(len(text),) * len(parts)))
    return tuple(statements)


def _without_markdown(summary: str) -> str:
    """A chatbot's answer, as its window showed it. It stays as typed if a word would be lost."""
    if not _MARKDOWN.search(summary):
        return summary
    from summarizers.text.readers.markdown import markdown_record

    try:
        shown = markdown_record("summary", _LINK.sub(r"\1 (\2)", summary)).source
    except InputError:  # it has nothing but headings or marks
        return summary
    return shown if Counter(_WORD.findall(summary.replace("**", ""))) <= Counter(_WORD.findall(shown)) else summary
