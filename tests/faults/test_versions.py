"""Warehouses of other versions, and files that are no warehouse."""

import lzma
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import duckdb
import pytest
import yaml

from building.test_build import dbt
from corpusdx._base.locations import ROOT
from corpusdx._models import compiled, marts
from corpusdx._warehouse import schema as _schema
from corpusdx._warehouse.opening import writing
from faults import material
from faults.material import contents, fresh
from support import cli, quick_build
from support.loading import rows
from support.thorough import only_thorough

pytestmark = pytest.mark.slow

WAREHOUSE = Path("warehouse.duckdb")
NEWEST = _schema.current_version()
COLUMNS = """
    select table_name, ordinal_position, column_name, data_type, is_nullable, column_default
    from information_schema.columns where table_schema = 'raw' order by all
"""


def unpacked(version):
    WAREHOUSE.write_bytes(
        lzma.decompress(Path(__file__).with_name(f"version-{version}.duckdb.xz").read_bytes())
    )
    return WAREHOUSE


@pytest.fixture
def later_steps(monkeypatch):
    """Gives this corpusdx further schema versions."""
    steps = Path(shutil.copytree(_schema.STEPS, "steps")).absolute()

    def add(*scripts):
        for version, script in enumerate(scripts, NEWEST + 1):
            (steps / str(version)).mkdir()
            (steps / str(version) / "step.sql").write_text(script)
        monkeypatch.setattr(_schema, "STEPS", steps)

    return add


def test_dbt_expects_the_newest_version():
    assert yaml.safe_load((ROOT / "dbt_project.yml").read_text())["vars"]["schema_version"] == NEWEST


@pytest.mark.parametrize("version", range(1, NEWEST + 1))
def test_a_stored_warehouse_has_the_tables_of_a_new_one(version):
    with writing("new.duckdb"):
        pass
    assert rows(COLUMNS, unpacked(version)) == rows(COLUMNS, "new.duckdb"), (
        "A released step of sql/schema must not change: add a step, then run tools/compatibility_fixture.py."
    )


def test_a_version_1_warehouse_opens_whole_builds_and_gives_its_figures():
    assert str(ROOT).encode() not in unpacked(1).read_bytes()
    assert rows("from raw.input_files where file like '/%'") == []
    quick_build(WAREHOUSE)
    assert fresh() == marts().keys()
    figures = """
        select bundle, documents, annotations from corpus_summary
        where scope = 'all' and bundle in ('bench', 'clinic') order by bundle
    """
    assert rows(figures) == [("bench", 11, 50), ("clinic", 22, 109)]
    assert rows("select count(*) from raw.concepts group by terminology order by terminology") == [
        (13,),
        (49,),
    ]
    assert rows("select count(*) from raw.article_records") == [(39,)]


def test_version_1_shards_build_and_give_their_figures():
    shutil.unpack_archive(Path(__file__).with_name("version-1-shards.tar.xz"))
    cli("build", "--parquet", "shards", "--no-tests")
    assert fresh() == marts().keys()
    figures = "select bundle, documents, annotations from corpus_summary where scope = 'all' order by bundle"
    assert {("bench", 11, 50), ("clinic", 22, 109)} < set(rows(figures))


def test_an_older_warehouse_is_migrated_step_by_step_even_by_a_query(built, later_steps):
    before = contents()
    later_steps("create table raw.notes as select 1 as n", "alter table raw.notes add column m int default 2")
    outcome = cli("query", "from raw.notes", "--format", "json")
    assert outcome.json == [{"n": 1, "m": 2}]
    assert f"from schema version {NEWEST} to {NEWEST + 2}" in outcome.err
    assert rows("select schema_version from raw.corpusdx") == [(NEWEST + 2,)]
    assert {table for table, held in contents().items() if held != before.get(table)} == {
        "corpusdx",
        "notes",
        "settings",
    }
    assert not fresh()


def test_a_failing_step_undoes_those_before_it(built, later_steps, monkeypatch):
    before, steps = contents(), _schema.STEPS
    later_steps(
        "delete from raw.annotations; drop table raw.passages", "alter table raw.absent add column n int"
    )
    assert "could not be migrated" in cli("query", "select 1", status=2).err
    monkeypatch.setattr(_schema, "STEPS", steps)
    assert contents() == before
    assert fresh() == marts().keys()


