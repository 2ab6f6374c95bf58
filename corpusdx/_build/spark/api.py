"""One build on Spark, from the warehouse and back."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from corpusdx._inputs import SPARK_BUILD
from corpusdx._inputs import new_build_folder
from corpusdx._base import StrPath
from corpusdx._inputs import set_setting
from corpusdx._build.spark import driver
from corpusdx._build.spark import profile
from corpusdx._build.spark.tables import bring_back
from corpusdx._build.spark.tables import hand_over
from corpusdx._warehouse import writing
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._parquet import Shard

_SPECIAL_TO_SPARK = "*?[]{}\\$"


def require_spark(root: Path, target: str | None) -> None:
    """Before anything is changed."""
    profile.require_extra()
    if target is None:
        profile.require_java()
    else:
        profile.users_profiles(target)
    if special := [character for character in _SPECIAL_TO_SPARK if character in str(root)]:
        raise CorpusdxError(f"Spark would read the {special[0]} in {root} as a pattern. Rename the folder.")


def build_on_spark(
    arguments: Sequence[str],
    root: Path,
    shards: Sequence[Shard],
    target: str | None,
    own_models: Sequence[Path],
    warehouse: StrPath | None,
) -> list[str]:
    """Returns the kind of each node that ran. The warehouse is held throughout, so its inputs stand still."""
    build = new_build_folder(root)
    try:
        with writing(warehouse, makes_stale=False) as con:
            nodes = driver.run(arguments, hand_over(con, shards, build), target, own_models)
            bring_back(con, (node for node in nodes if node.resource_type == "model"), build)
            set_setting(con, SPARK_BUILD, build)
    except BaseException:
        shutil.rmtree(build, ignore_errors=True)
        raise
    shutil.rmtree(build / "raw", ignore_errors=True)
    return [node.resource_type for node in nodes]
