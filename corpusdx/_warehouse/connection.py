"""One DuckDB connection to one file, with DuckDB's failures put so that a user can mend them."""

import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import duckdb

from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import log
from corpusdx_ingest._files import clear_temporary_folder, is_full, scratch_folder

Connection: TypeAlias = duckdb.DuckDBPyConnection

T = TypeVar("T")

Parameters = Sequence[Any] | Mapping[str, Any] | None

PATIENCE_SECONDS = 20.0
"""How long to wait for another process to let go of the file."""

_ROW_GROUP_SIZE = 16_384
"""One thread reads a row group. In DuckDB's own size, 120,000 documents would all be left to one core."""

_OPEN: list[Connection] = []
_OF_THE_FILE = (
    duckdb.IOException,
    duckdb.FatalException,
    duckdb.TransactionException,
    duckdb.SerializationException,
)


def literal(text: object) -> str:
    """An SQL string, for the few statements that take no parameter."""
    return "'" + str(text).replace("'", "''") + "'"


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def named_rows(result: Connection) -> tuple[list[str], list[dict[str, Any]]]:
    """The column names of a result, made unique, and its rows as dicts."""
    columns: list[str] = []
    for name, *_ in result.description or ():
        unique, number = name, 0
        while unique in columns:
            number += 1
            unique = f"{name}_{number}"
        columns.append(unique)
    return columns, [dict(zip(columns, row, strict=True)) for row in result.fetchall()]


def rows(con: Connection, sql: str, parameters: Parameters = None) -> list[dict[str, Any]]:
    return named_rows(con.execute(sql, parameters))[1]


def interrupt_all() -> None:
    """End the running queries. It is called from another thread."""
    for con in list(_OPEN):
        with suppress(duckdb.Error):
            con.interrupt()


def spare_memory(con: Connection) -> None:
    """Keep DuckDB small from here on, for work that waits on Python anyway. The user's own limit stays."""
    con.execute("set threads = least(current_setting('threads'), 2)")
    if "CORPUSDX_MEMORY" not in os.environ:
        con.execute("set memory_limit = '400MB'")


def _is_held(error: Exception) -> bool:
    """DuckDB's own words, as those of the system differ by platform and language."""
    return any(words in str(error) for words in ("Could not set lock", "File is already open in"))


def _explain(path: Path, error: Exception) -> CorpusdxError:
    text = str(error)
    if _is_held(error):
        return CorpusdxError(
            f"{path} is held by another process. Wait for the other corpusdx or dbt command to end, "
            "or close the DuckDB shell or notebook that has it open, then try again."
        )
    if "already attached" in text:
        return CorpusdxError(
            f"{path} is held by another connection of this process. Close that connection, then try again."
        )
    if "not a valid DuckDB" in text:
        return CorpusdxError(f"{path} is not a DuckDB file. Name another file with --warehouse.")
    if is_full(error):
        return CorpusdxError(f"The disk is full. Make room, then run the command again. {text}")
    if "Corrupt database" in text or "Could not read enough bytes" in text:
        return CorpusdxError(f"{path} is cut off or damaged. Copy it again, or ingest into a new one. {text}")
    return CorpusdxError(f"{path}: {text}")


@contextmanager
def _spill_folder(path: Path) -> Iterator[str]:
    """Readers work side by side, and DuckDB gives the files that it spills the same names in each."""
    with ExitStack() as stack:
        folder = ""
        for place in (path.parent, None):
            with suppress(OSError):
                folder = folder or str(stack.enter_context(scratch_folder(place)))
        yield folder


def when_free(path: Path, open_it: Callable[[], T]) -> T:
    """Call what opens the file, and again for a while if another process holds it."""
    start, has_said = time.monotonic(), False
    while True:
        try:
            return open_it()
        except (duckdb.Error, CorpusdxError) as error:
            if not _is_held(error):
                raise
            if time.monotonic() - start >= PATIENCE_SECONDS:
                raise _explain(path, error) from None
        if not has_said:
            log.info("Waiting up to %g seconds for another process that holds %s.", PATIENCE_SECONDS, path)
            has_said = True
        time.sleep(0.1)


def _attach(con: Connection, path: Path, read_only: bool) -> None:
    for kind, place in (("folder", path.absolute().parent), ("warehouse", path)):
        if not read_only and place.exists() and not os.access(place, os.W_OK):
            raise CorpusdxError(
                f"The {kind} {place} cannot be written to. Change its permissions, "
                "or copy the warehouse and name the copy with --warehouse."
            )
    options = f"type duckdb, row_group_size {_ROW_GROUP_SIZE}" + (", read_only" if read_only else "")
    sql = f"attach {literal(path.absolute())} as warehouse ({options}); use warehouse"
    try:
        when_free(path, lambda: con.execute(sql))
    except duckdb.Error as error:
        raise _explain(path, error) from None


@contextmanager
def attached(path: Path, *, read_only: bool) -> Iterator[Connection]:
    """The file as the database `warehouse`, whatever it is called."""
    memory = os.environ.get("CORPUSDX_MEMORY", "1GB")
    clear_temporary_folder()
    with _spill_folder(path) as spill:
        try:
            con = duckdb.connect(config={"memory_limit": memory, "temp_directory": spill})
        except duckdb.Error:
            raise CorpusdxError(f"CORPUSDX_MEMORY is {memory!r}; give a size such as 500MB or 4GB.") from None
        with con:
            _OPEN.append(con)
            try:
                _attach(con, path, read_only)
                yield con
            except _OF_THE_FILE as error:
                raise _explain(path, error) from None
            except duckdb.OutOfMemoryException as error:
                if "failed to offload" in str(error):
                    raise CorpusdxError(f"The disk of {path} is full. Make room, then try again.") from None
                raise CorpusdxError(
                    f"{memory} of memory is too little. Set CORPUSDX_MEMORY higher."
                ) from None
            except RuntimeError as error:
                if str(error) != "Query interrupted":
                    raise
                # Else closing would wait for the query's end.
                con.interrupt()
                raise KeyboardInterrupt from None
            finally:
                _OPEN.remove(con)