def newer():
    with writing(None) as con:
        con.execute("update raw.corpusdx set schema_version = schema_version + 1")


def duckdb_file(sql):
    def make():
        with duckdb.connect(WAREHOUSE) as con:
            con.execute(sql)

    return make


def sqlite_file():
    with closing(sqlite3.connect(WAREHOUSE)) as con:
        con.execute("create table notes (note)")


def cut_off():
    WAREHOUSE.write_bytes(unpacked(1).read_bytes()[:100_000])


NOT_FOR_US = {
    "newer": (newer, "Upgrade corpusdx"),
    "foreign": (duckdb_file("create table documents as select 1 as n"), "not a corpusdx warehouse"),
    "look-alike": (
        duckdb_file("create schema raw; create table raw.corpusdx (n int)"),
        "not a corpusdx warehouse",
    ),
    "blank": (duckdb_file("select 1"), "Delete it"),
    "sqlite": (sqlite_file, "not a DuckDB file"),
    "empty": (WAREHOUSE.touch, "not a DuckDB file"),
    "folder": (WAREHOUSE.mkdir, "not a file"),
    "cut off": (cut_off, "cut off or damaged"),
}


def on_disk():
    return {
        path: list(path.iterdir()) if path.is_dir() else path.read_bytes()
        for path in Path().glob("*warehouse*")
    }


@pytest.mark.parametrize("kind", NOT_FOR_US)
def test_it_is_refused_untouched(kind):
    make, message = NOT_FOR_US[kind]
    make()
    before = on_disk()
    material.corpus("input", 3)
    material.terminology("jar.obo", 3)
    material.metadata("articles.csv", 3)
    for command in (
        "ingest corpus jars input",
        "ingest terminology jar jar.obo",
        "ingest metadata articles.csv",
        "run input",
        "build",
        "query findings_by_kind",
        "report",
        "export out",
        "check jars",
        "remove jars",
    ):
        assert message in cli(*command.split(), status=2).err, command
    assert on_disk() == before


@only_thorough
def test_a_bare_dbt_build_leaves_it_untouched_too():
    # One folder for all, so that dbt parses only once.
    for kind, message in {
        "foreign": "not a corpusdx warehouse",
        "newer": "another schema version",
        "sqlite": "not a valid DuckDB",
    }.items():
        NOT_FOR_US[kind][0]()
        before = on_disk()
        done = dbt("build", "--select", "corpora")
        assert done.returncode and message in done.stdout, done.stdout
        assert on_disk() == before
        WAREHOUSE.unlink()


def test_marts_of_other_models_are_not_trusted(built):
    assert fresh() == marts().keys()
    with writing(None) as con:
        con.execute("update raw.models set code = 'earlier'")
    for command in ("report", "export out", "check clinic", "card clinic", "resplit clinic"):
        assert "another version" in cli(*command.split(), status=2).err, command
    quick_build(built, "documents")
    assert "documents" in fresh() and "overlap" not in fresh()


def test_a_bare_dbt_run_of_one_model_does_not_vouch_for_those_of_another_version(built):
    with writing(None) as con:
        con.execute("update raw.models set code = 'earlier'")
    assert dbt("run", "--select", "+scopes").returncode == 0
    assert "scopes" in fresh() and "overlap" not in fresh()


@pytest.mark.parametrize("changed", ["models/marts/overlap/overlap.sql", "sql/macros/dialect/text.sql"])
def test_the_version_follows_the_text_of_models_and_macros_and_not_their_place(changed, monkeypatch):
    installed, version = compiled.project_hash(), compiled.project_hash.__wrapped__
    for folder in ("models", "sql"):
        shutil.copytree(ROOT / folder, folder)
    shutil.copy(ROOT / "dbt_project.yml", ".")
    monkeypatch.setattr(compiled, "ROOT", Path.cwd())
    monkeypatch.setattr(compiled, "SQL", Path.cwd() / "sql")
    assert version() == installed
    Path(changed).write_text(re.sub("lower|select", "upper", Path(changed).read_text()))
    assert version() != installed
