"""PubTator ids that only count the documents, beside a table that names them."""

import pytest

from ingest.metadata.records import citation, load, load_corpus, pubmed, rows, save
from support import cli, pubtator


def documents(columns):
    sql = f"select {columns} from document_metadata order by corpus, split desc, document_id"
    return rows(sql, "document_metadata")


@pytest.mark.parametrize("number", [1, 1001])
def test_a_row_describes_only_the_documents_that_it_names(number):
    splits = [save(f"{split}.pubtator", pubtator({number: split})) for split in ("train", "test")]
    cli("ingest", "corpus", "a", *splits)
    load_corpus([number], name="b")
    load(a=f"corpus,split,document_id,year,journal\na,train,{number},1990,Jars\na,test,{number},2020,Lids\n")
    assert documents("year, journal") == [(1990, "Jars"), (2020, "Lids"), (None, None)]


def test_a_rows_pmid_replaces_the_number_and_its_other_values_leave_it():
    load_corpus([90000001, 90000002])
    load_corpus([30000001], name="other")
    load(
        a="document_id,pmid,journal\n90000001,30000001,\n90000002,,Lids\n",
        b=pubmed(citation(30000001, 1991), citation(90000001, 1992), citation(90000002, 1993)),
    )
    assert documents("pmid, pmid_source, year") == [
        ("30000001", "linked", 1991),
        ("90000002", "corpus", 1993),
        ("30000001", "corpus", 1991),
    ]
    sql = "select left_document_id, reason from shared_documents where left_corpus = 'jars'"
    assert rows(sql, "shared_documents") == [("90000001", "same_id")]


@pytest.mark.parametrize(
    ("ids", "options", "is_warned"),
    [
        (range(1, 7), (), True),
        (range(1, 7), ("--id-type", "none"), False),
        (range(1, 7), ("--id-type", "pmid"), False),
        (range(90000001, 90000007), (), False),
    ],
)
def test_an_ingest_warns_of_pmids_that_count_from_one(ids, options, is_warned):
    path = save("a.pubtator", pubtator({number: f"Case {number}" for number in ids}))
    assert ("--id-type none" in cli("ingest", "corpus", "a", path, *options).err) == is_warned


def test_a_small_number_that_is_said_to_be_a_pmid_stays_one():
    cli("ingest", "corpus", "a", save("a.pubtator", pubtator({7: "Gout"})), "--id-type", "pmid")
    load(a="document_id,journal\n7,Lids\n", b=pubmed(citation(7, 1975)))
    assert documents("pmid, year") == [("7", 1975)]
