"""What a warehouse remembers of its Parquet, which can change without it."""

import re
import secrets
from collections.abc import Collection
from pathlib import Path

import duckdb

from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._parquet import state

FOLDER, STATE, SPARK_BUILD = "parquet", "parquet_state", "spark_build"
"""The settings: the folder, its shards when they were last read, and the folder of Spark's results."""

DUCKDB_ONLY = ("leakage", "audit")
"""The families that do not run on Spark."""
BUILD_ON_DUCKDB = "corpusdx build --engine duckdb"


def new_build_folder(root: Path) -> Path:
    return root / "builds" / secrets.token_hex(8)


def is_build_folder(path: Path) -> bool:
    """Asked before one is deleted, as a warehouse may come from anywhere."""
    return path.parent.name == "builds" and bool(re.fullmatch("[0-9a-f]{16}", path.name))


def _settings(con: duckdb.DuckDBPyConnection) -> dict[str, str]:
    return dict(con.execute("select setting, value from raw.settings").fetchall())


def remembered_folder(con: duckdb.DuckDBPyConnection) -> Path | None:
    folder = _settings(con).get(FOLDER)
    return Path(folder) if folder else None


def refuse_change_of_corpora(con: duckdb.DuckDBPyConnection, advice: str) -> None:
    if root := remembered_folder(con):
        raise CorpusdxError(f"This warehouse reads its corpora from the Parquet in {root}. {advice}")


def outdated_models(con: duckdb.DuckDBPyConnection) -> set[str]:
    """Those that the shards no longer bear out, and the views of files that are out of reach."""
    settings = _settings(con)
    if FOLDER not in settings:
        return set()
    root = Path(settings[FOLDER])
    if root.is_dir() and state(root) != settings[STATE]:
        sql = "select model from raw.models"
    elif not Path(settings.get(SPARK_BUILD, root)).is_dir():
        sql = "select model from raw.models semi join duckdb_views() on view_name = model"
    else:
        return set()
    return {model for (model,) in con.execute(sql).fetchall()}


def left_to_duckdb(con: duckdb.DuckDBPyConnection, names: Collection[str]) -> str | None:
    """A sentence that says so, if one of these marts is missing because Spark made the last build."""
    if SPARK_BUILD not in _settings(con):
        return None
    from corpusdx._warehouse import marts

    families = {marts()[name].family for name in names if name in marts()}
    family = next((family for family in DUCKDB_ONLY if family in families), None)
    return family and f"The {family} family runs on DuckDB alone, and Spark made the last build."
