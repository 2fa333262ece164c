"""XML, an article at a time. No DTD or external entity is ever loaded."""

from collections.abc import Iterator
from html.entities import html5
from typing import BinaryIO

from lxml import etree

from summarizers.errors import InputError
from summarizers.text.readers import jats, limits, pubmed
from summarizers.text.readers.markup import Element
from summarizers.text.readers.records import Record, Skipped

READERS = {"article": jats.record, "PubmedArticle": pubmed.record, "PubmedBookArticle": pubmed.record}
CHUNK_BYTES = 1 << 16


def records(name: str, stream: BinaryIO) -> Iterator[Record | Skipped]:
    number = 0
    for number, article in enumerate(_articles(stream), 1):
        _simplify(article)
        yield READERS[article.tag](article, name if article.getparent() is None else f"{name}:{number}")
        article.clear()
        if (previous := article.getprevious()) is not None and article.getparent() is not None:
            article.getparent().remove(previous)
    if not number:
        raise InputError("It is XML, but neither a JATS article nor a PubMed export.")


def _articles(stream: BinaryIO) -> Iterator[Element]:
    tags = [f"{{*}}{tag}" for tag in READERS]
    parser = etree.XMLPullParser(
        tag=tags, resolve_entities=False, load_dtd=False, no_network=True, remove_comments=True
    )
    pending = 0
    try:
        chunk = stream.read(CHUNK_BYTES).lstrip()
        while chunk:
            pending += len(chunk)
            limits.check(pending, limits.MAX_FILE_BYTES, "bytes in one article")
            parser.feed(chunk)
            for _, article in parser.read_events():
                pending = 0
                yield article
            chunk = stream.read(CHUNK_BYTES)
        parser.close()
    except etree.XMLSyntaxError as error:
        raise InputError(f"Its XML is damaged, cut short or in another encoding, at line {error.lineno}.") from None


def _simplify(article: Element) -> None:
    """Drops namespaces, and spells out the named characters that the unread DTD would have defined."""
    for element in article.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    for entity in list(article.iter(etree.Entity)):
        if f"{entity.name};" not in html5:
            raise InputError(f"It uses the entity {entity.text}, and entities are not resolved.")
        character = etree.Element("character")
        character.text, character.tail = html5[f"{entity.name};"], entity.tail
        entity.getparent().replace(entity, character)
