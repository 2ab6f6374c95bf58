"""The benchmark of the formats covers each of them, and judges rightly. Nothing here is timed."""

import importlib
from itertools import islice
from pathlib import Path

import pytest

import corpusdx
from corpusdx_ingest._formats import formats


@pytest.fixture
def load(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    return importlib.import_module


def test_every_reader_has_a_row(load):
    readers = {"jsonl": "text-spans", "parquet": "text-spans", "tokens-jsonl": "tokens-tags"}
    measured = {readers.get(name, name) for name in (*load("formats").WRITERS, *load("format_files").MAKERS)}
    assert formats().keys() - measured == set()


@pytest.mark.parametrize("name", ["span-table", "webanno-tsv"])
def test_made_files_hold_the_invented_mentions(load, name):
    documents = list(islice(load("workloads").abstracts(), 3))
    Path("files").mkdir()
    load("format_files").MAKERS[name](documents, Path("files"))
    corpusdx.ingest_corpus("made", ["files"])
    found = corpusdx.query("select mention from raw.annotations order by all")
    assert [row["mention"] for row in found] == sorted(one.text for it in documents for _, one in it.mentions)


@pytest.mark.parametrize(("cpu", "peak", "is_met"), [(20, 999, True), (30, 999, False), (20, 1000, False)])
def test_a_row_must_be_linear_and_under_a_gigabyte(load, cpu, peak, is_met):
    script, cost = load("formats"), load("costs").Cost
    rows = [script.Row("read x", 100, 50, cost(1, cpu, peak)), script.Row("read x", 10, 5, cost(1, 2, 300))]
    table, verdict = script.report(rows)
    assert verdict == is_met
    assert f"{cpu / 20:.2f}" in table.splitlines()[-1]
