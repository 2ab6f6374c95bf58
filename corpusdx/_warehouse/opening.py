"""Opening the warehouse: for reading, or for one change that happens whole or not at all."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from corpusdx._base import StrPath
from corpusdx._inputs import BUILD_ON_DUCKDB, left_to_duckdb, outdated_models, remembered_folder
from corpusdx._warehouse import schema as _schema
from corpusdx._warehouse.connection import (
    Connection as Connection,
    attached,
    literal as literal,
    quoted as quoted,
)
from corpusdx._warehouse.models_version import models_version
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._files import scratch_folder


def locate(warehouse: StrPath | None) -> Path:
    path = Path(warehouse or os.environ.get("CORPUSDX_WAREHOUSE") or "warehouse.duckdb").expanduser()
    if path.exists() and not path.is_file():
        raise CorpusdxError(f"{path} is not a file, so it cannot be a warehouse. Name one with --warehouse.")
    return path


@contextmanager
def reading(warehouse: StrPath | None) -> Iterator[Connection]:
    """A read-only connection. Temporary tables still work."""
    path = locate(warehouse)
    if not path.exists():
        raise CorpusdxError(
            f"There is no warehouse at {path}. Make one with `corpusdx run PATH` or "
            "`corpusdx ingest corpus NAME PATH`, or name another with --warehouse."
        )
    with attached(path, read_only=True) as con:
        if _schema.check(con, path):
            yield con
            return
    with writing(path):
        pass
    with attached(path, read_only=True) as con:
        yield con


def _make_stale(con: Connection) -> None:
    """With no mart fresh, the version of the models that will build them can be recorded."""
    con.execute("update raw.models set is_fresh = false")
    con.execute("delete from raw.settings where setting = 'models_version'")
    con.execute("insert into raw.settings values ('models_version', ?)", [models_version()])


def _clear_spilled(path: Path) -> None:
    """What a killed dbt spilled. The caller holds the warehouse alone, so nobody is using it."""
    with suppress(OSError):
        for spilled in Path(f"{path}.tmp").glob("duckdb_temp_*"):
            spilled.unlink()
        Path(f"{path}.tmp").rmdir()


@contextmanager
def _changing(path: Path, makes_stale: bool) -> Iterator[Connection]:
    # Read-only first, so that a file which is not ours, or is newer than we are, stays untouched.
    with attached(path, read_only=True) as con:
        _schema.check(con, path)
    with attached(path, read_only=False) as con:
        _clear_spilled(path)
        con.begin()
        # Asked again, as another process may have migrated the file in between.
        if not _schema.check(con, path):
            _schema.migrate(con, path)
        if makes_stale:
            _make_stale(con)
        yield con
        con.commit()


def _publish(draft: Path, path: Path) -> None:
    """Unlike renaming, linking never takes the place of a file that has appeared meanwhile."""
    log_file = Path(f"{path}.wal")
    if log_file.exists() and not path.exists():
        # The log of a deleted warehouse would be replayed into the new one.
        log_file.unlink(missing_ok=True)
    try:
        path.hardlink_to(draft)
    except OSError:
        if path.exists():
            raise CorpusdxError(f"Another process made {path} meanwhile. Run the command again.") from None
        # Some file systems have no links.
        draft.rename(path)


@contextmanager
def _creating(path: Path) -> Iterator[Connection]:
    from corpusdx._inputs import store_defaults

    if "?" in str(path.parent) or re.search(r"[\ud800-\udfff]", str(path)):
        raise CorpusdxError(
            f"DuckDB cannot use {path}: its folder has a ? in its name, or the path is not valid UTF-8. "
            "Name another file with --warehouse."
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    with scratch_folder(path.parent) as folder:
        draft = folder / "new.duckdb"
        with attached(draft, read_only=False) as con:
            con.begin()
            _schema.create(con)
            store_defaults(con)
            _make_stale(con)
            yield con
            con.commit()
            con.execute("checkpoint warehouse")
        _publish(draft, path)


@contextmanager
def writing(warehouse: StrPath | None, *, makes_stale: bool = True) -> Iterator[Connection]:
    """A connection inside one transaction. A new warehouse appears only when the block has succeeded."""
    path = locate(warehouse)
    with _changing(path, makes_stale) if path.exists() else _creating(path.resolve()) as con:
        yield con


def fresh_models(con: Connection) -> dict[str, str]:
    """The schema of each model that this version of the models built from the raw tables as they now are."""
    sql = """
        select model, model_schema from raw.models
        where is_fresh and exists (from raw.settings where setting = 'models_version' and value = {})
    """
    schemas = dict(con.execute(sql.format(literal(models_version()))).fetchall())
    return {model: schemas[model] for model in schemas.keys() - outdated_models(con)}


def fresh_marts(con: Connection) -> set[str]:
    """The public tables among the fresh models."""
    return {model for model, schema in fresh_models(con).items() if schema == "main"}


def require_fresh(con: Connection, *marts: str) -> None:
    """Refuse to go on unless these public tables are up to date."""
    if stale := sorted(set(marts) - fresh_marts(con)):
        if why := left_to_duckdb(con, stale):
            raise CorpusdxError(f"{why} Run `{BUILD_ON_DUCKDB}` first.")
        if outdated_models(con) & set(stale):
            raise CorpusdxError(
                f"The marts are stale, as the Parquet in {remembered_folder(con)} has changed or is gone. "
                "Run `corpusdx build` first."
            )
        names = ", ".join(stale[:3]) + (", ..." if stale[3:] else "")
        is_of_others = not fresh_models(con) and con.execute("from raw.models where is_fresh").fetchall()
        cause = "stale: another version of corpusdx built them" if is_of_others else "stale or not built yet"
        raise CorpusdxError(f"The marts are {cause} ({names}). Run `corpusdx build` first.")
