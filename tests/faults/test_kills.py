"""Real kills and Ctrl-C. Moments are chosen by progress, never by the clock."""

import os
import shutil
from pathlib import Path
from signal import SIGINT, SIGKILL

import pytest

from corpusdx._models import marts
from corpusdx_ingest._files.download import is_cached
from faults import material
from faults.material import contents, fresh
from faults.processes import COMMAND, Running, after, capped, downloading, leftovers, linux_only
from support import cli, quick_build
from support.loading import rows
from support.thorough import only_thorough

pytestmark = [pytest.mark.slow, linux_only]

WAREHOUSE, LOG = Path("warehouse.duckdb"), Path("warehouse.duckdb.wal")
IN_PARALLEL = after(
    "import os; os.environ['CORPUSDX_WORKERS'] = '2'\n"
    "from corpusdx_ingest._corpus import staging, work_units as units\n"
    "staging.POOL_BYTES, units.UNIT_BYTES = 0, 2**17"
)


def has_begun():
    return any(name.startswith((".corpusdx-", "corpusdx-")) for name in os.listdir() + os.listdir("tmp"))  # noqa: PTH208


def restore(original):
    for path in (WAREHOUSE, LOG):
        path.unlink(missing_ok=True)
    if original:
        shutil.copy(original, WAREHOUSE)


def measure(arguments, command=COMMAND, start=has_begun):
    """The processor time from `start` to the end of an undisturbed run."""
    with Running(*arguments, command=command) as running:
        assert running.until(start), running.said
        begun = running.cpu
        assert running.end() == 0, running.said
    return running.cpu - begun


def share(part, whole, start=has_begun):
    def wait(running):
        running.until(start)
        begun = running.cpu
        running.until(lambda: running.cpu >= begun + part * whole)

    return wait


def when(has_come):
    return lambda running: running.until(has_come)


def when_changed(path):
    def wait(running):
        before = path.stat().st_mtime_ns
        running.until(lambda: path.stat().st_mtime_ns != before)

    return wait


def stopped(arguments, moment, how, command=COMMAND):
    with Running(*arguments, command=command) as running:
        moment(running)
        return running.stop(how)


def check_ingest(arguments, original, moments, command=COMMAND):
    restore(original)
    old = contents()
    whole = measure(arguments, command)
    new = contents()
    assert new != old
    undone = set()
    for moment, how in moments(whole):
        restore(original)
        status = stopped(arguments, moment, how, command)
        if contents() == old:
            assert status != 0
            assert not original or fresh() == marts().keys()
            undone.add(how)
        else:
            assert contents() == new
            assert fresh() != marts().keys()
        cli(*arguments)
        assert contents() == new
        assert leftovers() == []
    assert undone == {SIGKILL, SIGINT}


@pytest.mark.parametrize(
    ("arguments", "write", "size"),
    [
        (("corpus", "clinic"), material.corpus, 6000),
        pytest.param(("terminology", "toy"), material.terminology, 6000, marks=only_thorough),
        pytest.param(("metadata",), material.metadata, 6000, marks=only_thorough),
    ],
    ids=["corpus", "terminology", "metadata"],
)
def test_an_input_is_whole_in_its_old_form_or_its_new(arguments, write, size, sample_warehouse):
    write("input", size)
    check_ingest(
        ("ingest", *arguments, "input"),
        sample_warehouse,
        lambda whole: [
            (share(0.25, whole), SIGKILL),
            (share(0.3, whole), SIGINT),
            (share(0.6, whole), SIGINT),
            (when(lambda: LOG.stat().st_size), SIGKILL),
            (when_changed(WAREHOUSE), SIGKILL),
        ],
    )


def test_workers_end_with_the_command(sample_warehouse, monkeypatch):
    Path("input").mkdir()
    for split, size in (("train", 2000), ("dev", 1000), ("test", 500)):
        material.corpus(f"input/{split}.txt", size)

    def with_shards(running):
        running.until(lambda: running.has_workers() and any(Path("tmp").rglob("*.parquet")))
        assert running.workers

    def as_they_start(running):
        assert running.until(running.has_workers)

    moments = [(with_shards, SIGKILL), (with_shards, SIGINT), (as_they_start, SIGINT)]
    check_ingest(("ingest", "corpus", "clinic", "input"), sample_warehouse, lambda _: moments, IN_PARALLEL)


