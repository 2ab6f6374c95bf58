import csv
import json
from pathlib import Path

import duckdb
import pytest

import corpusdx
from corpusdx._models import marts
from support import cli, pubtator, quick_build


def refuse(constant):
    raise AssertionError(f"{constant} is not JSON")


def test_json_has_every_public_table_with_its_rows(built):
    files = corpusdx.export("out")
    assert {file.stem for file in files} == marts().keys()
    for file in files:
        rows = json.loads(file.read_text(encoding="utf-8"), parse_constant=refuse)
        assert [{"n": len(rows)}] == corpusdx.query(f"select count(*) as n from {file.stem}")
    summary = json.loads(Path("out/corpus_summary.json").read_text(encoding="utf-8"))
    assert summary == corpusdx.query("from corpus_summary order by all")
    keys = {row["document_key"] for row in json.loads(Path("out/documents.json").read_text(encoding="utf-8"))}
    assert keys == {str(row["document_key"]) for row in corpusdx.query("from documents")}


@pytest.mark.parametrize("file_format", ["csv", "parquet"])
def test_other_formats_read_back_the_same(built, file_format):
    cli("export", "it's here", "--format", file_format, "--table", "overlap")
    found = duckdb.execute("from query_table(?)", [f'"it\'s here/overlap.{file_format}"']).fetchall()
    assert found == [tuple(row.values()) for row in corpusdx.query("from overlap order by all")]


@pytest.mark.parametrize(("flags", "expected"), [((), "=1+1"), (("--spreadsheet",), "'=1+1")])
def test_a_formula_is_marked_as_text_only_for_a_spreadsheet(flags, expected):
    Path("c.txt").write_text(pubtator({1: "See [=1+1|Gene].\nNo more."}))
    cli("ingest", "corpus", "c", "c.txt")
    quick_build(None, "documents", "annotations")
    cli("export", "out", "--format", "csv", *flags)
    with Path("out/annotations.csv").open() as lines:
        assert [row["mention"] for row in csv.DictReader(lines)] == [expected]


def test_stale_marts_are_never_exported(built, tiny):
    assert "corpusdx build" in cli("export", "out", status=2).err
    assert not Path("out").exists()
    quick_build(tiny, "documents")
    assert "corpus_summary" in cli("export", "out").err
    assert not Path("out/corpus_summary.json").exists()
    assert "corpusdx build" in cli("export", "out", "--table", "corpus_summary", status=2).err


def test_an_unknown_table_gets_the_nearest(built):
    assert "Did you mean 'overlap'" in cli("export", "out", "--table", "overlaps", status=2).err
