"""Shards and piles on S3."""

import json
import time
from pathlib import Path

import pytest

import corpusdx
from corpusdx_ingest._files import file_system, place
from corpusdx_ingest._parquet import folder, is_whole, manifests, read_shard
from faults.processes import after, run
from support import cli, pubtator
from support.loading import abstracts, write
from support.piles import prose
from support.s3 import bucket

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def address():
    with bucket() as made:
        yield made


def test_from_ingest_to_the_report(address):
    shards = f"{address}/my shards"
    write({"train.txt": abstracts(1, 2), "test.txt": pubtator({3: f"[Gout|Disease|D006073]\n{prose(0)}"})})
    for name in ("train.txt", "test.txt"):
        cli("ingest", "corpus", "notes", name, "--parquet", shards)
    assert "unchanged" in cli("ingest", "corpus", "notes", "test.txt", "--parquet", shards).err
    cli("build", "--no-tests", "--parquet", shards)
    cli("report")
    assert "notes/test" in Path("report.html").read_text(encoding="utf-8")
    assert corpusdx.query("select count(*) as n from document_texts") == [{"n": 3}]
    assert not [*Path().rglob("*.parquet")]

    place(f"{address}/pile/a.jsonl").write_text(json.dumps({"text": prose(0)}))
    place(f"{address}/pile/b.txt").write_text(prose(1))
    for pile in ("pile", "pile/*.jsonl"):
        (row,) = corpusdx.check(trained_on_text=f"{address}/{pile}")["documents"]
        assert (row["is_contained"], row["file"]) == (True, f"{address}/pile/a.jsonl")

    write({"train.txt": abstracts(1)})
    cli("ingest", "corpus", "notes", "train.txt", "--parquet", shards)
    assert f"the Parquet in {shards} has changed" in cli("report", status=2).err


def test_a_kill_while_a_shard_is_written_leaves_the_old_one(address, monkeypatch):
    root = place(f"{address}/killed")
    ingest = ("ingest", "corpus", "notes", "train.txt", "--parquet", root)
    write({"train.txt": abstracts(1)})
    cli(*ingest)
    (old,) = map(read_shard, manifests(root))
    write({"train.txt": abstracts(1, 2)})
    tables = sum(map(len, old.files.values()))
    for uploads in (1, tables):
        dying = after(f"""
import itertools, os, signal
from corpusdx_ingest._parquet import publishing
count, copy = itertools.count(1), publishing.copy_file
def copy_and_die(*files):
    copy(*files)
    if next(count) == {uploads}:
        os.kill(os.getpid(), signal.SIGKILL)
publishing.copy_file = copy_and_die
""")
        run(*ingest, command=dying, status=-9)
        assert [*map(read_shard, manifests(root))] == [old] and is_whole(old)
    assert len(file_system(root).find(str(root))) == 1 + tables + 1 + tables

    # A day later, the next ingest also clears away what the killed ones left.
    later = time.time() + 2 * 24 * 3600
    monkeypatch.setattr(folder, "time", type("Clock", (), {"time": lambda: later}))
    cli(*ingest)
    (new,) = map(read_shard, manifests(root))
    assert new != old and is_whole(new) and len(file_system(root).find(str(root))) == 1 + tables


def test_addresses_that_lead_nowhere(address):
    write({"train.txt": abstracts(1)})
    ingest = ("ingest", "corpus", "notes", "train.txt", "--parquet")
    assert "s3://no-such-bucket/x" in cli(*ingest, "s3://no-such-bucket/x", status=2).err
    assert "only s3:// is supported" in cli(*ingest, "hdfs://cluster/x", status=2).err
    assert "holds no shards" in cli("build", "--parquet", f"{address}/empty", status=2).err
    assert [path.name for path in Path().iterdir()] == ["train.txt"]
