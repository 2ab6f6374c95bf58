"""What `build --engine spark` says when it cannot start."""

import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from corpusdx._build.spark import profile
from mart_differences import differences
from support import cli


def refusal(*options):
    message = cli("build", "--engine", "spark", "--parquet", "pq", *options, status=2).err
    assert not Path("warehouse.duckdb").exists()
    return message


@pytest.fixture
def with_extra(monkeypatch):
    monkeypatch.setattr(profile, "require_extra", lambda: None)


def test_without_the_extra(monkeypatch):
    monkeypatch.setattr(profile, "find_spec", lambda name: None)
    assert "pip install '.[spark]'" in refusal()


def test_without_java(with_extra, monkeypatch):
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("PATH", "nowhere")
    assert "there is no java on PATH. Install Java 17" in refusal()


def test_with_an_old_java(with_extra, monkeypatch, tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/java").write_text("#!/bin/sh\necho 'openjdk version \"1.8.0_402\"' >&2\n")
    (tmp_path / "bin/java").chmod(0o755)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    assert "is Java 8" in refusal()


def test_a_target_must_be_of_spark(with_extra, monkeypatch):
    monkeypatch.setenv("DBT_PROFILES_DIR", ".")
    assert "has no profile corpusdx with the target 'big'" in refusal("--target", "big")
    Path("profiles.yml").write_text("corpusdx: {outputs: {big: {type: duckdb}}}")
    assert "not spark" in refusal("--target", "big")


def test_choices_that_spark_cannot_serve():
    assert "from Parquet" in cli("build", "--engine", "spark", status=2).err
    assert "Add --engine spark" in cli("build", "--target", "big", status=2).err


def test_no_function_imports_spark():
    code = """import sys, corpusdx
for name in corpusdx.__all__: getattr(corpusdx, name)
print([name for name in sys.modules if name.startswith(("pyspark", "py4j", "dbt.adapters.spark"))])"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


@pytest.mark.parametrize(
    ("row", "differs"),
    [("1, 0.5000000001", False), ("1, 0.50000001", True), ("2, 0.5", True), ("1, null", True)],
)
def test_the_comparison_of_engines_finds_a_difference(row, differs):
    for name, values in (("one", "1, 0.5"), ("other", row)):
        with duckdb.connect(f"{name}.duckdb") as con:
            con.execute(f"create table mart (n bigint, share double); insert into mart values ({values})")
    assert bool(differences(Path("one.duckdb"), Path("other.duckdb"), ["mart"])) == differs
