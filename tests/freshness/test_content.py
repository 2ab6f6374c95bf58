"""Freshness follows the content of inputs and settings, not where or when they were saved."""

import os
import shutil
from pathlib import Path

import pytest

from corpusdx._base import EXAMPLES
from corpusdx._models import marts
from corpusdx_ingest._files import fingerprint, hashing
from faults.material import fresh
from support import cli
from support.loading import abstracts, rows, write


def test_a_copied_project_is_up_to_date(monkeypatch):
    shutil.copytree(EXAMPLES / "sample", "first")
    cli("run", "--project", Path("first").absolute(), "--warehouse", "first/warehouse.duckdb")
    shutil.copytree("first", "elsewhere/second", copy_function=shutil.copyfile)
    shutil.rmtree("first")
    monkeypatch.chdir("elsewhere/second")
    before = Path("warehouse.duckdb").read_bytes()
    said = cli("run").err
    assert "The marts are up to date." in said and "read as" not in said
    assert Path("warehouse.duckdb").read_bytes() == before
    assert "corpusdx ingest" not in cli("check", "bench", status=None).err


def test_a_change_that_is_undone_leaves_the_marts_fresh(built):
    write({"a.txt": abstracts(1)})
    cli("ingest", "corpus", "new", "a.txt")
    assert "corpus_summary" not in fresh()
    cli("remove", "new")
    assert fresh() == marts().keys()


def test_a_folder_that_is_renamed_to_another_split_is_read_again():
    write({"train/a.txt": abstracts(1)})
    cli("ingest", "corpus", "a", "train")
    Path("train").rename("test")
    cli("ingest", "corpus", "a", "test")
    assert rows("select split from raw.splits") == [("test",)]


@pytest.mark.parametrize("large", [0, 2**20])
def test_a_change_that_keeps_size_and_time_is_noticed(large, monkeypatch):
    monkeypatch.setattr(hashing, "_LARGE", large)
    path = Path("a.txt")
    path.write_text("gout")
    before, status = fingerprint([path]), path.stat()
    assert fingerprint([path]) == before
    while path.stat().st_ctime_ns == status.st_ctime_ns:
        path.write_text("goat")
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert fingerprint([path]) != before
