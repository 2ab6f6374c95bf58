"""Ingesting a corpus into the folder. It opens no warehouse and takes no lock."""

from collections.abc import Callable
from pathlib import Path

import duckdb

from corpusdx._inputs.parquet.views import show_shards
from corpusdx._warehouse import create_schema
from corpusdx_ingest._base import counted, log
from corpusdx_ingest._corpus import Plan, Staged, announce
from corpusdx_ingest._files import reaching, scratch_folder
from corpusdx_ingest._parquet import Origin, is_whole, manifests, publish, readable_shards, remove


def is_published(root: Path, origin: Origin, *, is_all: bool) -> bool:
    """Whether the shards of this very command are there, and with `is_all` no others of the corpus."""
    with reaching(root):
        shards = readable_shards(manifests(root, origin.corpus))
        own = [shard for shard in shards if shard.origin == origin and is_whole(shard)]
    return bool(own) and len(own) == own[0].siblings and not (is_all and len(own) < len(shards))


def store_shards(
    root: Path,
    plan: Plan,
    staged: Staged,
    origin: Origin,
    remark: Callable[[duckdb.DuckDBPyConnection], None],
    *,
    is_all: bool,
) -> None:
    """With `is_all` the plan is the whole corpus, so its other shards go. `remark` sees the new rows."""
    with reaching(root):
        shards = publish(root, plan, staged, origin)
        if is_all:
            for shard in readable_shards(set(manifests(root, origin.corpus)) - {s.manifest for s in shards}):
                remove(shard)
    with (
        scratch_folder() as spill,
        duckdb.connect(config={"memory_limit": "512MB", "temp_directory": str(spill)}) as con,
    ):
        create_schema(con)
        # Read where they were staged, as another attempt may replace the shards at any moment.
        show_shards(con, shards, staged.folder)
        remark(con)
        announce(con, plan)
    log.info("  Wrote %s to %s.", counted(len(shards), "shard"), root)
