"""A summary that was written elsewhere, as lines that the check can judge one by one."""

import re
from collections import Counter

from summarizers.methods.summary import Statement
from summarizers.text.claims import claims_of
from summarizers.text.genre import genre_of
from summarizers.text.intake import MOST_SUMMARY_WORDS, within_limit
from summarizers.text.parse import parse

_WORD = re.compile(r"\d+|[^\W\d_]+")
_MARKDOWN = re.compile(
    r"\*\*[^\s*][^*\n]*(?<! )\*\*|\A# |^#{2,6} |^\|[ :]*-{3}|(?<!\S)(\*|__?|`)[^\W\d_][^*_`\n]*(?<! )\1(?!\w)",
    re.MULTILINE,
)
_LINK = re.compile(r"\[([^\[\]\n]+)\]\((\w+://[^\s()]+)\)")
# Marks that have letters or digits in them. A list is numbered anew, as in "1. 1. 1.".
_WORDY_MARK = re.compile(r"^[ >]*1\. |</?(?:br|b|i|u|em|strong|su[bp]) ?/?>|&\w+;", re.MULTILINE)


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
    from summarizers.text.readers.article import labelled
    from summarizers.text.readers.blocks import Block, as_text
    from summarizers.text.readers.markdown import markdown_blocks

    # Unlike a document, a summary has no title page to set aside, and what it strikes out stays, with its marks.
    read = markdown_blocks(_LINK.sub(r"\1 (\2)", summary).replace("~~", r"\~\~"))
    blocks = [Block("heading", block.text) if block.kind == "title" else block for block in read if block.text]
    shown = labelled(blocks, genre_of(as_text(blocks)))
    typed = _WORDY_MARK.sub(" ", summary.replace("**", ""))
    return shown if blocks and Counter(_WORD.findall(typed)) <= Counter(_WORD.findall(shown)) else summary
