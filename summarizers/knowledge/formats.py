"""Vocabulary files, each read as a stream: MeSH descriptor XML, OBO and UMLS MRCONSO."""

import gzip
import re
from collections.abc import Iterator
from io import TextIOWrapper
from itertools import chain, groupby
from pathlib import Path
from typing import IO, cast

from summarizers.errors import InputError
from summarizers.knowledge.index import Concept, Entry, Kind

_OBO_SYNONYM = re.compile(r'synonym: "((?:[^"\\]|\\.)*)" EXACT')
_OBO_KINDS: dict[str, Kind] = {"DOID": "disease", "MONDO": "disease", "HP": "disease", "CHEBI": "drug", "DRON": "drug"}
_UMLS_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("T019", "T020", "T037", "T046", "T047", "T048", "T184", "T190", "T191"), "disease"),
    **dict.fromkeys(("T121", "T195", "T200"), "drug"),
}


def read_vocabulary_file(path: Path) -> Iterator[Entry]:
    """The format is told by the content. The file may be gzipped."""
    with _open(path) as file:
        opening = file.read(4096).removeprefix(b"\xef\xbb\xbf").lstrip()
        file.seek(0)
        if opening.startswith(b"<"):
            yield from _read_mesh(file)
        elif re.match(rb"C\w+\|[A-Z]{3}\|", opening):
            yield from _read_mrconso(_lines(file), _umls_kinds(path.with_name(path.name.replace("CONSO", "STY")), path))
        elif re.search(rb"^(format-version:|\[Term\])", opening, re.MULTILINE):
            yield from _read_obo(_lines(file))
        else:
            raise InputError(f"{path.name} is not MeSH descriptor XML, OBO or MRCONSO.")


def _open(path: Path) -> IO[bytes]:
    return cast(IO[bytes], gzip.open(path)) if path.suffix == ".gz" else path.open("rb")


def _lines(file: IO[bytes]) -> Iterator[str]:
    return map(str.strip, TextIOWrapper(file, encoding="utf-8-sig", errors="replace"))


def _read_mesh(file: IO[bytes]) -> Iterator[Entry]:
    from defusedxml.ElementTree import iterparse

    for _, record in iterparse(file):
        if record.tag != "DescriptorRecord":
            continue
        trees = [number.text or "" for number in record.iterfind("TreeNumberList/TreeNumber")]
        kind: Kind = "other"
        if any(number.startswith(("C", "F03")) for number in trees):
            kind = "disease"
        elif record.find("PharmacologicalActionList") is not None or any(number.startswith("D27") for number in trees):
            kind = "drug"
        if name := record.findtext("DescriptorName/String"):
            terms = [term.text or "" for term in record.iterfind("ConceptList/Concept/TermList/Term/String")]
            yield Entry(Concept(record.findtext("DescriptorUI") or name, name, kind), terms)
        record.clear()


def _read_obo(lines: Iterator[str]) -> Iterator[Entry]:
    stanza, fields, synonyms = "", dict[str, str](), list[str]()
    for line in chain(lines, ["[End]"]):
        if line.startswith("["):
            if stanza == "[Term]" and fields.keys() >= {"id", "name"} and fields.get("is_obsolete") != "true":
                kind = _OBO_KINDS.get(fields["id"].partition(":")[0], "other")
                yield Entry(Concept(fields["id"], fields["name"], kind), synonyms)
            stanza, fields, synonyms = line, {}, []
        elif synonym := _OBO_SYNONYM.match(line):
            synonyms.append(re.sub(r"\\(.)", r"\1", synonym[1]))
        else:
            tag, _, value = line.partition(":")
            fields[tag] = value.partition(" ! ")[0].strip()


def _umls_kinds(mrsty: Path, mrconso: Path) -> dict[str, Kind]:
    if mrsty == mrconso or not mrsty.is_file():
        return {}
    with _open(mrsty) as file:
        rows = (line.split("|") for line in _lines(file))
        return {row[0]: _UMLS_KINDS[row[1]] for row in rows if len(row) > 1 and row[1] in _UMLS_KINDS}


def _read_mrconso(lines: Iterator[str], kinds: dict[str, Kind]) -> Iterator[Entry]:
    rows = (line.split("|") for line in lines)
    english = (row for row in rows if len(row) > 16 and row[1] == "ENG" and row[16] in ("N", ""))
    for identifier, group in groupby(english, key=lambda row: row[0]):
        atoms = list(group)
        preferred = max(atoms, key=lambda row: (row[2] == "P", row[4] == "PF", row[6] == "Y"))
        yield Entry(Concept(identifier, preferred[14], kinds.get(identifier, "other")), [row[14] for row in atoms])
