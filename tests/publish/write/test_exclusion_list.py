"""`ingest corpus --splits` takes the exclusion list in each form that corpusdx writes."""

from pathlib import Path

import pytest

import corpusdx
from corpusdx import CorpusdxError
from support import cli

HEADER = "test_bundle,corpus,split,document_id,document_key\n"


def loaded(folder, table, name="ailments", source="ailments"):
    corpusdx.ingest_corpus(name, [folder / source], splits=table)
    sql = "select split, list(document_id order by document_order) from raw.documents group by all"
    return dict(row.values() for row in corpusdx.query(sql))


CLEAN = {"train": ["99000001", "99000002", "99000002"], "test": ["99000004", "99000005"]}


@pytest.mark.parametrize("options", [{}, {"format": "csv", "spreadsheet": True}, {"format": "parquet"}])
def test_the_exported_table(folder, warehouse, options):
    [table] = corpusdx.export("tables", tables=["exclusion_list"], warehouse=warehouse, **options)
    assert loaded(folder, table) == CLEAN


@pytest.mark.parametrize("form", ["csv", "json"])
def test_the_named_query_under_a_new_name(folder, warehouse, form):
    Path("exclude").write_text(
        cli("query", "leave_out_of_training", "--format", form, "--warehouse", warehouse).out
    )
    assert loaded(folder, "exclude", name="clean") == CLEAN
    sql = "select document_id from raw.findings where kind = 'document_left_out'"
    assert corpusdx.query(sql) == [{"document_id": "99000003"}]


def test_of_two_splits_listed_for_each_other_the_later_stays_whole(folder):
    rows = "ailments/test,ailments,train,99000003,\nailments/train,ailments,test,99000004,\n"
    Path("list.csv").write_text(HEADER + rows)
    assert loaded(folder, "list.csv") == CLEAN


def test_the_key_tells_apart_two_documents_of_one_id(folder, warehouse):
    sql = "select document_key from documents where document_id = 'twice' and occurrence = 2"
    [row] = corpusdx.query(sql, warehouse=warehouse)
    Path("list.csv").write_text(f"{HEADER}other/test,genes,train,twice,{row['document_key']}\n")
    loaded(folder, "list.csv", "genes", "genes")
    [kept] = corpusdx.query("select text from raw.documents where document_id = 'twice'")
    assert kept["text"].startswith("One")


@pytest.mark.parametrize(
    ("rows", "kind"), [("", "nothing_excluded"), ("a/test,ailments,train,7,\n", "listed_document_missing")]
)
def test_a_list_that_leaves_nothing_out_is_reported(folder, rows, kind):
    Path("list.csv").write_text(HEADER + rows)
    assert len(loaded(folder, "list.csv")["train"]) == 4
    assert corpusdx.query("select kind from raw.findings where severity = 'warning'") == [{"kind": kind}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{HEADER}a/test,ailments,train,,\n", "line 2: a row of the exclusion list has no document_id"),
        ('[{"test_bundle": ', "cannot be read"),
        ('[{"split": "train"}]', "is no exclusion list"),
        (f"{HEADER}x/test,a,train,99000001,\nx/test,b,train,99000003,\n", "fit those of a and of b"),
    ],
)
def test_bad_lists(folder, text, cause):
    Path("list").write_text(text)
    with pytest.raises(CorpusdxError, match=cause):
        loaded(folder, "list")
