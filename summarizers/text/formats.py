"""Tells a text that is really a file format from prose, by more than its first word."""

import re
from dataclasses import dataclass

from summarizers.errors import InputError

OPENING_CHARACTERS = 100_000

_OPEN_IT = "Save it as a file, and open that."
_AS_RIS = "Export the records as RIS, with their abstracts."
_FROM_PUBMED = 'In PubMed, save the records with Format set to "PubMed".'
_AS_DOCUMENT = "Export the note or report as plain text, PDF or DOCX."

_PROLOG = r"(?:<\?[^>]*>\s*|<!--(?s:.*?)-->\s*)*+"
_TIME = r"(?:\d{1,3}:)?\d{1,2}:\d{1,2}[.,]\d{1,3}"
CUE_TIMING = rf"{_TIME}(?: *-{{1,2}}> *{_TIME}.*|,{_TIME} *)"
_CITATION = r"\.\s(?:19|20)\d\d(?:\s[A-Z][a-z]{2}[\w\s-]{0,12})?(?:[;:]\S|\.\s(?:doi|Epub|Online|PMID))"
# A copied article has a citation and a PMID too, but above its text.
_RECORD_END = r"\nPMID: \d+ *(?:\[.*\])?(?:\s*\Z|\s+Conflict of interest|\n\s+\d+\. )"
_IN_PARAGRAPH = r"(?:.|\n(?!\n))"


@dataclass(frozen=True)
class Format:
    name: str
    opening: str
    advice: str

    def refusal(self) -> InputError:
        return InputError(f"It is {self.name}, which can't be summarized as it stands. {self.advice}")


# The first that fits counts.
FORMATS = {
    "hl7": Format(
        "an HL7 v2 message",
        r"(?:MSH|FHS|BHS)\|\^~\\?&|(?:(?:EVN|PID|PV1|ORC|OBR|OBX|NTE|TXA)\|\w*\|.*\|.*\s*){2}",
        _AS_DOCUMENT,
    ),
    "fhir": Format(
        "a FHIR resource",
        rf'(?:\[\s*)?\{{\s*(?=")(?s:.*)"resourceType"\s*:\s*"[A-Z]|{_PROLOG}<\w+\s[^>]*=\s*["\']http://hl7\.org/fhir',
        _AS_DOCUMENT,
    ),
    "cda": Format("an HL7 CDA document", rf"{_PROLOG}<(?:\w+:)?ClinicalDocument\b", _AS_DOCUMENT),
    "endnote xml": Format("an EndNote XML export", rf"{_PROLOG}<xml>\s*<records>", _AS_RIS),
    "office xml": Format(
        "an Office XML file", rf"{_PROLOG}<(?:Workbook|w:word|pkg:package)", "Save it as DOCX or XLSX."
    ),
    "html": Format("a web page's HTML", rf"{_PROLOG}(?i:<!doctype html|<html[\s>])", _OPEN_IT),
    "xml": Format("XML", r"<\?xml|<!DOCTYPE|<(?:article|pmc-articleset|PubmedArticleSet)[\s>]", _OPEN_IT),
    "json": Format("JSON", r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:', _OPEN_IT),
    "rtf": Format("RTF", r"\{\\rtf", "Save it as DOCX or plain text."),
    "latex": Format("LaTeX", r"(?:%.*\s+)*+\\documentclass\b", "Use the PDF that it makes."),
    "subtitles": Format(
        "a WebVTT or SRT transcript", rf"WEBVTT\b(?s:.*?)\n *{CUE_TIMING}\n|(?:\d+ *\n)?{CUE_TIMING}\n", _OPEN_IT
    ),
    "medline": Format("a MEDLINE export", r"PMID- *\d+ *\n[A-Z]{2,4} *- ", _OPEN_IT),
    "ris": Format("a RIS export", r"(?:.*\n){0,8}TY(?:  - .*| - [A-Z]{3,7} *)\n+[A-Z][A-Z0-9]  ?- ", _OPEN_IT),
    "endnote": Format("an EndNote export", r"%0 [A-Z].*\n+%\S ", _OPEN_IT),
    "web of science": Format("a Web of Science export", r"FN .*\nVR \d.*\s+PT [A-Z]|PT [JBSPC]\n(?:AU|TI) ", _OPEN_IT),
    "pubmed abstracts": Format(
        "PubMed's abstract text",
        rf"(?>(?:\d+\. )?[A-Z].{{1,150}}?{_CITATION})(?s:.*?){_RECORD_END}|1\. (?s:.*?)\nPMID: \d+.*\n\n\n2\. ",
        _FROM_PUBMED,
    ),
    "pubmed summaries": Format(
        "PubMed's summary text, without abstracts",
        rf"(?>\d+: {_IN_PARAGRAPH}{{1,5000}}?(?={_CITATION})){_IN_PARAGRAPH}{{1,300}}?PMID:\s\d+[.;]",
        _FROM_PUBMED,
    ),
    "bibtex": Format("BibTeX", r"(?:.*\n){0,8}@[A-Za-z]+ *\{[^\s,]*,\s*[\w-]+ *=", _AS_RIS),
    "ovid": Format(
        "an Ovid text export",
        r"(?:.*\n)*?<\d+>\s+(?:(?:VN|DB|UI|AN) +- |(?:Unique Identifier|Accession Number|Title|Database) *\n )",
        _AS_RIS,
    ),
    "refworks": Format("a RefWorks export", r"RT [A-Z].*\n(?:[A-Z][A-Z0-9] .*\n){0,30}?(?:A1|T1) ", _AS_RIS),
    "scopus": Format("a Scopus text export", r"Scopus\s+EXPORT DATE:", _AS_RIS),
    "embase": Format("an Embase text export", r"(?:.*\n){0,30}RECORD 1\s+TITLE\n ", _AS_RIS),
    "cochrane": Format("a Cochrane Library text export", r"Record #\d+ of \d+\s+(?:ID|AU): ", _AS_RIS),
    "email": Format(
        "an email or web archive (MIME)",
        r"(?:From .*\n)?(?:[\w-]+:.*\n|[ \t].*\n)*?"
        r"(?i:MIME-Version: 1|Content-Type: (?:text|multipart)/|Message-ID:\s+<\S+@|Content-Transfer-Encoding: )",
        "Paste the message's text, or save it as plain text or PDF.",
    ),
}


def format_of(text: str) -> str | None:
    """A key of `FORMATS`, or None for prose."""
    opening = re.sub(r"\r\n?", "\n", text[:OPENING_CHARACTERS]).lstrip("\ufeff").lstrip()
    return next((key for key, known in FORMATS.items() if re.match(known.opening, opening)), None)


def require_prose(text: str) -> None:
    if key := format_of(text):
        raise FORMATS[key].refusal()
