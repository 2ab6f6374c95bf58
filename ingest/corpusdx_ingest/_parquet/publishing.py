"""From a staged corpus to one shard for each input file.

A staged key depends on its file's place among the inputs of the command. A shard must be the same whichever
files were read with it, so its keys are made anew from the file's path, and its documents have a `file_key`
where the raw table has `file_order`.
"""

import os
import secrets
from collections.abc import Iterator
from pathlib import Path

import duckdb
import pyarrow as pa

from corpusdx_ingest._base import CorpusdxError, storable
from corpusdx_ingest._corpus import SCHEMAS, CorpusFile, Plan, Staged, hash64, is_standoff, shard_paths, stem
from corpusdx_ingest._files import copy_file, is_remote, make_folder, remove_folder
from corpusdx_ingest._parquet.folder import Origin, Shard, commit, corpus_folder, safe_name, sweep

_PLACES = """
    create table places as
    select document_key, shard, file_key, documents.file,
        (md5_number_upper(concat_ws('/', file_key, split, document_order)) >> 1)::bigint as new_key
    from documents join files using (file_order);

    create table homes as
    select file, min(shard) as shard
    from (select file, shard from files union select file, shard from places) group by file
"""
_REKEYED = """select staged.* {} replace (new_key as document_key), shard {}
    from {} as staged join places using (document_key)"""
_BY_FILE = "select {} staged.*, coalesce(shard, 0) as shard from {} as staged left join homes using (file)"
_ROWS = {
    "documents": _REKEYED.format("exclude file_order", ", file_key", "documents"),
    **{table: _REKEYED.format("", "", table) for table in ("passages", "annotations", "fragments")},
    "link_identifiers": """select distinct link_identifiers.*, shard from link_identifiers
        join (select distinct link, shard from annotations join places using (document_key)) using (link)""",
    "findings": _BY_FILE.format("", "findings"),
    "input_files": _BY_FILE.format("distinct", "input_files"),
}
_DOCUMENTS_AT_ONCE = 20_000


def _address(file: CorpusFile) -> str:
    return os.path.realpath(file.source.name)


def _by_shard(plan: Plan, origin: Origin) -> dict[str, list[CorpusFile]]:
    """The annotation files of one text stay together, and so does a corpus that its recipe checks whole."""
    if origin.recipe:
        return {"recipe": plan.files}
    shards: dict[str, list[CorpusFile]] = {}
    texts: dict[tuple[str, str], str] = {}
    for file in plan.files:
        address = _address(file)
        if is_standoff(file.format):
            address = texts.setdefault((file.split, stem(file.source.path.name)), address)
        shards.setdefault(address, []).append(file)
    return shards


def _file_key(origin: Origin, file: CorpusFile) -> int:
    identity = file.order if origin.recipe else storable(_address(file))
    return hash64(f"{origin.corpus}/{file.split}/{identity}")


def _files(origin: Origin, groups: dict[str, list[CorpusFile]]) -> Iterator[dict[str, object]]:
    for number, files in enumerate(groups.values()):
        for file in files:
            yield {
                "file_order": file.order,
                "file": storable(file.source.name),
                "shard": number,
                "file_key": _file_key(origin, file),
            }


def _partition(staged: Staged, files: pa.Table, draft: Path) -> None:
    """Writes `draft/TABLE/shard=N/*.parquet`."""
    config = {"memory_limit": os.environ.get("CORPUSDX_MEMORY", "1GB")}
    with duckdb.connect(config={**config, "temp_directory": str(staged.folder / "spill")}) as con:
        con.execute("set preserve_insertion_order = false")
        con.execute(f"set partitioned_write_flush_threshold = {_DOCUMENTS_AT_ONCE}")
        con.register("files", files)
        for table, schema in SCHEMAS.items():
            if paths := shard_paths(staged.folder, table):
                con.read_parquet(paths, hive_partitioning=False).create_view(table)
            else:
                con.register(table, schema.empty_table())
        con.execute(_PLACES)
        for table, rows in _ROWS.items():
            size = f", row_group_size {_DOCUMENTS_AT_ONCE}" if table == "documents" else ""
            con.execute(
                f"copy ({rows}) to ? (format parquet, partition_by shard{size})", [str(draft / table)]
            )


def _gather(draft: Path, number: int, shard: Shard) -> None:
    make_folder(shard.folder)
    for table in SCHEMAS:
        for part, path in enumerate(sorted((draft / table / f"shard={number}").glob("*.parquet"))):
            target = shard.folder / f"{table}-{part}.parquet"
            if is_remote(target):
                copy_file(path, target)
            else:
                path.rename(target)
            shard.files.setdefault(table, []).append(target.name)


def publish(root: Path, plan: Plan, staged: Staged, origin: Origin) -> list[Shard]:
    """Write the shards, each in the place of any earlier one of its file."""
    home, attempt = corpus_folder(root, origin.corpus), secrets.token_hex(8)
    groups, draft = _by_shard(plan, origin), (staged.folder if is_remote(root) else home) / f"draft.{attempt}"
    shards: list[Shard] = []
    try:
        draft.mkdir(parents=True)
        _partition(staged, pa.Table.from_pylist(list(_files(origin, groups))), draft)
        for number, (address, files) in enumerate(groups.items()):
            own = {file.split for file in files}
            shard = Shard(
                manifest=home / f"{safe_name(Path(address).name, address)}.json",
                origin=origin,
                source=storable(address),
                siblings=len(groups),
                splits=[split for split in staged.splits if plan.moves_documents or split in own],
                formats=sorted({file.format for file in files}),
                reader=dict(staged.reader),
                id_type=staged.id_type,
                file_keys=[_file_key(origin, file) for file in files],
                attempt=attempt,
                files={},
            )
            shards.append(shard)
            _gather(draft, number, shard)
    except BaseException as error:
        for shard in shards:
            remove_folder(shard.folder)
        if isinstance(error, OSError | duckdb.IOException | duckdb.OutOfMemoryException):
            why = getattr(error, "strerror", None) or error
            raise CorpusdxError(f"No shard could be written to {root}, which is as it was: {why}.") from None
        raise
    finally:
        remove_folder(draft)
    commit(shards)
    sweep(home)
    return shards
