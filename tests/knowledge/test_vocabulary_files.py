import gzip

import pytest

from summarizers.errors import InputError
from summarizers.knowledge import Concept, ConceptFinder, load_vocabulary, vocabulary

MESH = """<?xml version="1.0"?>
<!DOCTYPE DescriptorRecordSet SYSTEM "absent.dtd">
<DescriptorRecordSet><DescriptorRecord>
<DescriptorUI>D1</DescriptorUI><DescriptorName><String>Harbour Fever</String></DescriptorName>
<TreeNumberList><TreeNumber>C01.1</TreeNumber></TreeNumberList>
<ConceptList><Concept><TermList><Term><String>Dock Ague</String></Term><Term><String>HARP</String></Term>
</TermList></Concept></ConceptList></DescriptorRecord></DescriptorRecordSet>"""
OBO = """format-version: 1.2

[Term]
id: DOID:1
name: Harbour Fever
synonym: "dock ague" EXACT []
synonym: "chill" BROAD []

[Term]
id: DOID:2
name: chill
is_obsolete: true
"""
MRCONSO = """C1|ENG|S|L|PF|S|Y|A||||X|ET|1|dock ague|0|N||
C1|ENG|P|L|PF|S|Y|A||||X|MH|1|Harbour Fever|0|N||
C1|FRE|P|L|PF|S|Y|A||||X|MH|1|chill|0|N||
"""


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "second-opinion"


def written(path, text):
    path.write_bytes(gzip.compress(text.encode()) if path.suffix == ".gz" else text.encode())
    return path


@pytest.mark.parametrize(
    ("name", "text", "identifier"),
    [("desc.xml", MESH, "D1"), ("desc.gz", MESH, "D1"), ("do.obo", OBO, "DOID:1"), ("MRCONSO.RRF", MRCONSO, "C1")],
)
def test_formats(tmp_path, name, text, identifier):
    written(tmp_path / "MRSTY.RRF", "C1|T047|B2|Disease or Syndrome|AT1||\n")
    loaded = load_vocabulary(written(tmp_path / name, text))
    assert loaded.lookup("Dock agues") == Concept(identifier, "Harbour Fever", "disease")
    assert loaded.lookup("chill") is None


def test_acronyms_count_only_in_capitals(tmp_path):
    finder = ConceptFinder("", load_vocabulary(written(tmp_path / "desc.xml", MESH)))
    assert [mention.start for mention in finder.find("HARP is no harp")] == [0]


def test_a_file_is_indexed_once_and_again_when_it_changes(tmp_path, cache):
    path = written(tmp_path / "do.obo", OBO)
    load_vocabulary(path)
    (index,) = cache.iterdir()
    built = index.stat().st_mtime_ns
    load_vocabulary(path)
    assert index.stat().st_mtime_ns == built
    assert load_vocabulary(written(path, OBO.replace("dock", "quayside"))).lookup("quayside ague")


def test_works_without_a_cache_folder(tmp_path, cache):
    cache.parent.write_text("a file is in the way")
    assert load_vocabulary(written(tmp_path / "do.obo", OBO)).lookup("dock ague")


def test_the_environment_chooses_the_vocabulary(tmp_path, monkeypatch):
    monkeypatch.setenv("SECOND_OPINION_VOCABULARY", str(written(tmp_path / "do.obo", OBO)))
    assert vocabulary.__wrapped__().name == "do.obo"


@pytest.mark.parametrize("text", ["", "plain words", "<a>", "<a/>", "format-version: 1.2"])
def test_unusable_files_are_named_and_leave_no_index(tmp_path, cache, text):
    with pytest.raises(InputError, match="terms"):
        load_vocabulary(written(tmp_path / "terms", text))
    assert not list(cache.iterdir())


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="absent"):
        load_vocabulary(tmp_path / "absent")


def test_external_entities_are_refused(tmp_path):
    entity = f'[<!ENTITY x SYSTEM "{written(tmp_path / "other.txt", "words").as_uri()}">]'
    text = MESH.replace('SYSTEM "absent.dtd"', entity).replace("Dock Ague", "&x;")
    with pytest.raises(InputError, match="EntitiesForbidden"):
        load_vocabulary(written(tmp_path / "desc.xml", text))
