"""A corpus's rows in the raw tables. Callers hold a transaction."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from corpusdx_ingest._corpus.shards import SCHEMAS, Staged, shard_paths
from corpusdx_ingest._raw_rows import forget_input, insert

ROW_TABLES = ("documents", "passages", "annotations", "fragments", "link_identifiers")
_ORDERED_BYTES = 4 * 2**20
"""Larger shards are stored in any order. To keep theirs, DuckDB would copy every row once more."""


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
        distinct = "distinct" if table in ("link_identifiers", "input_files") else ""
        rows = f"select {distinct} * from read_parquet(?, hive_partitioning = false)"
        is_large = not distinct and sum(Path(path).stat().st_size for path in paths) > _ORDERED_BYTES
        [(was_ordered,)] = con.execute("select current_setting('preserve_insertion_order')").fetchall()
        con.execute(f"set preserve_insertion_order = {was_ordered and not is_large}")
        con.execute(f"insert into {target} by name {rows} {'order by all' if distinct else ''}", [paths])
        con.execute(f"set preserve_insertion_order = {was_ordered}")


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
    for table in SCHEMAS:
        copy_shards(con, staged, table, f"raw.{table}")


def stored_description(con: duckdb.DuckDBPyConnection, corpus: str) -> Description:
    sql = f"select {', '.join(Description._fields)} from raw.corpora where corpus = ?"
    return Description(*con.execute(sql, [corpus]).fetchall()[0])


def store_description(con: duckdb.DuckDBPyConnection, corpus: str, description: Description) -> None:
    columns = ", ".join(f"{column} = ?" for column in Description._fields)
    con.execute(f"update raw.corpora set {columns} where corpus = ?", [*description, corpus])
