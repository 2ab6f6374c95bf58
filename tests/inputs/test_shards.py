"""Parquet shards, and DuckDB building from them. None of this needs Spark."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

import corpusdx
from corpusdx._base.locations import EXAMPLES
from corpusdx._inputs.parquet.attach import attach
from corpusdx._models import marts
from corpusdx_ingest._parquet import folder, publishing
from mart_differences import differences
from support import cli, pubtator, quick_build


def write(name, ids, word="fever"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(pubtator({str(n): f"Case {n}\nWith [{word}|Disease|D005334]." for n in ids}), "utf-8")
    return path


def shard(*arguments, parquet="pq", status=0):
    return cli("ingest", "corpus", "own", *arguments, "--parquet", parquet, status=status)


def stored(sql="select document_id from raw.documents", parquet="pq", warehouse=None):
    attach(Path(parquet).resolve(), warehouse)
    return sorted(value for row in corpusdx.query(sql, warehouse=warehouse) for value in row.values())


def test_the_sample_gives_the_same_marts_from_parquet(sample_warehouse):
    cli("ingest", "--project", EXAMPLES / "sample", "--parquet", "pq")
    quick_build("warehouse.duckdb", project=EXAMPLES / "sample")
    assert len(folder.manifests(Path("pq"))) == 5
    # Keys are made from other things, and the two copies of the sample may lie in different places.
    ignored = {c.name for mart in marts().values() for c in mart.columns if c.name.endswith("_key")}
    assert differences(sample_warehouse, Path("warehouse.duckdb"), marts(), ignored) == {}


def test_processes_write_side_by_side_without_a_warehouse():
    files = [write(f"part{n}/a.pubtator", [n, n + 10]) for n in (1, 2)]
    command = [sys.executable, "-m", "corpusdx", "ingest", "corpus", "own", "--parquet", "pq"]
    processes = [subprocess.Popen([*command, file], stderr=subprocess.DEVNULL) for file in files * 2]
    assert [process.wait() for process in processes] == [0] * 4
    assert not Path("warehouse.duckdb").exists()
    assert stored() == ["1", "11", "12", "2"]


@settings(max_examples=5)
@given(st.lists(st.lists(st.sampled_from("abc"), min_size=1, unique=True), min_size=1, max_size=3))
def test_rows_do_not_depend_on_how_files_are_shared_among_commands(commands):
    for number, name in enumerate("abc"):
        write(f"{name}.pubtator", [number + 1, number + 11])
    sql = "select (d, a)::varchar from raw.documents as d join raw.annotations as a using (document_key)"
    rows = []
    for plan in (commands, [sorted({name for command in commands for name in command})]):
        place = Path(tempfile.mkdtemp(dir="."))
        for command in plan:
            shard(*(f"{name}.pubtator" for name in command), parquet=place)
        rows.append(stored(sql, place, place / "w.duckdb"))
    assert rows[0] == rows[1]
    assert len(rows[0]) == 2 * len({name for command in commands for name in command})


def test_a_changed_file_replaces_its_shard_and_makes_the_marts_stale():
    shard(write("a.pubtator", [1, 2]), write("b.pubtator", [3]))
    assert "unchanged" in shard("a.pubtator", "b.pubtator").err
    stored()
    quick_build("warehouse.duckdb", "documents")
    cli("export", "out", "--table", "documents")
    shard(f"test={write('a.pubtator', [4]).absolute()}")
    assert "has changed" in cli("export", "out", "--table", "documents", status=2).err
    assert "stale" in cli("query", "from documents").err
    assert stored("select split || document_id from raw.documents") == ["all3", "test4"]
    assert len(list(Path("pq").rglob("documents-*"))) == 2


def test_a_failed_attempt_changes_nothing_and_can_be_run_again(monkeypatch):
    shard(write("a.pubtator", [1]))
    write("a.pubtator", [2, 3])

    def die(shards):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(publishing, "commit", die)
        corpusdx.ingest_corpus("own", "a.pubtator", parquet="pq")
    assert len(list(Path("pq").rglob("documents-*"))) == 2
    assert stored() == ["1"]
    for attempt in Path("pq").glob("corpora/*/*/"):
        os.utime(attempt, (0, 0))
    shard("a.pubtator")
    assert stored() == ["2", "3"]
    assert len(list(Path("pq").rglob("documents-*"))) == 1


def test_a_file_read_again_from_another_place_is_not_counted_twice():
    shard(write("one/a.pubtator", [1, 2, 3]))
    shard(write("two/a.pubtator", [1, 2, 3]))
    assert stored() == ["1", "2", "3"]
    shard(write("two/a.pubtator", [1, 2, 3, 4]))
    message = cli("build", "--parquet", "pq", status=2).err
    assert "two/a.pubtator repeats 3 documents of" in message
    shard("one/a.pubtator", "two/a.pubtator")
    assert len(stored()) == 7


def test_files_that_number_their_documents_alike_are_no_copies():
    shard(write("a.pubtator", [1, 2]))
    shard(write("b.pubtator", [1, 2], word="pyrexia"))
    assert stored() == ["1", "1", "2", "2"]


def test_the_first_of_two_repeats_is_that_of_the_first_file_by_name():
    for name, others in (("b", [2, 3]), ("a", [4, 5])):
        shard(write(f"{name}.pubtator", [*others, 1] if name == "a" else [1, *others]))
    stored()
    quick_build("warehouse.duckdb", "documents", convention="strict")
    assert stored("select file from documents where document_id = '1'") == ["a.pubtator"]
    assert stored("select distinct file || file_order from raw.documents") == ["a.pubtator0", "b.pubtator1"]


def test_the_layers_of_one_text_are_one_shard():
    for layer, line in (("x", "T1\tDisease 0 5\tFever\n"), ("y", "T1\tSpecies 9 13\tmice\n")):
        Path("brat", layer).mkdir(parents=True)
        Path("brat", layer, "1.txt").write_text("Fever in mice")
        Path("brat", layer, "1.ann").write_text(line)
    assert "Wrote 1 shard " in shard("brat").err
    assert stored("select mention from raw.documents join raw.annotations using (document_key)") == [
        "Fever",
        "mice",
    ]


def test_a_project_drops_the_shards_of_files_that_it_no_longer_has():
    write("own/a.pubtator", [1])
    write("own/b.pubtator", [2])
    Path("corpusdx.yml").write_text("corpora:\n  own:\n    paths: own\n")
    cli("ingest", "--parquet", "pq")
    Path("own/b.pubtator").unlink()
    cli("ingest")
    assert stored() == ["1"]


def test_a_folder_named_like_a_pattern_is_read_as_it_is_named():
    shard(write("a.pubtator", [1]), parquet="p[1]'s=x")
    shutil.copytree("p[1]'s=x", "p1's=x")
    for path in Path("p1's=x").rglob("*.parquet"):
        path.write_bytes(b"")
    assert stored(parquet="p[1]'s=x") == ["1"]


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda: next(Path("pq").rglob("annotations-*")).unlink(), "lacks some of its files"),
        (lambda: folder.manifests(Path("pq"))[0].write_text("{"), "is not the manifest of a shard"),
        (lambda: shard("a.pubtator", "--drop-label", "Disease"), "differ in their label rules"),
        (lambda: shutil.rmtree("pq"), "holds no shards"),
    ],
)
def test_a_damaged_folder_is_refused_until_it_is_ingested_again(damage, said):
    shard(write("a.pubtator", [1]), write("b.pubtator", [2]))
    stored()
    damage()
    assert said in cli("build", status=2).err
    shard("a.pubtator", "b.pubtator")
    assert stored() == ["1", "2"]


def test_a_warehouse_keeps_its_corpora_in_one_place():
    shard(write("a.pubtator", [1]))
    cli("ingest", "corpus", "other", "a.pubtator", "--warehouse", "own.duckdb")
    refusal = cli("build", "--parquet", "pq", "--warehouse", "own.duckdb", status=2)
    assert "holds corpora of its own" in refusal.err
    stored()
    for command in (("ingest", "corpus", "other", "a.pubtator"), ("remove", "own")):
        assert "reads its corpora from the Parquet" in cli(*command, status=2).err
