"""The raw tables on their way to Spark, and the models on their way back.

Each build has a folder in the Parquet folder's `builds`, with a folder for each table in `raw` and `models`.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from corpusdx._build import records
from corpusdx._build.spark.driver import Build, Node
from corpusdx._inputs import parquet_files, paths_of
from corpusdx._models import compiled_project, marts
from corpusdx._warehouse import Connection, get_setting, literal, quoted
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._corpus import ROW_TABLES
from corpusdx_ingest._files import copy_file, is_remote, make_folder
from corpusdx_ingest._parquet import Shard


def _write(con: Connection, rows: str, folder: Path) -> None:
    make_folder(folder)
    con.execute(f"copy ({rows}) to {literal(folder / '0.parquet')} (format parquet)")


def _link(path: Path, link: Path) -> None:
    make_folder(link.parent)
    if not is_remote(path):
        with suppress(OSError):
            return link.hardlink_to(path)
    copy_file(path, link)


def hand_over(con: Connection, shards: Sequence[Shard], idle: Collection[str], build: Path) -> Build:
    """Link the shards' files into `build/raw`. Write the other raw tables, and the empty ones of `idle`."""
    tables = "select table_name from information_schema.tables where table_schema = 'raw'"
    for (table,) in con.execute(tables).fetchall():
        paths = paths_of(shards, table) if table in ROW_TABLES else []
        for number, path in enumerate(paths):
            _link(path, build / "raw" / table / f"{number}.parquet")
        if not paths:
            columns = "* rename (file_order as file_key)" if table == "documents" else "*"
            _write(con, f"select {columns} from raw.{quoted(table)}", build / "raw" / table)
    graph = compiled_project()
    for name in graph.empty_models(idle):
        _write(con, f"from {graph.models[name].relation}", build / "models" / name)
    size = sum(path.stat().st_size for table in ROW_TABLES for path in paths_of(shards, table))
    return Build(build, size, "strict" if get_setting(con, "convention") == "strict" else "paper")


def bring_back(con: Connection, models: Sequence[Node], build: Path) -> None:
    """The marts that DuckDB keeps as tables are copied. All else stays where it is, behind a view."""
    for model in models:
        files = sorted((build / "models" / model.name).glob("*.parquet"))
        if not files:
            raise CorpusdxError(
                f"Spark built {model.name}, but its files are not in {build}. Every node of the cluster must "
                "see that folder under the same path, and a model must be a table or a view."
            )
        columns = "*"
        if mart := marts().get(model.name):
            columns = ", ".join(f"{quoted(c.name)}::{c.data_type} as {quoted(c.name)}" for c in mart.columns)
        kind = "table" if (model.schema, model.materialized) == ("main", "table") else "view"
        con.execute(f"create schema if not exists {quoted(model.schema)}")
        con.execute(
            f"create {kind} {quoted(model.schema)}.{quoted(model.name)} as "
            f"select {columns} from {parquet_files(files)}"
        )
    records.mark_stale(con, ((model.name, model.schema, model.family) for model in models))
    records.mark_fresh(con, (model.name for model in models))
