import gzip

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from summarizers.text.readers.decoding import decoded

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
SAID = "Zoë’s fever was 39 °C; she had ½ of the 25 µg dose."


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("a.txt", "{}"),
        ("a.md", "{}"),
        ("a.csv", "id,text\r\n1,{}\r\n"),
        ("a.tsv", "id\ttext\r1\t{}\r"),
        ("a.jsonl", '{{"text": "{}"}}'),
        ("a.ris", "TY  - JOUR\r\nAB  - {}\r\nER  - \r\n"),
        ("a.nbib", "PMID- 1\nAB  - {}\n"),
    ],
)
def test_each_text_format_in_each_encoding(read_one, name, layout, encoding):
    data = layout.format(SAID).encode(encoding)
    assert read_one(name, data).source == read_one(f"{name}.gz", gzip.compress(data)).source == SAID


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_first_accent_may_come_after_many_megabytes(encoding):
    text = "No change overnight.\n" * 500_000 + SAID
    assert decoded(text.encode(encoding)).endswith(f"overnight.\n{SAID}")


@settings(derandomize=True, deadline=None)
@given(st.text('ab 12-=|"{\nβ₂°±≥→☒😀', min_size=1), st.sampled_from(ENCODINGS[:3]))
@example("Anti-β2 was 40 ± 2; charset=windows-1252", "utf-8")
def test_unicode_is_never_taken_for_windows_text(text, encoding):
    assert decoded(text.encode(encoding)) == text
