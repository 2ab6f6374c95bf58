"""Two commands on one warehouse: one waits or says so, and neither harms it."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import duckdb
import pytest

import corpusdx
from corpusdx._build import api, on_duckdb
from corpusdx._models import marts
from corpusdx._warehouse import connection as _connection
from corpusdx._warehouse.opening import reading, writing
from faults import material
from faults.material import contents, fresh
from faults.processes import Running, after, leftovers, linux_only, run
from support import cli
from support.loading import rows
from support.thorough import only_thorough

pytestmark = [pytest.mark.slow, linux_only]

PATIENT = after("from corpusdx._warehouse import connection; connection.PATIENCE_SECONDS = 600")
SIZES = "select corpus, count(*) from raw.documents group by all order by all"


@contextmanager
def held(*, read_only):
    code = f"import duckdb; con = duckdb.connect('warehouse.duckdb', {read_only}); print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        assert holder.stdout.readline()
        try:
            yield
        finally:
            holder.communicate(b"\n")


@pytest.mark.parametrize("read_only", [False, True])
def test_a_held_warehouse_is_named(read_only, built, monkeypatch):
    monkeypatch.setattr(_connection, "PATIENCE_SECONDS", 0)
    material.corpus("input", 3)
    before = built.read_bytes()
    with held(read_only=read_only):
        for arguments in (("ingest", "corpus", "jars", "input"), ("build",), ("remove", "bench")):
            assert "held by another process" in cli(*arguments, status=2).err
        for arguments in (("query", "from corpora"), ("export", "out", "--table", "corpora")):
            assert (
                "held by another process" in cli(*arguments, status=0 if read_only else 2).err
            ) != read_only
    assert built.read_bytes() == before


def test_two_ingests_wait_their_turns():
    material.corpus("a", 30)
    material.corpus("b", 50)
    with writing(None):
        pass
    with (
        Running("ingest", "corpus", "a", "a", command=PATIENT) as first,
        Running("ingest", "corpus", "b", "b", command=PATIENT) as second,
    ):
        with writing(None):
            assert all(one.until(lambda one=one: "Waiting" in one.said) for one in (first, second))
        assert (first.end(), second.end()) == (0, 0)
    assert rows(SIZES) == [("a", 30), ("b", 50)]


def test_of_two_that_create_it_the_later_says_so_and_replaces_nothing():
    material.corpus("a", 30)
    with pytest.raises(corpusdx.CorpusdxError, match="Another process made"), writing(None):
        run("ingest", "corpus", "a", "a")
    assert rows(SIZES) == [("a", 30)]
    assert leftovers() == []


def test_the_log_of_a_deleted_warehouse_is_not_replayed_into_a_new_one():
    material.corpus("a", 30)
    cli("ingest", "corpus", "a", "a")
    with duckdb.connect("warehouse.duckdb") as con:
        con.execute("delete from raw.documents")
        shutil.copy("warehouse.duckdb.wal", "log")
    Path("warehouse.duckdb").unlink()
    Path("log").rename("warehouse.duckdb.wal")
    cli("ingest", "corpus", "a", "a")
    assert rows(SIZES) == [("a", 30)]


def test_readers_spill_into_folders_of_their_own(built):
    with reading(None) as one, reading(None) as other:
        places = [con.execute("select current_setting('temp_directory')").fetchall() for con in (one, other)]
    assert places[0] != places[1]


@pytest.mark.parametrize("read_only", [False, True])
def test_a_connection_of_the_callers_own_is_named_and_still_works(read_only, built):
    before = contents()
    material.corpus("input", 3)
    with duckdb.connect(built, read_only=read_only) as own:
        for call in (corpusdx.build, lambda: corpusdx.ingest_corpus("jars", "input")):
            with pytest.raises(corpusdx.CorpusdxError, match="another connection of this process"):
                call()
        if read_only:
            assert len(corpusdx.query("from corpora")) == 2
        assert own.execute("select count(*) from corpora").fetchall() == [(2,)]
    assert contents() == before
    assert fresh() == marts().keys()


def test_a_reader_cannot_come_between_the_steps_of_a_build(tiny, monkeypatch):
    impatient = after("from corpusdx._warehouse import connection; connection.PATIENCE_SECONDS = 0")
    run_all, refusals = on_duckdb.run_all, []

    def disturbed(*arguments):
        refusals.append(run("list", command=impatient, status=2).err)
        return run_all(*arguments)

    monkeypatch.setattr(on_duckdb, "run_all", disturbed)
    cli("build")
    assert len(refusals) == 2 and all("held by another process" in said for said in refusals)
    assert fresh() == marts().keys()


@only_thorough
def test_dbt_waits_for_a_reader_before_it_builds_own_models(built, monkeypatch):
    Path("mine").mkdir()
    Path("mine/today.sql").write_text("select '{{ run_started_at.year }}' as year")
    Path("corpusdx.yml").write_text("models: [mine]")
    hold = "import duckdb, sys; held = duckdb.connect('warehouse.duckdb', True); print(flush=True); input()"
    run_dbt, readers = api.on_duckdb, []

    def after_a_reader(*arguments, **options):
        readers.append(
            subprocess.Popen(
                [sys.executable, "-c", hold], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            )
        )
        readers[0].stdout.readline()
        return run_dbt(*arguments, **options)

    monkeypatch.setattr(api, "on_duckdb", after_a_reader)
    monkeypatch.setattr(_connection, "PATIENCE_SECONDS", 900)
    # The notice that it waits lets the reader go.
    monkeypatch.setattr(_connection, "log", SimpleNamespace(info=lambda *_: readers[0].communicate("\n")))
    cli("build", "--no-tests")
    assert readers[0].returncode == 0
    assert "today" in fresh()
