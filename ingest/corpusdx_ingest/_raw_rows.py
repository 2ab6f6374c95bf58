"""Writing rows into the raw tables. Callers hold a transaction."""

from collections.abc import Iterable, Sequence
from itertools import islice

import duckdb
import pyarrow as pa

from corpusdx_ingest._base import Finding
from corpusdx_ingest._files import Source, sha256

_BATCH = 50_000


def insert(con: duckdb.DuckDBPyConnection, table: str, rows: Iterable[Sequence[object]]) -> None:
    """Append rows, their values in the order of the table's columns, through Arrow batches."""
    schema = pa.table(con.sql(f"select * from raw.{table} limit 0")).schema
    remaining = iter(rows)
    while batch := list(islice(remaining, _BATCH)):
        columns = zip(zip(*batch, strict=True), schema, strict=True)
        con.register(
            "batch", pa.table([pa.array(values, field.type) for values, field in columns], schema=schema)
        )
        con.execute(f"insert into raw.{table} select * from batch")
        con.unregister("batch")


def mark_changed(con: duckdb.DuckDBPyConnection, input_kind: str, name: str) -> None:
    """Have this input's rows hashed anew when the transaction ends."""
    sql = "delete from raw.hashes where state is null and part_kind = ? and part = ?"
    con.execute(sql, [input_kind, name])


def forget_input(con: duckdb.DuckDBPyConnection, input_kind: str, name: str) -> None:
    """Remove what `record_input` stored."""
    mark_changed(con, input_kind, name)
    for table in ("inputs", "input_files", "findings"):
        con.execute(f"delete from raw.{table} where input_kind = ? and input_name = ?", [input_kind, name])


def record_input(
    con: duckdb.DuckDBPyConnection,
    input_kind: str,
    name: str,
    fingerprint: str,
    files: Iterable[tuple[Source, str]],
    findings: Iterable[Finding],
) -> None:
    """Store where an input came from: its files, each with its format, and its findings."""
    forget_input(con, input_kind, name)
    insert(con, "inputs", [(input_kind, name, fingerprint)])
    described = (
        (source.name, form, source.path.stat().st_size, sha256(source.path)) for source, form in files
    )
    insert(con, "input_files", ((input_kind, name, None, *file) for file in described))
    insert(con, "findings", ((input_kind, name, None, *finding) for finding in findings))


def is_unchanged(con: duckdb.DuckDBPyConnection, input_kind: str, name: str, fingerprint: str) -> bool:
    """Whether this input was last loaded from the same files with the same options."""
    sql = "select 1 from raw.inputs where input_kind = ? and input_name = ? and fingerprint = ?"
    return bool(con.execute(sql, [input_kind, name, fingerprint]).fetchall())
