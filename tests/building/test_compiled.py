"""The compiled SQL that is shipped, and the user's own models."""

import subprocess
import sys
from pathlib import Path

import pytest

import corpusdx
from corpusdx._models import compiled
from support import cli
from support.loading import write


@pytest.mark.parametrize("part", ["models", "tests"])
def test_the_shipped_sql_is_that_of_these_models(part):
    assert compiled._read(compiled.SHIPPED / f"{part}.json", compiled.project_hash()), "Run `make generated`."


def test_a_build_does_not_import_dbt(tiny):
    command = [sys.executable, "-X", "importtime", "-m", "corpusdx", "build", "--family", "overlap"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "data tests passed" in said
    assert " dbt." not in said


@pytest.mark.slow
def test_an_own_model_that_asks_the_warehouse_while_it_compiles_is_run_by_dbt(tiny):
    model = """
        {% set counted = run_query("select count(*) from " ~ ref('documents')).rows[0][0] if execute else 0 %}
        select {{ counted }} as counted from {{ ref('documents') }} limit 1
    """
    write({"corpusdx.yml": "models: [mine]", "mine/counted.sql": model})
    cli("build", "--no-tests")
    outcome = cli("query", "from counted", "--format", "json")
    assert (outcome.json, outcome.err) == ([{"counted": 2}], "")
    Path("mine/counted.sql").write_text("select nothing from {{ ref('documents') }}")
    assert "counted: Binder Error" in cli("build", "--no-tests", status=2).err
    assert len(corpusdx.query("from documents")) == 2
