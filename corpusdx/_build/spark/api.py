"""One build on Spark, from the warehouse and back."""

import re
import secrets
import shutil
from collections.abc import Sequence
from pathlib import Path

from corpusdx._build import records
from corpusdx._build.spark import driver, profile
from corpusdx._build.spark.tables import bring_back, hand_over
from corpusdx._inputs import SPARK_BUILD
from corpusdx._warehouse import Connection, commit, get_setting, set_setting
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


def discard_spark_build(con: Connection, *, everything: bool) -> None:
    """Delete Spark's last results, and then all models, as many are their views. `everything` forces that."""
    folder = get_setting(con, SPARK_BUILD)
    if folder or everything:
        records.drop(con, [name for (name,) in con.execute("select model from raw.models").fetchall()])
        set_setting(con, SPARK_BUILD, None)
        commit(con)
    # The name is checked, as a warehouse may come from anywhere.
    if folder and re.fullmatch("builds/[0-9a-f]{16}", "/".join(Path(folder).parts[-2:])):
        shutil.rmtree(folder, ignore_errors=True)


def build_on_spark(
    con: Connection,
    arguments: Sequence[str],
    root: Path,
    shards: Sequence[Shard],
    target: str | None,
    own_models: Sequence[Path],
) -> tuple[int, int]:
    """Returns how many models were built and how many tests ran."""
    build = root / "builds" / secrets.token_hex(8)
    try:
        nodes = driver.run(arguments, hand_over(con, shards, build), target, own_models)
        models = [node for node in nodes if node.resource_type == "model"]
        bring_back(con, models, build)
        set_setting(con, SPARK_BUILD, build)
        commit(con)
    except BaseException:
        shutil.rmtree(build, ignore_errors=True)
        raise
    shutil.rmtree(build / "raw", ignore_errors=True)
    return len(models), len(nodes) - len(models)
