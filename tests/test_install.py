"""The built package works outside the checkout. Its dependencies are borrowed, so no index is needed."""

import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from corpusdx._base.locations import ROOT
from corpusdx_dashboard._chart_library import INSTALLED

pytestmark = pytest.mark.slow


def test_the_wheel_runs_the_sample_in_an_empty_folder(tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "-o", "dist", ROOT], check=True)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "venv"], check=True)
    site = Path(sysconfig.get_path("purelib", "venv", {"base": str(tmp_path / "venv")}))
    with zipfile.ZipFile(next(Path("dist").glob("*.whl"))) as wheel:
        wheel.extractall(site)
    assert (site / "corpusdx_dashboard" / INSTALLED.name).stat().st_size > 100_000
    # A folder named in a .pth file is searched, but its own .pth files, which lead to the checkout, are not.
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python, empty = tmp_path / "venv/bin/python", tmp_path / "empty"
    empty.mkdir()

    def run(*arguments):
        done = subprocess.run([python, *arguments], cwd=empty, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert str(site) in run("-c", "from corpusdx._base import locations; print(locations.ROOT)")
    assert "clinic" in run("-m", "corpusdx", "run", "--sample")
    assert "bc5cdr" in run("-m", "corpusdx", "catalogue")
    assert (empty / "report.html").stat().st_size > 100_000
