"""The raw schema and its versions. `sql/schema/N/` holds the statements that lead from version N-1 to N."""

from pathlib import Path

import duckdb

from corpusdx._base import SQL, __version__
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import log

STEPS = SQL / "schema"


def current_version() -> int:
    return max(int(step.name) for step in STEPS.iterdir() if step.name.isdigit())


def _stored_version(con: duckdb.DuckDBPyConnection) -> int | None:
    try:
        rows = con.execute("select schema_version::integer from warehouse.raw.corpusdx").fetchall()
    except (duckdb.CatalogException, duckdb.BinderException, duckdb.ConversionException):
        return None
    return rows[0][0] if rows else None


def _is_blank(con: duckdb.DuckDBPyConnection) -> bool:
    return not con.execute("from information_schema.tables where table_catalog = 'warehouse'").fetchall()


def check(con: duckdb.DuckDBPyConnection, path: Path) -> bool:
    """Whether the warehouse is of this version, rather than an older one. Any other file is refused."""
    version = _stored_version(con)
    if version is None:
        advice = (
            "It has no tables; dbt and DuckDB make such a file when they find none. Delete it, or name"
            if _is_blank(con)
            else "Name"
        )
        raise CorpusdxError(
            f"{path} is a DuckDB file, but not a corpusdx warehouse, so it is left alone. "
            f"{advice} another file with --warehouse."
        )
    if version > current_version():
        raise CorpusdxError(
            f"{path} has schema version {version}, and this corpusdx knows only up to {current_version()}. "
            "Upgrade corpusdx; the file is untouched."
        )
    return version == current_version()


def _step_from(con: duckdb.DuckDBPyConnection, version: int) -> None:
    for step in range(version + 1, current_version() + 1):
        for script in sorted((STEPS / str(step)).glob("*.sql")):
            con.execute(script.read_text(encoding="utf-8"))
    con.execute("delete from raw.corpusdx; delete from raw.hashes; update raw.models set state = null")
    con.execute("insert into raw.corpusdx values (?, ?)", [current_version(), __version__])


def migrate(con: duckdb.DuckDBPyConnection, path: Path) -> None:
    """The caller holds a transaction, so a step that fails undoes those before it."""
    version = _stored_version(con) or 0
    log.info("Migrating %s from schema version %d to %d.", path, version, current_version())
    try:
        _step_from(con, version)
    except duckdb.Error as error:
        raise CorpusdxError(f"{path} could not be migrated, and is as it was. {error}") from None


def create_schema(con: duckdb.DuckDBPyConnection) -> None:
    con.execute("create schema raw; create schema staging; create schema intermediate")
    _step_from(con, 0)
