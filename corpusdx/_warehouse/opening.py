"""Opening the warehouse: for reading, or for one change that happens whole or not at all."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from corpusdx._base import StrPath
from corpusdx._warehouse import schema
from corpusdx._warehouse.connection import (
    Connection,
    attached,
)
from corpusdx._warehouse.hashes import update_hashes
from corpusdx._warehouse.settings import get_setting, store_defaults
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._files import file_system, is_remote, place, scratch_folder

PARQUET = "parquet"
"""The setting that holds the folder of shards, if the corpora lie in one."""


def read_from(con: Connection, folder: StrPath | None) -> None:
    """Let the connection read the files of this folder, should it be on S3."""
    if folder and is_remote(folder) and not con.filesystem_is_registered("s3"):
        con.register_filesystem(file_system(place(folder)))


def locate(warehouse: StrPath | None) -> Path:
    path = Path(warehouse or os.environ.get("CORPUSDX_WAREHOUSE") or "warehouse.duckdb").expanduser()
    if path.exists() and not path.is_file():
        raise CorpusdxError(f"{path} is not a file, so it cannot be a warehouse. Name one with --warehouse.")
    return path


def _existing(warehouse: StrPath | None) -> Path:
    if not (path := locate(warehouse)).exists():
        raise CorpusdxError(
            f"There is no warehouse at {path}. Make one with `corpusdx run PATH` or "
            "`corpusdx ingest corpus NAME PATH`, or name another with --warehouse."
        )
    return path


@contextmanager
def reading(warehouse: StrPath | None) -> Iterator[Connection]:
    """A read-only connection. Temporary tables still work."""
    path = _existing(warehouse)
    with attached(path, read_only=True) as con:
        if schema.check(con, path):
            read_from(con, get_setting(con, PARQUET))
            yield con
            return
    with writing(path):
        pass
    with attached(path, read_only=True) as con:
        yield con


def _clear_spilled(path: Path) -> None:
    """What a killed dbt spilled. The caller holds the warehouse alone, so nobody is using it."""
    with suppress(OSError):
        for spilled in Path(f"{path}.tmp").glob("duckdb_temp_*"):
            spilled.unlink()
        Path(f"{path}.tmp").rmdir()


@contextmanager
def _changing(path: Path) -> Iterator[Connection]:
    # Read-only first, so that a file which is not ours, or is newer than we are, stays untouched.
    with attached(path, read_only=True) as con:
        schema.check(con, path)
    with attached(path, read_only=False) as con:
        _clear_spilled(path)
        con.begin()
        # Asked again, as another process may have migrated the file in between.
        if not schema.check(con, path):
            schema.migrate(con, path)
        read_from(con, get_setting(con, PARQUET))
        yield con
        update_hashes(con)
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
            schema.create_schema(con)
            store_defaults(con)
            yield con
            update_hashes(con)
            con.commit()
            con.execute("checkpoint warehouse")
        _publish(draft, path)


def commit(con: Connection) -> None:
    """Inside `writing`, keep what was changed so far, whatever becomes of the rest."""
    update_hashes(con)
    con.commit()
    con.begin()


@contextmanager
def writing(warehouse: StrPath | None, *, may_create: bool = True) -> Iterator[Connection]:
    """A connection inside one transaction. A new warehouse appears only when the block has succeeded."""
    path = locate(warehouse) if may_create else _existing(warehouse)
    with _changing(path) if path.exists() else _creating(path.resolve()) as con:
        yield con
