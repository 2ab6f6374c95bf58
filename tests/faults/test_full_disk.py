"""A full disk under the warehouse, the temporary folder, the cache, the outputs and standard output."""

import shutil
import subprocess
from pathlib import Path

import pytest

from corpusdx._models import marts
from faults import material
from faults.material import contents, fresh
from faults.processes import COMMAND, PATIENCE, after, downloading, leftovers, linux_only, on_small_disk, run
from support import cli
from support.loading import rows

pytestmark = [pytest.mark.slow, linux_only]

INGEST = ("ingest", "corpus", "clinic", "input")
ON_DISK = ("--warehouse", "disk/warehouse.duckdb")


@pytest.fixture(autouse=True)
def _disk():
    Path("disk").mkdir()
    material.corpus("input", 3000)


@pytest.mark.parametrize("free", [4, 300])
def test_under_the_warehouse(free, built):
    built.rename(ON_DISK[1])
    old = contents(ON_DISK[1])
    assert "disk is full" in run(*INGEST, *ON_DISK, command=on_small_disk(free_kilobytes=free), status=2).err
    assert contents(ON_DISK[1]) == old
    assert fresh(ON_DISK[1]) == marts().keys()
    cli(*INGEST, *ON_DISK)
    assert rows("select count(*) from raw.documents where corpus = 'clinic'", ON_DISK[1]) == [(3000,)]
    assert leftovers() == []


def test_with_room_for_the_log_but_not_for_the_file_to_grow(built):
    """DuckDB commits to its log, and fails later, as it moves the log into the file."""
    material.corpus("input", 6000)
    cli(*INGEST, "--warehouse", shutil.copy(built, "right.duckdb"))
    limit = built.stat().st_size
    assert Path("right.duckdb").stat().st_size > limit
    old, new = contents(), contents("right.duckdb")
    command = after(f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit}))")
    ended = run(*INGEST, command=command, status=None)
    assert (ended.status, contents()) in [(0, new), (2, old), (2, new)]
    cli(*INGEST)
    assert contents() == new


@pytest.mark.parametrize("free", [8, 1500])
def test_under_a_new_warehouse(free):
    assert "disk is full" in run(*INGEST, *ON_DISK, command=on_small_disk(free_kilobytes=free), status=2).err
    assert list(Path("disk").iterdir()) == []


def test_under_a_build():
    cli(*INGEST, *ON_DISK)
    old = contents(ON_DISK[1])
    arguments = ("build", "--family", "overlap", "--no-tests", *ON_DISK)
    assert "No space left" in run(*arguments, command=on_small_disk(free_kilobytes=900), status=2).err
    assert "documents" not in fresh(ON_DISK[1])
    assert contents(ON_DISK[1])["documents"] == old["documents"]


def test_under_the_temporary_folder(built):
    old, disk = contents(), Path("disk").absolute()
    ended = run(*INGEST, command=on_small_disk(free_kilobytes=40), env={"TMPDIR": str(disk)}, status=2)
    assert f"disk is full in {disk}" in ended.err
    assert contents() == old
    assert list(disk.iterdir()) == []


def test_under_the_cache(server):
    material.terminology("served", 3000)
    server.answers["/jar.obo"] = [Path("served").read_bytes()]
    command, cache = downloading(f"{server.url}/jar.obo"), {"CORPUSDX_CACHE": "disk"}
    full = on_small_disk(free_kilobytes=40, command=command)
    assert "CORPUSDX_CACHE" in run("ingest", "terminology", "cl", command=full, env=cache, status=2).err
    assert not list(Path("disk").rglob("jar.obo"))
    run("ingest", "terminology", "cl", command=command, env=cache)
    assert rows("select count(*) from raw.concepts") == [(3000,)]


@pytest.mark.parametrize(
    ("arguments", "file"),
    [
        (("report", "--out", "disk/report.html"), "report.html"),
        (("export", "disk", "--table", "annotations"), "annotations.json"),
    ],
)
def test_under_an_output(arguments, file, built):
    Path("disk", file).write_text("old")
    assert "disk is full" in run(*arguments, command=on_small_disk(free_kilobytes=8), status=2).err
    assert {path.name: path.read_text() for path in Path("disk").iterdir()} == {file: "old"}


def test_under_standard_output(built):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(
            [*COMMAND, "query", "select 1"], stdout=full, stderr=subprocess.PIPE, text=True, timeout=PATIENCE
        )
    assert done.returncode == 2
    assert done.stderr.startswith("Error: The disk is full") and done.stderr.count("\n") == 1


def test_a_read_only_warehouse_answers_and_spills_elsewhere(built):
    built.rename(ON_DISK[1])
    command, small = on_small_disk(read_only=True), {"CORPUSDX_MEMORY": "60MB"}
    sql = (
        "select count(*) as n from (select distinct md5(range::varchar) from range(1500000)), (from corpora)"
    )
    assert run("query", sql, *ON_DISK, "--format", "csv", command=command, env=small).out.split() == [
        "n",
        "3000000",
    ]
    assert "cannot be written to" in run(*INGEST, *ON_DISK, command=command, status=2).err
