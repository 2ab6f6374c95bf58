"""Splits from lists of ids, and from a table."""

import pytest

from support import cli
from support.loading import abstracts, bioc, bioc_document, brat, ids_by_split, rows, write


def ingest(*arguments, status=0):
    return cli("ingest", "corpus", "mine", *arguments, status=status).err


def test_lists_move_every_row_and_lose_nothing():
    text = abstracts(1, 2, 3).replace("2\t0\t4\tGout", "2\t0\t4\tGoat")
    write({"c/a.txt": text, "c/train.txt": "1\r\n9\r\n", "c/test.txt": "PMID: 2\n1\n"})
    ingest("c", "--split-ids", "train=c/train.txt", "--split-ids", "test=c/test.txt")
    assert ids_by_split() == {"train": ["1"], "test": ["1", "2"], "unlisted": ["3"]}
    joined = "raw.documents join raw.annotations using (document_key, split)"
    joined += " join raw.passages using (document_key)"
    assert rows(f"select count(distinct document_key), count(*) from {joined}") == [(4, 8)]
    assert rows("select kind, split, document_id, file, line from raw.findings order by kind") == [
        ("document_listed_twice", None, "1", "c/a.txt", 1),
        ("document_not_listed", None, "3", "c/a.txt", 9),
        ("listed_document_missing", None, None, "c/train.txt", 2),
        ("text_mismatch", "test", "2", "c/a.txt", 7),
    ]


@pytest.mark.parametrize("listed", ["007", "7", "7.0", "007.txt", "'007"])
def test_an_id_as_a_spreadsheet_or_a_listing_spells_it(listed):
    write(brat("c/007") | brat("c/70", "Gout again.") | {"s.csv": f"split,document_id\ntest,{listed}\n"})
    ingest("c", "--splits", "s.csv")
    assert ids_by_split() == {"test": ["007"], "unlisted": ["70"]}


def test_an_id_with_another_kind_of_space_or_accent():
    write(brat("c/Fig é") | {"s.csv": "split,document_id\ntest,Fig\xa0e\u0301\n"})
    ingest("c", "--splits", "s.csv")
    assert ids_by_split() == {"test": ["Fig é"]}


def test_a_list_of_articles_takes_all_their_documents():
    captions = (
        bioc_document(f"fig {n}", f"Caption {n}.", pmc_id=pmc) for n, pmc in enumerate(["5", "5", "6"])
    )
    write({"a.xml": bioc(*captions), "a.ids": "5\n", "b.ids": "PMC6\n"})
    lists = ("--split-ids", "train=a.ids", "--split-ids", "dev=b.ids")
    ingest("a.xml", *lists, "--split-by", "pmcid")
    assert ids_by_split() == {"train": ["fig 0", "fig 1"], "dev": ["fig 2"]}
    assert "--split-by" in ingest("a.xml", *lists[:2], status=2)
    assert "No document has a PMID" in ingest("a.xml", *lists, "--split-by", "pmid", status=2)


def test_a_table_tells_repeated_ids_apart_and_can_leave_documents_out():
    table = """split,document_id,original_split,occurrence,note
test,1,train,1,
dev,1,train,2,
,2,train,1,leaked
train,1,test,1,
"""
    write({"train.txt": abstracts(1, 2, 1), "test.txt": abstracts(1), "s.csv": table})
    ingest("train.txt", "test.txt", "--splits", "s.csv")
    assert rows("select split, original_split, line from raw.documents order by split") == [
        ("dev", "train", 9),
        ("test", "train", 1),
        ("train", "test", 1),
    ]
    assert rows("select count(*) from raw.annotations") == [(3,)]
    assert rows("select kind, document_id from raw.findings") == [("document_left_out", "2")]
    assert rows("select split from raw.splits order by split_order") == [("train",), ("dev",), ("test",)]


@pytest.mark.parametrize(
    "table",
    [
        "split,document_id,original_split,occurrence\ntrain,1234,ALL,1E+00\nNA,5,NA,NA\n",
        '```csv\nsplit,document_id\ntrain,"1,234"\n,5\n```\n',
        "split;document_id\ntrain;1.234E+03\n#N/A;5\n",
    ],
)
def test_a_table_as_r_a_chat_or_a_number_format_leaves_it(table):
    write({"gold.txt": abstracts(1234, 5), "s.csv": table})
    cli("ingest", "corpus", "mine", "gold.txt", "--splits", "s.csv")
    assert ids_by_split() == {"train": ["1234"]}
    assert rows("select kind from raw.findings") == [("document_left_out",)]


def test_splits_in_json_may_name_files_by_their_paths():
    write({"gold.txt": abstracts(1, 2, 3), "s.json": r'{"train": [1, "texts/2.txt"], "test": ["a\\3.ann"]}'})
    cli("ingest", "corpus", "mine", "gold.txt", "--splits", "s.json")
    assert ids_by_split() == {"train": ["1", "2"], "test": ["3"]}


def test_a_table_with_no_split_in_any_row_says_so():
    write({"gold.txt": abstracts(1), "s.csv": "split,document_id\n,1\n"})
    said = cli("ingest", "corpus", "mine", "gold.txt", "--splits", "s.csv", status=2).err
    assert "s.csv, line 1: the column split is empty in every row" in said


def test_a_table_as_a_spreadsheet_saves_it():
    write(
        {
            "a.txt": abstracts(1, 2),
            "s.csv": "My splits;\r\nPMID;Split\r\n1;train\r\n;\r\n2; test\r\n".encode("utf-16"),
        }
    )
    ingest("a.txt", "--splits", "s.csv")
    assert ids_by_split() == {"train": ["1"], "test": ["2"]}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("document_id,part\n1,a\n", "line 1: the header needs the columns split and document_id"),
        ("split,document_id\n", "no rows"),
        ("split,document_id\ntest,\n", "line 2: the row has no document_id"),
        ("split,document_id\na/b,1\n", "line 2: 'a/b' cannot name a split"),
        ("split,document_id,occurrence\ntest,1,0\n", "line 2: the occurrence is '0'"),
        ("split,document_id\ntest,1\nTest,2\n", "line 3: the splits 'test' and 'Test' differ only in"),
        ("split,document_id\ntest,8\n", "puts no document in a split"),
        (
            "split,document_id,original_split\ntest,1,all\ntest,2,train\n",
            "line 3: the corpus's files give no split 'train'",
        ),
    ],
)
def test_a_bad_table(table, cause):
    write({"a.txt": abstracts(1, 2), "s.csv": table})
    assert cause in ingest("a.txt", "--splits", "s.csv", status=2)