def test_a_new_warehouse_appears_whole_or_not_at_all():
    material.corpus("input", 3000)

    def drafted(name):
        return when(lambda: any(Path().glob(f".corpusdx-*/{name}")))

    moments = [
        (drafted("*.duckdb"), SIGKILL),
        (drafted("*.duckdb"), SIGINT),
        (drafted("*.wal"), SIGKILL),
        (when(WAREHOUSE.exists), SIGKILL),
    ]
    check_ingest(("ingest", "corpus", "jars", "input"), None, lambda _: moments)


def test_an_unfinished_build_leaves_its_marts_stale(built):
    arguments = ("build", "--family", "overlap", "--no-tests", "--convention", "strict")
    sql = "from overlap order by all"
    right = rows(sql, quick_build(shutil.copy(built, "right.duckdb"), "overlap", convention="strict"))

    def in_models(size):
        # The settings alone never make the log this long.
        return when(lambda: LOG.stat().st_size > size)

    def at_the_start(running):
        running.until(lambda: "Building the marts" in running.said)
        begun = running.cpu
        running.until(lambda: running.cpu > begun + 0.05)

    undone = set()
    for moment, how in [(at_the_start, SIGINT), (in_models(20_000), SIGINT), (in_models(40_000), SIGKILL)]:
        stopped(arguments, moment, how)
        if "overlap" in fresh():
            assert rows(sql) == right
        else:
            undone.add(how)
            assert "stale" in cli("export", "out", "--table", "overlap", status=2).err
    assert undone == {SIGKILL, SIGINT}
    cli(*arguments)
    assert "overlap" in fresh()
    assert rows(sql) == right
    assert leftovers() == []


@pytest.mark.parametrize("arguments", [("report", "--out", "out/report.html"), ("export", "out")])
def test_an_output_is_the_old_file_or_the_new(arguments, built):
    def written():
        return {path.name: path.read_bytes() for path in Path("out").iterdir() if path.is_file()}

    cli(*arguments)
    new, undone = written(), set()

    def drafting(running):
        running.until(lambda: any(Path("out").glob(".corpusdx-*")))

    for moment, how in [(drafting, SIGKILL), (drafting, SIGINT), (when(has_begun), SIGINT)]:
        for name in new:
            Path("out", name).write_bytes(b"old")
        stopped(arguments, moment, how)
        assert all(content in (b"old", new[name]) for name, content in written().items())
        undone |= {how} if b"old" in written().values() else set()
        cli(*arguments)
        assert written() == new
        assert leftovers() == []
    assert undone == {SIGKILL, SIGINT}


@pytest.mark.parametrize("how", [SIGKILL, SIGINT], ids=["kill", "ctrl-c"])
def test_half_a_download_is_never_used(how, server, monkeypatch):
    material.terminology("served", 20_000)
    body = Path("served").read_bytes()

    def stall(handler):
        handler.reply(200, body[: len(body) // 2], {"Content-Length": len(body)})
        server.ended.wait()

    monkeypatch.setenv("CORPUSDX_CACHE", "cache")
    server.answers["/jar.obo"] = [stall, body]
    url = f"{server.url}/jar.obo"
    arguments, command = ("ingest", "terminology", "cl"), downloading(url)
    half = when(lambda: any(path.stat().st_size for path in Path("cache").rglob("jar.obo")))
    assert stopped(arguments, half, how, command) != 0
    assert not is_cached(url) and not WAREHOUSE.exists()
    with Running(*arguments, command=command) as running:
        assert running.end() == 0, running.said
    assert rows("select count(*) from raw.concepts") == [(20_000,)]
    assert len(list(Path("cache").rglob("jar.obo"))) == 1


def test_ctrl_c_ends_a_long_query(built):
    endless = "select sum(hash(range)) from range(1e15::bigint)"
    command = capped(megabytes=1000, cpu_seconds=10)
    assert stopped(("query", endless), share(1, 0.5), SIGINT, command) == 130
    assert leftovers() == []
