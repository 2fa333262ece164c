"""Each word and number of a note, in any format, is in a sentence, a heading or the list of what was left out."""

import csv
import html
import io
import json
import random
import re
import textwrap
from collections import Counter

import openpyxl
import pytest

from summarizers.text.document import count_words
from summarizers.text.parse import parse
from summarizers.text.quoting import whole_quotations
from tests.readers.test_documents import docx, paragraph, run
from tests.readers.test_pdf import pdf, put

HEADINGS = [
    "Plan",
    "Allergies",
    "Recent Labs",
    "Wound Care",
    "References",
    "Funding",
    "Methods",
    "Additional information",
]
LINES = [
    "She was given {w} {n} mg at night and felt {w} by the morning.",
    "# {W} - hold {w}, recheck {n}",
    "Diagnoses: 1. {W} 2. {W} stage {n} 3. {W}",
    "A. {W}, biopsy: {w} in {n} cores.",
    "{W} {n} mg daily. (Not taking: {w})",
    "Figure {n} {W} stitch placed.",
    "Table {n}. {W}",
    "{W} {n} {n} {n} {n}",
    "{n}/{n}",
    "[x] {W} [ ] {W}",
    "Pain was {w} [{n}].",
    "ADDENDUM: {w} was {n}.",
    "See doi:10.1000/{w}",
    "Name: {W} {W}",
    "Yours sincerely",
]


def note(seed):
    """Blocks of (kind, text), or of ("table", rows). Most words are made up, so each is told from every other."""
    chance = random.Random(seed)

    def made_up(slot):
        word = "".join(chance.choice("bdgkmnprstv") + chance.choice("aeiou") for _ in range(4))
        return {"w": word, "W": word.title(), "n": str(chance.randint(10, 999))}[slot[1]]

    def filled(template):
        return re.sub(r"\{(\w)\}", made_up, template)

    blocks = [("paragraph", filled("The patient was admitted with {w} and takes {w} {n} mg daily."))]
    for _ in range(chance.randint(4, 14)):
        kind = chance.choice(["heading", "item", "table", *["paragraph"] * 3])
        if kind == "table":
            blocks.append((kind, [[filled(cell) for cell in ("{W}", "{n}", "{n}")] for _ in range(2)]))
        else:
            blocks.append((kind, chance.choice(HEADINGS) if kind == "heading" else filled(chance.choice(LINES))))
    return blocks


def as_plain(blocks, gap="\n"):
    forms = {"heading": "{}:".format, "item": "- {}".format, "table": lambda rows: "\n".join(map("\t".join, rows))}
    return gap.join(forms.get(kind, str)(content) for kind, content in blocks)


def as_html(blocks):
    tags = {"heading": "h2", "item": "li", "paragraph": "p"}
    return "".join(
        f"<table>{''.join('<tr><td>' + '<td>'.join(row) for row in content)}</table>"
        if kind == "table"
        else f"<{tags[kind]}>{html.escape(content)}</{tags[kind]}>"
        for kind, content in blocks
    )


def as_markdown(blocks):
    def table(rows):
        return "\n".join(" | ".join(row) for row in (rows[0], ["--"] * 3, rows[1]))

    forms = {"heading": "## {}".format, "item": "- {}".format, "table": table}
    return "\n\n".join(forms.get(kind, str)(content) for kind, content in blocks)


def as_docx(blocks):
    def table(rows):
        cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
        return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"

    forms = {"heading": lambda text: paragraph(run(text, "<w:b/>")), "table": table}
    return docx(*(forms.get(kind, paragraph)(content) for kind, content in blocks))


def as_pdf(blocks):
    page, y = [], 110
    for kind, content in blocks:
        for row in content if kind == "table" else [[line] for line in textwrap.wrap(content, 90)]:
            page += [put(50 + 150 * place, y, cell, bold=kind == "heading") for place, cell in enumerate(row)]
            y += 13
        y += 10
    return pdf(page)


def as_csv(blocks):
    file = io.StringIO()
    csv.writer(file).writerows([["id", "text"], ["a", as_plain(blocks)]])
    return file.getvalue().encode("cp1252")


def as_xlsx(blocks):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["text"], [as_plain(blocks)]):
        book.active.append(row)
    book.save(file)
    return file.getvalue()


FORMATS = {
    "a.txt": as_plain,
    "spaced.txt": lambda blocks: as_plain(blocks, "\r\n\r\n").encode("utf-16"),
    "flat.txt": lambda blocks: as_plain(blocks, "  ").replace("\n", "  "),
    "a.md": as_markdown,
    "a.html": as_html,
    "a.docx": as_docx,
    "a.pdf": as_pdf,
    "a.csv": as_csv,
    "a.xlsx": as_xlsx,
    "a.jsonl": lambda blocks: json.dumps({"text": as_plain(blocks)}),
}


def words(text):
    """Without a list's own numbers and ticks."""
    return Counter(word for word in re.findall(r"[a-z]+|\d+", text.lower()) if len(word) > 1)


@pytest.mark.parametrize("name", FORMATS)
def test_nothing_is_lost(read_one, name):
    for seed in range(40):
        blocks = note(seed)
        document = parse(read_one(name, FORMATS[name](blocks)).for_task("summary")[0])
        headings = [document.text[aside.start : aside.end] for aside in document.asides if aside.kind == "heading"]
        read = " ".join([*(sentence.text for sentence in document.sentences), *headings])
        unread = " ".join(part.text for part in document.unread)
        assert not words(as_plain(blocks)) - words(f"{read} {unread}"), seed
        assert not {"table", "caption", "credits"}.intersection(part.kind for part in document.unread), seed


def test_a_whole_note_has_every_sentence_and_is_no_longer_than_the_note():
    for seed in range(300):
        document = parse(as_plain(note(seed)))
        whole = " ".join(line.text for line in whole_quotations(document.sentences))
        assert not words(" ".join(sentence.text for sentence in document.sentences)) - words(whole), seed
        assert count_words(whole) <= count_words(document.text), seed
