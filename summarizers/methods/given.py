"""A summary that was written elsewhere, as lines that the check can judge one by one."""

import re
from collections import Counter
from itertools import pairwise

from summarizers.errors import InputError
from summarizers.methods.summary import Statement
from summarizers.text.document import Sentence, count_words
from summarizers.text.headings import qualifies, title_of
from summarizers.text.intake import MOST_SUMMARY_WORDS, within_limit
from summarizers.text.parse import parse

LONGEST_HEADING = 3  # words; more, before a colon, are a lead-in such as "Here is a summary of the note:"
_WORD = re.compile(r"[^\W_]+")
_MARKDOWN = re.compile(r"\*\*\w[^*\n]*\*\*|^#{2,6} |^\|[ :]*-{3}", re.MULTILINE)


def as_statements(summary: str, name: str) -> tuple[Statement, ...]:
    """Every word stays. A heading joins the line below it, and each further entry is judged under it."""
    summary = _without_markdown(within_limit(summary, MOST_SUMMARY_WORDS, name))
    document = parse(summary)
    ending = {sentence.end: sentence for sentence in document.sentences}
    titles = ((aside.end, summary[aside.start : aside.end]) for aside in document.asides if aside.kind == "heading")
    lead_ins = {end for end, title in titles if title.endswith(":") and _is_lead_in(title_of(title))}
    statements = []
    for start, end in pairwise(sorted({0, len(summary), *ending, *lead_ins})):
        sentence = ending.get(end)
        body = summary.rfind("\n", start, max(sentence.start, start)) + 1 if sentence else 0
        lines = [*summary[start:body].splitlines(), summary[max(body, start) : end]]
        if text := "\n".join(" ".join(line.split()) for line in lines if line.strip()):
            claim = _under_headings(text, sentence)
            parts = (Statement(claim),) if claim != text else ()
            statements.append(Statement(text, parts=parts, ends=(len(text),) * len(parts)))
    return tuple(statements)


def _without_markdown(summary: str) -> str:
    """A chatbot's answer, as its window showed it. It stays as typed if a word would be lost."""
    if not _MARKDOWN.search(summary):
        return summary
    from summarizers.text.readers.markdown import markdown_record

    try:
        shown = markdown_record("summary", summary).source
    except InputError:  # it has nothing but headings or marks
        return summary
    return shown if Counter(_WORD.findall(summary)) <= Counter(_WORD.findall(shown)) else summary


def _is_lead_in(title: str) -> bool:
    return count_words(title) > LONGEST_HEADING and not qualifies(title)


def _under_headings(text: str, sentence: Sentence | None) -> str:
    """It ends as the text does, so that a span in one can be found in the other."""
    text = text.replace("\n", " ")
    needs = sentence.needs if sentence else ()
    titles = [title for title in needs if title not in text and not _is_lead_in(title)]
    return f"{', '.join(titles)}: {text.removeprefix('- ')}" if titles else text
