import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import corpusdx
from corpusdx._base.locations import EXAMPLES, ROOT
from corpusdx._freshness import Freshness
from corpusdx._models import marts
from corpusdx._warehouse import reading, writing
from support import cli, quick_build


def dbt(*arguments, warehouse="warehouse.duckdb"):
    """dbt as a user runs it in the checkout, but writing its own files elsewhere."""
    here = Path.cwd()
    paths = {"CORPUSDX_WAREHOUSE": warehouse, "DBT_TARGET_PATH": "target", "DBT_LOG_PATH": "logs"}
    return subprocess.run(
        [Path(sys.executable).with_name("dbt"), *arguments],
        cwd=ROOT,
        env=os.environ | {name: str(here / path) for name, path in paths.items()},
        capture_output=True,
        text=True,
    )


def fresh():
    with reading(None) as con:
        return Freshness(con).marts()


def test_every_public_table_is_as_described(built):
    tables = corpusdx.query(
        "select table_name, list([column_name, lower(data_type)] order by ordinal_position) as columns "
        "from information_schema.columns where table_schema = 'main' group by table_name"
    )
    described = {name: [[c.name, c.data_type] for c in mart.columns] for name, mart in marts().items()}
    assert {table["table_name"]: table["columns"] for table in tables} == described
    assert fresh() == described.keys()


@pytest.mark.slow
def test_a_bare_dbt_build_passes_its_unit_tests_and_gives_what_our_build_gives(tiny):
    ours = quick_build(shutil.copy(tiny, "ours.duckdb"))
    done = dbt("build")
    assert done.returncode == 0, done.stdout
    assert "unit tests" in done.stdout
    assert fresh() == marts().keys()
    for table in marts():
        sql = f"from {table} order by all"
        assert corpusdx.query(sql) == [pytest.approx(row) for row in corpusdx.query(sql, warehouse=ours)], (
            table
        )

    # A model built from stale ones is stale too.
    cli("ingest", "corpus", "tiny", "tiny/train.txt")
    assert dbt("run", "--select", "overlap").returncode == 0
    assert "overlap" not in fresh()


@pytest.mark.slow
def test_one_family_leaves_the_others_stale_and_the_output_names_what_is_missing(tiny):
    notices = cli("build", "--family", "overlap", "--family", "terminology", "--convention", "strict").err
    assert "corpusdx ingest terminology" in notices
    assert {"overlap", "documents", "branch_coverage"} <= fresh()
    assert "corpus_summary" not in fresh()
    assert corpusdx.query("select distinct convention from overlap") == [{"convention": "strict"}]
    assert "corpusdx build" in cli("report", status=2).err


@pytest.mark.slow
def test_a_failed_data_test_leaves_the_marts_stale(tiny):
    with writing(None) as con:
        con.execute("insert into raw.corpora from raw.corpora")
    assert "grain_corpora" in cli("build", "--family", "overlap", status=2).err
    assert "documents" not in fresh()


@pytest.mark.slow
def test_own_models_reach_query_and_export():
    cli("run", "--project", EXAMPLES / "own-metric")
    mentions = [row["mention"] for row in corpusdx.query("from annotations")]
    assert corpusdx.query(
        "select share from multiword_mentions where bundle = 'clinic' and scope = 'all'"
    ) == [{"share": sum(" " in mention for mention in mentions) / len(mentions)}]
    assert Path("out/multiword_mentions.csv") in corpusdx.export("out", format="csv")


@pytest.mark.parametrize(
    ("arguments", "message"), [((), "no warehouse"), (("--family", "overlaps"), "Did you mean 'overlap'")]
)
def test_a_build_that_cannot_start_makes_no_warehouse(arguments, message):
    assert message in cli("build", *arguments, status=2).err
    assert not Path("warehouse.duckdb").exists()
