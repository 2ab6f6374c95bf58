"""The dbt project keeps to dbt's layers."""

import re
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]
MODELS = ROOT / "models"


def test_only_staging_reads_sources():
    files = [*MODELS.rglob("*.sql"), *(ROOT / "sql" / "macros").rglob("*.sql")]
    readers = {path for path in files if re.search(r"\bsource\(", path.read_text("utf-8"))}
    assert readers == set(MODELS.glob("staging/*/*.sql"))


def test_only_marts_read_marts():
    marts = {path.stem for path in MODELS.glob("marts/*/*.sql")}
    lower = [*MODELS.glob("staging/*/*.sql"), *MODELS.glob("intermediate/*/*.sql")]
    for path in [*lower, *(ROOT / "sql" / "macros").rglob("*.sql")]:
        assert not marts & set(re.findall(r"""ref\(\s*['"](\w+)""", path.read_text("utf-8"))), path.name
    assert marts and lower


def test_every_source_is_described():
    files = [yaml.safe_load(path.read_bytes()) for path in MODELS.rglob("*.yml")]
    tables = [table for file in files for source in file.get("sources", ()) for table in source["tables"]]
    assert tables
    assert [table["name"] for table in tables if not table.get("description", "").startswith("One row")] == []


def test_commands_read_no_private_model():
    files = [path for kind in ("py", "sql", "yml") for path in (ROOT / "corpusdx").rglob(f"*.{kind}")]
    # The build and its freshness are about the models themselves.
    files = [path for path in files if path.parent.name not in ("_build", "_freshness")]
    private = re.compile(r"\b(intermediate\.int|staging\.stg)_")
    assert files
    assert [path.name for path in files if private.search(path.read_text("utf-8"))] == []
