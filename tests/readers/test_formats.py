import io
import zipfile

import pytest

from summarizers.errors import InputError
from summarizers.text.intake import accept
from summarizers.text.readers import Record

UNREAD = {
    "MSH|^~\\&|LAB|A|||20240309||ORU^R01|7|P|2.3\rOBX|1|TX|||No growth\r": "HL7 v2",
    "OBX|1|TX|||There is no\nOBX|2|TX|||growth.\n": "HL7 v2",
    '{"id": "7", "resourceType": "Observation"}\n{"resourceType": "Patient"}': "FHIR",
    '<?xml version="1.0"?>\n<Bundle xmlns="http://hl7.org/fhir"></Bundle>': "FHIR",
    '<?xml version="1.0"?><!-- made today --><ClinicalDocument xmlns="urn:hl7-org:v3"/>': "CDA",
    '<?xml version="1.0"?><xml><records><record/></records></xml>': "EndNote",
    "1. Ankle Res. 2021 Mar;4(2):11-9.\n\nRest.\n\nRoe J.\n\nIt helped.\n\nPMID: 77 [Indexed for MEDLINE]\n": "PubMed",
    "1: Roe J. Rest for sprains. Ankle Res. 2021\nMar;4(2):11-9. doi: 10.1/x. PMID:\n77; PMCID: PMC1.\n": "PubMed",
    "% my list\n@article{roe21,\n  title = {Rest}\n}": "BibTeX",
    "Database: Ovid MEDLINE(R)\n\n<1>\nUnique Identifier\n  77\nTitle\n  Rest.\n": "Ovid",
    "RT Journal Article\nSR Electronic(1)\nA1 Roe,J\nT1 Rest\n": "RefWorks",
    "From: al@example.org\nSubject: Results\nMIME-Version: 1.0\n\nAll is w=\nell.": "email",
    "{\\rtf1 Cough.}": "RTF",
}


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.json", "a.ris", "a.xml", "a.md", "-"])
@pytest.mark.parametrize(("content", "format_name"), UNREAD.items())
def test_an_unread_format_is_named_whatever_the_extension(refusal, name, content, format_name):
    assert format_name in refusal(name, content)
    assert format_name in refusal(name, content.encode("utf-16"))


@pytest.mark.parametrize(
    ("content", "format_name"),
    [*UNREAD.items(), ("WEBVTT\r\n\r\n00:01.000 --> 00:02.000\r\nAl: The scan was clear.", "WebVTT")],
)
def test_a_pasted_format_is_not_taken_for_prose(content, format_name):
    with pytest.raises(InputError, match=format_name):
        accept(content)


@pytest.mark.parametrize(
    "opening",
    [
        "MSH level was normal.",
        "PID | treated in 2019",
        "FN risk is high.\nVR therapy was tried.",
        "PT J\nwalks with a frame.",
        "RT Knee pain\nPT was started.",
        "TY - for the referral\nPT - a man of 70",
        "%0 of the doses were missed.",
        "1. Gout. 2019: first attack.\n\nSee PMID: 77 for the dose.",
        "1\n08:00 --> 09:00 dialysis",
        "WEBVTT captions helped her to follow the visit.",
        "From: Dr Roe\nTo: Dr Poe\nSubject: Results",
        "@home {with carers, twice a day}",
        '{"Dizzy"} was her word.',
        "<1> Asthma",
        "Ankle Res. 2021 Mar;4(2):11-9.\nPMID: 77\nA sprain that would not heal",
    ],
)
def test_a_note_that_starts_like_a_format_is_a_note(read_one, opening):
    note = f"{opening}\nShe is well and will go home in the morning."
    assert read_one("a.txt", note).source == note
    assert accept(note).sentences


def archive(name, content):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as opened:
        opened.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "format_name"),
    [
        ("a.docx", archive("mimetype", "application/vnd.oasis.opendocument.text"), "ODT"),
        ("a.ods", archive("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), "ODS"),
        ("a.pptx", archive("ppt/presentation.xml", "<p/>"), "PowerPoint"),
        ("a.msg", b"\xd0\xcf\x11\xe0rest", "Outlook"),
        ("IM0001", bytes(128) + b"DICM\2\0\0\0", "DICOM"),
        ("a.eml", b"From: Al\nSubject: Results\n\nAll is well.", "email"),
    ],
)
def test_other_files_are_named(refusal, name, content, format_name):
    assert format_name in refusal(name, content)


@pytest.mark.parametrize("name", ["a.txt", "a.ris", "-"])
@pytest.mark.parametrize(
    ("head", "layout"),
    [
        ("", "%0 Journal Article\n%T Rest\n%M {0}\n%X Rest helped\n{0} people.\n\n"),
        ("FN Web of Science\nVR 1.0\n", "PT J\nTI Rest\nID PAIN\nAB Rest helped\n   {0} people.\nUT {0}\nER\n\n"),
    ],
)
def test_endnote_and_web_of_science_give_records(read_all, name, head, layout):
    found = read_all(name, head + layout.format(12) + layout.format(30))
    assert found == [Record(number, f"Rest helped {number} people.", title="Rest") for number in ("12", "30")]
