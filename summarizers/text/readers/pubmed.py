"""One record of a PubMed XML export."""

from dataclasses import replace

from summarizers.text.readers.jats import role
from summarizers.text.readers.markup import Element, line_in
from summarizers.text.readers.records import LeftOut, Record, Skipped, citation_record


def record(article: Element, default_id: str) -> Record | Skipped:
    title, unread = line_in(next(article.iter("ArticleTitle"), article.find(".//BookTitle")), role)
    paragraphs = []
    for section in article.findall(".//Abstract/AbstractText") or article.findall(".//OtherAbstract[1]/AbstractText"):
        label = section.get("Label", "")
        text, passed_over = line_in(section, role)
        unread += passed_over
        if text:
            paragraphs.append(text if label in ("", "UNLABELLED") else f"{label}: {text}")
    entry = citation_record(article.findtext(".//PMID", "").strip() or default_id, "\n\n".join(paragraphs), title)
    if isinstance(entry, Skipped):
        return entry
    return replace(entry, left_out=tuple(LeftOut(block.kind, block.text) for block in unread))
