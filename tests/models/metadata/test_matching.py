"""Which article a document is, which source a value comes from, and which spellings are one journal."""

import pytest

from corpusdx._models import marts
from ingest.metadata.records import citation, jats, load, load_corpus, pubmed, rows, save
from support import cli


def documents(columns):
    sql = f"select document_id, {columns} from document_metadata order by corpus, document_id"
    return rows(sql, "document_metadata")


def load_bioc(name, **infons):
    text = "".join(
        f"<document><id>{one}</id>"
        + "".join(f'<infon key="{key}">{value}</infon>' for key, value in values.items())
        + f"<passage><offset>0</offset><text>Text {one}.</text></passage></document>"
        for one, values in infons.items()
    )
    cli("ingest", "corpus", name, save(f"{name}.bioc.xml", f"<collection>{text}</collection>"))


def test_each_value_comes_from_the_first_source_that_has_it():
    load_bioc(
        "c", **{f"d{n}": {"pmid": n, "year": 2004, "journal": "Corpus"} for n in (1, 2, 3, 4)}, d5={"pmid": 5}
    )
    load(
        a="pmid,year,journal\n1,2001,\n",
        b=pubmed(citation(1, 2002, "Medline"), citation(2, None, "Medline")),
        c=jats({"": 2003}, "Publisher", pmid=2),
        d=jats({}, "Publisher", pmid=3),
    )
    assert documents("year, year_source, journal, journal_source") == [
        ("d1", 2001, "table", "Medline", "pubmed"),
        ("d2", 2003, "jats", "Medline", "pubmed"),
        ("d3", 2004, "corpus", "Publisher", "jats"),
        ("d4", 2004, "corpus", "Corpus", "corpus"),
        ("d5", None, None, None, None),
    ]


def test_a_document_keeps_its_own_year_and_lends_it_to_its_article():
    load_bioc(
        "c",
        a={"pmid": 1, "year": 2001},
        b={"pmid": 1, "year": 2002},
        c={"pmid": 2, "year": 2003},
        d={"pmid": 2},
    )
    assert documents("year") == [("a", 2001), ("b", 2002), ("c", 2003), ("d", 2003)]


def test_ids_lead_to_one_another_but_a_shared_doi_leads_nowhere():
    load_bioc(
        "c",
        chain={"doi": "10.1000/A"},
        pmc={"article-id_pmc": "22"},
        torn={"doi": "10.1000/twice"},
        other={"pmid": 9, "doi": "10.1000/own"},
    )
    load(
        a=jats({}, doi="10.1000/a", pmc=11),
        b=jats({"": 1992}, pmc=22),
        c=pubmed(
            citation(1, 1991, pmcid="PMC11"),
            citation(3, 1993, doi="10.1000/twice"),
            citation(4, 1994, doi="10.1000/twice"),
            citation(5, 1995, doi="10.1000/own"),
        ),
    )
    assert documents("pmid, pmid_source, year") == [
        ("chain", "1", "linked", 1991),
        ("other", "9", "corpus", None),
        ("pmc", None, None, 1992),
        ("torn", None, None, None),
    ]


def test_a_bare_number_is_no_pmid_unless_the_corpus_says_so():
    load_corpus([1], "--id-type", "none", name="a")
    load_corpus([1], "--id-type", "pmid", name="b")
    load(a="pmid,year\n1,2001\n")
    assert documents("year") == [("1", None), ("1", 2001)]


def test_a_table_can_name_documents_if_it_is_clear_which():
    load_corpus(["both", "named", "only"], name="a")
    load_corpus(["both", "named"], name="b")
    load(a="corpus,document_id,year\n,both,2001\nB,named,2002\n,only,2003\n")
    assert [year for _, year in documents("year")] == [None, None, 2003, None, 2002]


def test_a_table_can_give_a_document_its_pmid():
    load_corpus(["x", "y"])
    load(a="document_id,pmid\nx,1\ny,2\n", b=pubmed(citation(1, 1991)))
    assert documents("pmid, year") == [("x", "1", 1991), ("y", "2", None)]
    assert rows("select pmid from articles", "articles") == [("1",)]


def test_spellings_merge_and_namesakes_do_not():
    load_corpus(range(1, 12))
    load(
        a=pubmed(
            citation(1, journal="The Journal of Jars & Lids", issn="1111-1111", short="J Jars Lids"),
            citation(7, journal="Corks", nlm_id="0099002", short="Corks (Lond)"),
            citation(8, journal="Corks", nlm_id="0099003", short="Corks (Paris)"),
            citation(10, journal="The Journal of Jars & Lids"),
        ),
        b=jats(journal="JJL", issns=["1111-1111", "2222-2222"], pmid=2),
        c=jats(journal="JJL online", issns=["2222-2222"], pmid=3),
        d=jats(journal="Jars and Lids", issns=["3333-3333"], short="J Jars Lids", pmid=4),
        e="pmid,journal\n5,journal of jars and lids.\n6,J. Jars Lids\n9,CORKS\n10,An odd spelling\n",
    )
    sql = "select journal_id, journal, documents from journal_distribution where bundle = 'jars'"
    assert rows(f"{sql} order by journal_rank", "journal_summary") == [
        ("NLM:0099001", "The Journal of Jars & Lids", 7),
        ("name:corks", "CORKS", 1),
        ("NLM:0099002", "Corks", 1),
        ("NLM:0099003", "Corks", 1),
        (None, None, 1),
    ]


@pytest.mark.parametrize(
    ("convention", "expected"), [("paper", (4, 3, 2000, 2000, 2010)), ("strict", (3, 2, 2000, 2005, 2010))]
)
def test_years_are_counted_in_documents_by_the_convention(convention, expected):
    load_corpus([1, 1, 2, 3])
    load(a="pmid,year\n1,2000\n2,2010\n4,1900\n")
    sql = "select documents, known_documents, first_year, median_year, last_year from year_summary"
    assert rows(sql, "year_summary", convention=convention) == [expected] * 2


def test_without_metadata_the_models_themselves_give_no_rows(monkeypatch):
    load_corpus([1])
    monkeypatch.setattr("support.building.families_without_input", lambda con: [])
    names = [mart.name for mart in marts().values() if mart.family == "metadata"]
    assert "year_distribution" in names
    assert rows(" union all ".join(f"select 1 from {name}" for name in names), *names) == []
