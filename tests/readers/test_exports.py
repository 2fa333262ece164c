import pytest

from summarizers.text.readers import Record, Skipped

MEDLINE = """PMID- 1
TI  - Rest for
      sprains
AB  - AIM OF STUDY: To test rest. RESULTS: It
      helped.
AU  - Roe J

PMID- 2
TI  - A letter
"""
RIS = """TY  - JOUR
ID  - 1
T1  - Rest for sprains
N2  - AIM OF STUDY: To test rest.
RESULTS: It helped.
ER  -
TY  - JOUR
ID  - 2
TI  - A letter
ER  -
"""
PUBMED = """<PubmedArticleSet><PubmedArticle><PMID>1</PMID><ArticleTitle>Rest for <i>sprains</i></ArticleTitle>
<Abstract><AbstractText Label="AIM OF STUDY">To test rest.</AbstractText>
<AbstractText Label="RESULTS">It helped.</AbstractText></Abstract></PubmedArticle>
<PubmedArticle><PMID>2</PMID><ArticleTitle>A letter</ArticleTitle></PubmedArticle></PubmedArticleSet>"""
JATS = """<!DOCTYPE article SYSTEM "absent.dtd"><article><front><article-meta>
<title-group><article-title>Rest for sprains</article-title></title-group>
<abstract abstract-type="teaser"><p>Feet up.</p></abstract>
<abstract><sec><title>Results</title><p>It helped.</p></sec></abstract></article-meta></front>
<body><sec><label>1</label><title>Methods</title>
<p>Sprains are common.<xref ref-type="bibr">1</xref>,<xref ref-type="bibr">2</xref> Ice is cold
[<xref ref-type="bibr">3</xref>]. We gave 5&nbsp;&micro;g<fig><caption><p>An ankle.</p></caption></fig></p>
<list><list-item><p>Count 4 x 10<sup>9</sup>/L</p></list-item></list></sec></body>
<back><ref-list><ref>Roe J. Ankles.</ref></ref-list></back></article>"""


@pytest.mark.parametrize(("name", "content"), [("a.nbib", MEDLINE), ("a.ris", RIS), ("a.xml", PUBMED)])
def test_citation_exports_agree(read_all, name, content):
    assert read_all(name, content) == [
        Record("1", "AIM OF STUDY: To test rest.\n\nRESULTS: It helped.", title="Rest for sprains"),
        Skipped("2", "The record has no abstract."),
    ]


WHOLE = {
    "a.ris": "TY  - JOUR\nID  - {0}\nAB  - Rest helped. Ice did not help.\nPY  - 2020\nER  -\n",
    "a.nbib": "PMID- {0}\nAB  - Rest helped. Ice did not help.\nDP  - 2020\nSO  - Ankles.\n\n",
}


@pytest.mark.parametrize("name", WHOLE)
def test_an_export_that_is_cut_short_says_so_and_gives_no_half_abstract(read_all, name):
    first, second = (WHOLE[name].format(number) for number in (1, 2))
    one, two = (Record(number, "Rest helped. Ice did not help.") for number in "12")
    cut = "The file ends in the middle of a record: it seems to be cut short."
    assert read_all(name, first + second) == [one, two]
    assert read_all(name, first + second.partition(" Ice")[0]) == [one, Skipped("2", cut)]
    assert read_all(name, first + second.partition("20")[0]) == [one, two, Skipped(f"The rest of {name}", cut)]
    assert read_all(name, first.partition(" not")[0]) == [Skipped("1", cut)]
    assert read_all(name, first.partition("help.")[0] + "help.") == [one]


def test_half_an_emoji_does_not_turn_a_statement_into_a_question(read_one):
    assert read_one("a.jsonl", r'{"source": "No pain \ud83d\ude00 \ud83d"}').source == "No pain 😀 \ufffd"


def test_jats(read_one, as_parsed):
    record = read_one("a.nxml", JATS)
    assert record.source.startswith("Methods\n\nSprains are common [1,2]. Ice is cold [3]. We gave 5 µg\n\n")
    assert record.for_task("title") == ("Results: It helped.", "Rest for sprains")
    assert as_parsed(record) == (
        ["Sprains are common.", "Ice is cold.", "Methods: We gave 5 µg", "Methods: Count 4 x 10^9/L"],
        {"front matter": "Feet up.", "caption": "An ankle.", "citation": "[1,2]\n[3]", "references": "Roe J. Ankles."},
    )


def test_an_external_entity_is_not_resolved(refusal, tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("private words")
    xml = f'<!DOCTYPE article [<!ENTITY x SYSTEM "{private.as_uri()}">]><article><body><p>&x;</p></body></article>'
    assert "entities are not resolved" in refusal("a.xml", xml)


@pytest.mark.parametrize(("content", "cause"), [(JATS[:-30], "cut short"), ("<menu><dish/></menu>", "neither")])
def test_other_xml_is_refused(refusal, content, cause):
    assert cause in refusal("a.xml", content)
