"""A corpus's rows in the raw tables. Callers hold a transaction."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from corpusdx_ingest._corpus.shards import SCHEMAS, Staged, shard_paths
from corpusdx_ingest._raw_rows import forget_input, insert

ROW_TABLES = ("documents", "passages", "annotations", "fragments", "link_identifiers")
_DISTINCT_TABLES = ("link_identifiers", "input_files")
_BULK_BYTES = 4 * 2**20
_TEXT_MEMORY_BYTES = 240 * 2**20


class Description(NamedTuple):
    """The columns of `raw.corpora` that can change without the files being read again."""

    title: str | None = None
    document_type: str | None = None
    licence: str | None = None
    citation: str | None = None
    caveat: str | None = None


def delete_corpus(con: duckdb.DuckDBPyConnection, corpus: str) -> None:
    for table in ("corpora", "splits", "label_rules", *ROW_TABLES):
        con.execute(f"delete from raw.{table} where corpus = ?", [corpus])
    forget_input(con, "corpus", corpus)


def copy_shards(con: duckdb.DuckDBPyConnection, staged: Staged, table: str, target: str) -> None:
    if paths := shard_paths(staged.folder, table):
        distinct = "distinct" if table in _DISTINCT_TABLES else ""
        rows = f"select {distinct} * from read_parquet(?, hive_partitioning = false)"
        con.execute(f"insert into {target} by name {rows} {'order by all' if distinct else ''}", [paths])


def _bulk_settings(con: duckdb.DuckDBPyConnection, staged: Staged, table: str) -> dict[str, object]:
    """The settings with which DuckDB stores a table's shards fastest and in the least memory, if large."""
    sizes = [Path(path).stat().st_size for path in shard_paths(staged.folder, table)]
    if table in _DISTINCT_TABLES or sum(sizes) <= _BULK_BYTES:
        return {}
    # To keep the rows' order, or to join the texts of several threads, it would copy them all once more.
    if table != "documents":
        return {"preserve_insertion_order": False, "enable_external_file_cache": False}
    [(limit,)] = con.execute("select parse_formatted_bytes(current_setting('memory_limit'))").fetchall()
    # It would keep what it has written in memory, up to its limit.
    enough = min(limit, _TEXT_MEMORY_BYTES + 8 * max(sizes))
    return {"threads": 1, "enable_external_file_cache": False, "memory_limit": f"{enough}B"}


@contextmanager
def _with_settings(con: duckdb.DuckDBPyConnection, settings: Mapping[str, object]) -> Iterator[None]:
    before = {name: con.execute(f"select current_setting('{name}')").fetchall()[0][0] for name in settings}
    for name, value in settings.items():
        con.execute(f"set {name} = '{value}'")
    yield
    for name, value in before.items():
        con.execute(f"set {name} = '{value}'")


def insert_corpus(
    con: duckdb.DuckDBPyConnection,
    corpus: str,
    recipe: str | None,
    formats: Iterable[str],
    splits: Iterable[str],
    reader: Mapping[str, Any],
    id_type: str | None,
) -> None:
    """Its row in `raw.corpora`, and its splits in their order."""
    con.execute(
        "insert into raw.corpora (corpus, recipe, format, reader_options, id_type) values (?, ?, ?, ?, ?)",
        [corpus, recipe, ", ".join(formats), json.dumps(reader, sort_keys=True), id_type],
    )
    insert(con, "splits", [(corpus, split, order) for order, split in enumerate(splits)])


def replace_corpus(
    con: duckdb.DuckDBPyConnection, staged: Staged, recipe: str | None, fingerprint: str
) -> None:
    corpus = staged.corpus
    delete_corpus(con, corpus)
    insert(con, "inputs", [("corpus", corpus, fingerprint)])
    insert_corpus(con, corpus, recipe, staged.formats, staged.splits, staged.reader, staged.id_type)
    for table in sorted(SCHEMAS, key=lambda table: table == "documents"):
        with _with_settings(con, _bulk_settings(con, staged, table)):
            copy_shards(con, staged, table, f"raw.{table}")


def stored_description(con: duckdb.DuckDBPyConnection, corpus: str) -> Description:
    sql = f"select {', '.join(Description._fields)} from raw.corpora where corpus = ?"
    return Description(*con.execute(sql, [corpus]).fetchall()[0])


def store_description(con: duckdb.DuckDBPyConnection, corpus: str, description: Description) -> None:
    columns = ", ".join(f"{column} = ?" for column in Description._fields)
    con.execute(f"update raw.corpora set {columns} where corpus = ?", [*description, corpus])
