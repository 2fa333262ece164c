"""Binary formats that are not read: how each begins, and what to save instead."""

import re

from summarizers.errors import InputError

_OLD_OFFICE, _ZIP = rb"\xd0\xcf\x11\xe0", rb"PK\x03\x04"
_OPEN_DOCUMENT = _ZIP + rb".{26}mimetype.{0,40}application/vnd\.oasis\.opendocument\."
_SLIDES = "Save the slides as PDF."
BY_SIGNATURE = {
    _OLD_OFFICE: "It is encrypted, or in an old Office format. Save it as DOCX or XLSX without a password.",
    _OPEN_DOCUMENT + b"spreadsheet": "It is an OpenDocument spreadsheet (ODS). Save it as XLSX or CSV.",
    _OPEN_DOCUMENT + b"presentation": f"It is an OpenDocument presentation (ODP). {_SLIDES}",
    _OPEN_DOCUMENT: "It is an OpenDocument text (ODT). Save it as DOCX.",
    _ZIP + rb".{26}mimetypeapplication/epub": "It is an EPUB book. Save it as PDF or plain text.",
    rb".{128}DICM[\0-\x08]\0": "It is a DICOM file. Export its report as plain text or PDF.",
    rb"\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a|RIFF.{4}WEBP|\0.{3}ftyp(?:hei|avif)": (
        "It is an image. Run OCR on it first."
    ),
    rb"RIFF.{4}WAVE|ID3[\2-\4]|OggS\0|fLaC\0|\0.{3}ftyp": "It is a recording. Export its transcript as VTT or SRT.",
    rb"SQLite format 3\0": "It is an SQLite database. Export the table as CSV.",
    rb"PAR1\x15": "It is a Parquet file. Export the table as CSV or JSON Lines.",
}
# These share their container with other formats.
BY_EXTENSION = {
    "msg": "It is an Outlook message (MSG). Paste its text, or save it as plain text or PDF.",
    **dict.fromkeys(("ppt", "pptx", "ppsx"), f"It is a PowerPoint presentation. {_SLIDES}"),
    "key": f"It is a Keynote presentation. {_SLIDES}",
    "pages": "It is a Pages document. Export it as DOCX.",
    "numbers": "It is a Numbers spreadsheet. Export it as XLSX or CSV.",
    "xlsb": "It is a binary Excel workbook (XLSB). Save it as XLSX.",
    **dict.fromkeys(("xps", "oxps"), "It is an XPS document. Save it as PDF."),
    "enlx": "It is an EndNote library. Export the records as RIS, with their abstracts.",
}


def refuse_unread(head: bytes, extension: str, *, is_office: bool) -> None:
    if extension in BY_EXTENSION and re.match(_OLD_OFFICE + b"|" + _ZIP, head):
        raise InputError(BY_EXTENSION[extension])
    for signature, reason in BY_SIGNATURE.items():
        if re.match(signature, head, re.S):
            raise InputError(reason)
    if re.match(_ZIP, head) and not is_office:
        raise InputError("It is a ZIP archive. Unpack it, or name it .docx or .xlsx if it is one.")
