"""Only what a dead corpusdx process left is cleared."""

import platform
import subprocess
import sys
from pathlib import Path

import pytest

from corpusdx._base.atomic_files import replacing
from corpusdx._warehouse.opening import writing
from corpusdx_ingest._files.scratch import scratch_folder
from faults.processes import linux_only

pytestmark = linux_only

DYING = """
import os, pathlib
from corpusdx_ingest._files import scratch_folder
with scratch_folder(pathlib.Path()) as folder:
    (folder / "part").mkdir()
    (folder / "part/link").symlink_to(pathlib.Path("kept").absolute())
    print(folder, flush=True)
    os._exit(1)
"""


@pytest.fixture
def abandoned():
    Path("kept").mkdir()
    Path("kept/notes").write_text("mine")
    return Path(subprocess.run([sys.executable, "-c", DYING], capture_output=True, text=True).stdout.strip())


def test_the_dead_are_cleared_and_the_living_and_the_users_own_are_not(abandoned):
    assert (abandoned / "part").is_dir()
    Path(".corpusdx-mine").mkdir()
    Path(".corpusdx-file").write_text("mine")
    with scratch_folder(Path()) as living, scratch_folder(Path()):
        assert living.is_dir() and not abandoned.exists()
    assert sorted(path.name for path in Path().glob(".corpusdx-*")) == [".corpusdx-file", ".corpusdx-mine"]
    assert Path("kept/notes").read_text() == "mine"


def test_another_machines_work_is_left(abandoned, monkeypatch):
    monkeypatch.setattr(platform, "node", lambda: "another")
    with scratch_folder(Path()):
        assert (abandoned / "part").is_dir()


def test_a_link_to_such_a_folder_is_not_followed(abandoned):
    Path(".corpusdx-link").symlink_to(abandoned.rename("saved"))
    with scratch_folder(Path()):
        assert Path("saved/part").is_dir()


def test_what_a_killed_dbt_spilled_goes_at_the_next_change():
    with writing(None):
        Path("warehouse.duckdb.tmp").mkdir()
    for name in ("duckdb_temp_storage_DEFAULT-0.tmp", "mine"):
        Path("warehouse.duckdb.tmp", name).touch()
    with writing(None):
        assert [path.name for path in Path("warehouse.duckdb.tmp").iterdir()] == ["mine"]


def test_replacing_keeps_a_link_and_the_files_mode():
    real, link = Path("r" * 250), Path("link")
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    with replacing(link) as draft:
        draft.write_text("new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o640)
