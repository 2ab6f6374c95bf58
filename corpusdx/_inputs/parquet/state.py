"""What a warehouse remembers of its Parquet, which can change without it."""

from pathlib import Path

from corpusdx._warehouse import PARQUET, Connection, get_setting
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._files import place
from corpusdx_ingest._parquet import digests, manifests, readable_shards

SPARK_BUILD = "spark_build"
"""The setting that holds the folder of Spark's results."""


def remembered_folder(con: Connection) -> Path | None:
    folder = get_setting(con, PARQUET)
    return place(folder) if folder else None


def refuse_change_of_corpora(con: Connection, advice: str) -> None:
    if root := remembered_folder(con):
        raise CorpusdxError(f"This warehouse reads its corpora from the Parquet in {root}. {advice}")


def with_other_shards(con: Connection, root: Path) -> set[str]:
    """The corpora whose shards in this folder are no longer those that the warehouse reads."""
    stored = con.execute("select input_name, fingerprint from raw.inputs where input_kind = 'corpus'")
    return {name for name, _ in set(stored.fetchall()) ^ digests(readable_shards(manifests(root))).items()}
