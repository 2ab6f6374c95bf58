"""Pointing a warehouse at a folder of Parquet."""

from pathlib import Path

from corpusdx._base import StrPath
from corpusdx._inputs.parquet.checks import check_shards
from corpusdx._inputs.parquet.state import remembered_folder, with_other_shards
from corpusdx._inputs.parquet.views import by_corpus, show_shards
from corpusdx._warehouse import PARQUET, locate, read_from, reading, set_setting, writing
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import counted, log
from corpusdx_ingest._files import is_remote, place, reaching
from corpusdx_ingest._parquet import Shard, is_whole, manifests, read_shard


def parquet_folder(given: StrPath | None, warehouse: StrPath | None) -> Path | None:
    """The folder that is given, else the one that the warehouse was last built from."""
    if given is not None:
        return place(given) if is_remote(given) else place(given).resolve()
    if not locate(warehouse).exists():
        return None
    with reading(warehouse) as con:
        return remembered_folder(con)


def refuse_own_corpora(warehouse: StrPath | None) -> None:
    if locate(warehouse).exists():
        with reading(warehouse) as con:
            if not remembered_folder(con) and con.execute("from raw.corpora limit 1").fetchall():
                raise CorpusdxError(
                    f"{locate(warehouse)} holds corpora of its own, and cannot also read them from Parquet. "
                    "Name another file with --warehouse."
                )


def _is_attached(root: Path, warehouse: StrPath | None) -> bool:
    if not locate(warehouse).exists():
        return False
    with reading(warehouse) as con:
        return remembered_folder(con) == root and not with_other_shards(con, root)


def attach(root: Path, warehouse: StrPath | None) -> list[Shard]:
    """The shards become the warehouse's corpora. If they have changed, its marts are stale."""
    with reaching(root):
        shards = [read_shard(path) for path in manifests(root)]
    if not shards:
        raise CorpusdxError(
            f"{root} holds no shards. Write some with `corpusdx ingest corpus NAME PATH --parquet DIR`, "
            "or name another folder with --parquet."
        )
    refuse_own_corpora(warehouse)
    if not (_is_attached(root, warehouse) and all(map(is_whole, shards))):
        with writing(warehouse) as con, reaching(root):
            read_from(con, root)
            check_shards(con, shards)
            show_shards(con, shards)
            set_setting(con, PARQUET, root)
        for corpus, own in by_corpus(shards).items():
            log.info("%s: %s in %s.", corpus, counted(len(own), "shard"), root)
    return shards
