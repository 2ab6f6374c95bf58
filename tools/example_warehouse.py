"""Writes warehouse.duckdb.example from the sample, in a form that DuckDB 1.2 and later open."""

import os
import tempfile
from pathlib import Path

import duckdb

import corpusdx
from corpusdx._base.locations import ROOT
from corpusdx._warehouse import literal


def write(target: Path) -> None:
    with tempfile.TemporaryDirectory(dir=".") as scratch:
        built = Path(scratch, "built.duckdb")
        corpusdx.ingest(project="examples/sample", warehouse=built)
        corpusdx.build(project="examples/sample", warehouse=built)
        target.unlink(missing_ok=True)
        with duckdb.connect() as con:
            con.execute(f"attach {literal(built)} as built")
            # DuckDB 2 stores a view's query in a form that older versions may not read.
            views = con.execute(
                "select schema_name, view_name from duckdb_views() where not internal"
            ).fetchall()
            con.execute("use built")
            for schema, view in views:
                con.execute(f'create table {schema}."{view}_rows" as from {schema}."{view}"')
            for schema, view in views:
                con.execute(f'drop view {schema}."{view}"')
                con.execute(f'alter table {schema}."{view}_rows" rename to "{view}"')
            con.execute(f"attach {literal(target)} as example (block_size 16384, storage_version 'v1.2.0')")
            con.execute("copy from database built to example")


if __name__ == "__main__":
    # From here, the files' names are stored without this machine's folders.
    os.chdir(ROOT)
    write(Path("warehouse.duckdb.example"))
