"""Tells a text's content from its headings, captions, tables and references, by what they are and not by length."""

import re
from typing import Literal

from summarizers.text import headings
from summarizers.text.document import AsideKind
from summarizers.text.lines import CELL_GAP, LABEL, SPEAKER, Line
from summarizers.text.sentences import STOP
from summarizers.text.wordlists import word_set

Role = AsideKind | Literal["content"]

CAPTION = re.compile(
    r"(?i:(?:supplementary |supplemental )?(?:fig(?:ure)?\.?|(?P<table>table)|additional file))"
    r"\s*(?:S?\d+[A-Za-z]?|[IVX]+)"
    r"(?:\s*[.:|](?!\d)|\s+[–—-]\s|\s+[A-Z](?!HOWS)|$)"
)
DEBRIS = re.compile(
    r"page \d+(?: of \d+)?|(?:https?://|www\.|doi:? ?|pmid:? ?)\S+"
    r"|(?:©|copyright (?:©|\d)).{0,200}|downloaded from .{0,200}",
    re.IGNORECASE,
)
CITED_WORK = re.compile(
    r"\b(?:19|20)\d\d(?: \w{3}(?: \d+)?)?\s?[;,]\s?\d+\s?(?:\([\w -]+\))?\s?:\s?\w?\d+|\bdoi:? ?10\."
)
AUTHORS = re.compile(r"(?:\[\d+\]\s*)?[^\W\d][\w’' -]{1,30},? [A-Z]{1,3}[,.]")
NUMERIC = re.compile(r"[\d\s.,:%±()\[\]<>=≤≥/*†–−+-]+|NS|NA")
# A bare line with one of these says something, so it is no heading.
STATEMENT = word_set(
    "no not denies denied is are was were has had will stop stopped start started continue hold give take avoid "
    "he she we i you pt patient stable normal negative positive allergic allergy daily today tomorrow mg mcg ml units"
)
LONGEST_HEADING, SHORTEST_PROSE = 14, 12


def assign_roles(text: str, lines: list[Line]) -> list[Role]:
    bodies = [text[line.body : line.end] for line in lines]
    roles: list[Role] = []
    back_matter: Role | None = None
    in_table = listing = in_article = measurements = False
    for index, (line, body) in enumerate(zip(lines, bodies, strict=True)):
        above = roles[-1] if roles else None
        title = headings.title_of(body) if len(body) < 200 else body
        entry = listing and (above == "heading" or not line.after_blank)
        labelled = above == "heading" and (listing or bodies[index - 1].endswith(":"))
        role: Role = "content"
        if caption := CAPTION.match(body):
            role, in_table = "caption", bool(caption["table"])
        elif above == "caption" and line.runs_on:
            role = "caption"
        elif _is_marked_heading(line, body, title, entry) and index + 1 < len(lines):
            role = "heading"
        elif back_matter == "references" and not _is_plain_prose(body, line):
            role = "references"
        elif (in_table and not _is_finished(body)) or (_is_numeric_row(body) and not measurements):
            role = "table"
        elif AUTHORS.match(body) and CITED_WORK.search(body):
            role = "references"
        elif DEBRIS.fullmatch(body) or not re.search(r"\w" if labelled else r"[^\W\d_]", body):
            role = "debris"
        elif not entry and _is_bare_heading(lines, bodies, index, above, listing):
            role = "heading"
        elif back_matter == "credits":
            role = "credits"

        if role == "heading":
            listing = bool(headings.LISTING.fullmatch(title)) or body.endswith(":")
            back_matter = "references" if headings.REFERENCES.fullmatch(title) else None
            back_matter = "credits" if in_article and headings.CREDITS.fullmatch(title) else back_matter
            in_article |= bool(headings.ARTICLE.fullmatch(title))
            measurements = not in_article and bool(headings.MEASUREMENTS.fullmatch(title))
        elif role == "table" and above == "content" and not line.after_blank and CELL_GAP.search(bodies[index - 1]):
            roles[-1] = "content" if re.search(r"\t\d|\| ?\d", bodies[index - 1]) else "table"  # its header row
        following_blank = index + 1 < len(lines) and lines[index + 1].after_blank
        in_table = in_table and (role == "caption" or (role == "table" and not following_blank))
        roles.append(role)
    return roles


def _is_finished(body: str) -> bool:
    return any(stop.end() == len(body) for stop in STOP.finditer(body, max(0, len(body) - 40)))


def _is_plain_prose(body: str, line: Line) -> bool:
    """A paragraph that follows a reference list without being part of it."""
    cites = line.is_item or body[0] == "[" or AUTHORS.match(body) or re.search(r"(?:19|20)\d\d|http|www\.", body)
    return line.after_blank and not cites and _is_finished(body)


def _is_marked_heading(line: Line, body: str, title: str, entry: bool) -> bool:
    if not title or SPEAKER.match(body) or len(title.split()) > LONGEST_HEADING:
        return False
    if re.match(r"#{1,6} |\*\*[^*.\d]+\*\*$", body) or (body.rstrip("*_").endswith(":") and not STOP.search(title)):
        return True
    return headings.is_known(title) and not (line.is_item and entry)


def _is_numeric_row(body: str) -> bool:
    """A label and columns of bare numbers. A row such as "Potassium | 6.8 | mmol/L" can be read, so it stays."""
    cells = [cell for cell in CELL_GAP.split(body) if cell]
    if len(cells) >= 3:
        return all(NUMERIC.fullmatch(cell) for cell in cells[1:])
    words = body.split()
    numbers = [bool(NUMERIC.fullmatch(word)) for word in words]
    return len(words) >= 5 and all(numbers[-4:]) and sum(numbers) >= 0.5 * len(words) and not _is_finished(body)


def _looks_like_title(line: Line, body: str) -> bool:
    title = headings.title_of(body[:200])
    words = title.lower().split()
    if not 0 < len(words) <= LONGEST_HEADING or title.split()[0].islower() or _is_finished(body):
        return False
    measured = re.search(r"(?<![\w-])\d+(?:[./]\d|\s*$)", title) and not re.match(
        r"(?:Case|Study|Patient|Day) \d", title
    )
    says = STATEMENT.intersection(words[1:] if words[0] == "patient" else words) or LABEL.match(title)
    return not (
        measured or says or SPEAKER.match(body) or CELL_GAP.search(title) or (line.is_item and not line.after_blank)
    )


def _is_bare_heading(lines: list[Line], bodies: list[str], index: int, above: Role | None, listing: bool) -> bool:
    """An unmarked line is a heading if it is shaped like a title and introduces something."""
    line, body = lines[index], bodies[index]
    set_off = line.after_blank or above != "content" or _is_finished(bodies[index - 1])
    if index + 1 == len(lines) or not set_off or not _looks_like_title(line, body):
        return False
    below, below_body = lines[index + 1], bodies[index + 1]
    if below.is_item and not line.is_item and not below.after_blank:
        return True
    if line.is_item and not below.after_blank:  # a numbered problem and its notes
        return False
    if listing and line.after_blank and not below.after_blank and len(body.split()) > 1:
        return True  # or the lines below would be quoted under the heading of the list above
    if headings.qualifies(headings.title_of(body)) and not below.after_blank and len(body.split()) <= 3:
        return bool(re.search(r"(?i)medic|drug|history|results|tests|diagnos|criteria", body))
    if below.after_blank and _looks_like_title(below, below_body) and index + 2 < len(lines):
        below_body = bodies[index + 2]  # a heading straight above a subheading
    return len(below_body.split()) >= SHORTEST_PROSE and bool(STOP.search(below_body))
