"""Costly fixtures are made once for each state of the code that they depend on, also across test workers."""

import getpass
import hashlib
import os
import tempfile
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

from corpusdx._base.locations import ROOT

FOLDER = Path(
    os.environ.get("CORPUSDX_TEST_CACHE")
    or Path(tempfile.gettempdir(), f"corpusdx-tests-{getpass.getuser()}")
)
MODELS = ("models", "sql/macros", "dbt_project.yml")
INGEST = ("ingest", "corpusdx", "sql/schema", "tests/conftest.py")


def cached(name, depends_on, make):
    """The path of the file that `make(path)` writes."""
    digest = hashlib.sha256(f"{version('duckdb')} {version('dbt-core')}".encode())
    for part in depends_on:
        for path in sorted([ROOT / part, *(ROOT / part).rglob("*")]):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.relative_to(ROOT).as_posix().encode() + path.read_bytes())
    FOLDER.mkdir(parents=True, exist_ok=True)
    target = FOLDER / f"{digest.hexdigest()[:16]}-{name}"
    with FileLock(f"{target}.making"):
        if not target.exists():
            with tempfile.TemporaryDirectory(dir=FOLDER) as scratch:
                make(Path(scratch, name))
                Path(scratch, name).rename(target)
            for outdated in sorted(FOLDER.glob(f"*-{name}"), key=os.path.getmtime)[:-20]:
                outdated.unlink(missing_ok=True)
    return target
