"""Rewriting shards once lists of ids, or a table, have given the documents their splits."""

from collections.abc import Sequence
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from corpusdx_ingest._corpus.listed_splits import Placed
from corpusdx_ingest._corpus.shards import SCHEMAS, array, hash64, shard_paths

_REKEYED = "from read_parquet(?) as shard join moves using (document_key)"
_QUERIES = {
    "documents": f"""select shard.* replace (
        new_key as document_key, moves.split as split, moves.original_split as original_split
    ) {_REKEYED}""",
    "annotations": f"select shard.* replace (new_key as document_key, moves.split as split) {_REKEYED}",
    "passages": f"select shard.* replace (new_key as document_key) {_REKEYED}",
    "fragments": f"select shard.* replace (new_key as document_key) {_REKEYED}",
    "findings": """select shard.* replace (homes.split as split) from read_parquet(?) as shard
        left join homes on shard.document_id = homes.document_id and shard.split = homes.file_split
        where shard.file is null or shard.file not in (from copies)""",
    "input_files": "select * replace (null as split) from read_parquet(?)",
}


def placed_documents(con: duckdb.DuckDBPyConnection) -> dict[int, list[Placed]]:
    """The documents of each file, by the file's order."""
    sql = """select file_order, document_key, document_id, pmid, pmcid, doi, file, line, original_split, split
        from documents order by file_order, document_order"""
    placed: dict[int, list[Placed]] = {}
    for order, *row in con.execute(sql).fetchall():
        placed.setdefault(order, []).append(Placed(*row))
    return placed


def moved_key(document: Placed) -> int:
    """The key takes in the split, as a document can be in two."""
    return hash64(f"{document.key}/{document.split}")


def move_documents(
    con: duckdb.DuckDBPyConnection, folder: Path, placed: Sequence[Placed], copies: Sequence[str]
) -> None:
    """Documents that are not placed are dropped, and so are the findings of the files named in `copies`."""
    con.register("copies", pa.table({"file": array(copies, pa.string())}))
    moves = {
        "document_key": pa.array([document.key for document in placed], pa.int64()),
        "new_key": pa.array(list(map(moved_key, placed)), pa.int64()),
        "split": [document.split for document in placed],
        "original_split": [document.original_split for document in placed],
    }
    con.register("moves", pa.table(moves))
    con.execute("""
        create or replace table homes as
        select document_id, documents.split as file_split, min(moves.split) as split
        from documents join moves using (document_key)
        group by all having count(distinct moves.split) = 1
    """)
    for table, query in _QUERIES.items():
        if paths := shard_paths(folder, table):
            draft = Path(f"{paths[0]}.new")
            with pq.ParquetWriter(draft, SCHEMAS[table], write_statistics=False) as writer:
                for batch in con.sql(query, params=[paths]).to_arrow_reader(20_000):
                    writer.write_batch(batch.cast(SCHEMAS[table]))
            for path in paths[1:]:
                Path(path).unlink()
            draft.replace(paths[0])
