"""Shards as the raw tables: views for the large ones, and copies of the small ones."""

import glob
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from corpusdx._warehouse import Connection, literal
from corpusdx_ingest._corpus import (
    ROW_TABLES,
    SCHEMAS,
    Description,
    in_order,
    insert_corpus,
    shard_paths,
    store_description,
)
from corpusdx_ingest._parquet import Shard, digests
from corpusdx_ingest._raw_rows import insert


def parquet_files(paths: Iterable[Path]) -> str:
    """What to select from, to read exactly these files."""
    listed = ", ".join(literal(glob.escape(str(path))) for path in paths)
    return f"read_parquet([{listed}], hive_partitioning = false)"


def paths_of(shards: Iterable[Shard], table: str) -> list[Path]:
    return [path for shard in shards for path in shard.paths(table)]


def by_corpus(shards: Iterable[Shard]) -> Mapping[str, list[Shard]]:
    corpora: dict[str, list[Shard]] = {}
    for shard in sorted(shards, key=lambda shard: (shard.origin.corpus, shard.source)):
        corpora.setdefault(shard.origin.corpus, []).append(shard)
    return corpora


def _replace_with_view(con: Connection, table: str, paths: Sequence[Path], join: str) -> None:
    if paths:
        rows = f"select {', '.join(SCHEMAS[table].names)} from {parquet_files(paths)} {join}"
    else:
        empty = con.from_arrow(SCHEMAS[table].empty_table())
        columns = (f"null::{kind} as {name}" for name, kind in zip(empty.columns, empty.types, strict=True))
        rows = f"select {', '.join(columns)} where false"
    tables = "select 1 from duckdb_tables() where schema_name = 'raw' and table_name = ?"
    if con.execute(tables, [table]).fetchall():
        con.execute(f"drop table raw.{table}")
    con.execute(f"create or replace view raw.{table} as {rows}")


def _describe(con: Connection, corpus: str, shards: Sequence[Shard]) -> None:
    origin = shards[0].origin
    formats = sorted({name for shard in shards for name in shard.formats})
    splits = in_order([split for shard in shards for split in shard.splits])
    id_type, *other_id_types = {shard.id_type for shard in shards}
    id_type = None if other_id_types else id_type
    insert(con, "inputs", [("corpus", corpus, digests(shards)[corpus])])
    insert_corpus(con, corpus, origin.recipe, formats, splits, shards[0].reader, id_type)
    store_description(con, corpus, Description(*origin.description))
    insert(con, "label_rules", [(corpus, *rule) for rule in origin.label_rules])


def _order_files(con: Connection, shards: Iterable[Shard]) -> None:
    """Shards are written apart, so their files have no order but that of their paths."""
    con.execute("create or replace table raw.file_orders (file_key bigint, file_order integer)")
    for own in by_corpus(shards).values():
        keys = dict.fromkeys(key for shard in own for key in shard.file_keys)
        insert(con, "file_orders", [(key, order) for order, key in enumerate(keys)])


def show_shards(con: Connection, shards: Sequence[Shard], staged: Path | None = None) -> None:
    """These shards become the only corpora. With `staged`, their rows are read where they were staged."""

    def files(table: str) -> list[Path]:
        return [Path(path) for path in shard_paths(staged, table)] if staged else paths_of(shards, table)

    _order_files(con, shards)
    for table in ("corpora", "splits", "label_rules"):
        con.execute(f"delete from raw.{table}")
    for table in ("inputs", "input_files", "findings"):
        con.execute(f"delete from raw.{table} where input_kind = 'corpus'")
    for corpus, own in by_corpus(shards).items():
        _describe(con, corpus, own)
    # Every command that used a side file, such as an id map, lists it.
    for table, rows in (("findings", "*"), ("input_files", "distinct *")):
        if paths := files(table):
            con.execute(f"insert into raw.{table} by name select {rows} from {parquet_files(paths)}")
    for table in ROW_TABLES:
        ordered = "join raw.file_orders using (file_key)" if table == "documents" and not staged else ""
        _replace_with_view(con, table, files(table), ordered)
