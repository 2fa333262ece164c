"""One record of a PubMed XML export."""

from summarizers.text.readers.jats import role
from summarizers.text.readers.markup import Element, text_in
from summarizers.text.readers.records import Record, Skipped, citation_record


def record(article: Element, default_id: str) -> Record | Skipped:
    paragraphs = []
    for section in article.findall(".//Abstract/AbstractText") or article.findall(".//OtherAbstract[1]/AbstractText"):
        label = section.get("Label", "")
        if text := text_in(section, role):
            paragraphs.append(text if label in ("", "UNLABELLED") else f"{label}: {text}")
    title = text_in(article.find(".//ArticleTitle"), role) or text_in(article.find(".//BookTitle"), role)
    return citation_record(article.findtext(".//PMID", "").strip() or default_id, "\n\n".join(paragraphs), title)
