"""One build on Spark, from the warehouse and back."""

import re
import secrets
from collections.abc import Collection, Sequence
from pathlib import Path

from corpusdx._build import records
from corpusdx._build.spark import driver, profile
from corpusdx._build.spark.tables import bring_back, hand_over
from corpusdx._inputs import SPARK_BUILD
from corpusdx._warehouse import Connection, commit, get_setting, set_setting
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._files import copy_file, is_remote, place, reaching, remove_folder, scratch_folder
from corpusdx_ingest._parquet import Shard

_SPECIAL_TO_SPARK = "*?[]{}\\$"


def require_spark(root: Path, target: str | None) -> None:
    """Before anything is changed."""
    profile.require(target)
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
        remove_folder(place(folder))


def build_on_spark(
    con: Connection,
    arguments: Sequence[str],
    root: Path,
    shards: Sequence[Shard],
    idle: Collection[str],
    target: str | None,
    own_models: Sequence[Path],
) -> tuple[int, int]:
    """Returns how many models were built and how many tests ran."""
    build = root / "builds" / secrets.token_hex(8)
    with reaching(root), scratch_folder() as scratch:
        # A cluster has its own connector for S3. The Spark of the extra has none, so it works on a copy.
        workplace = scratch / "build" if is_remote(root) and target is None else build
        try:
            nodes = driver.build(arguments, hand_over(con, shards, idle, workplace), target, own_models)
            models = [node for node in nodes if node.resource_type == "model"]
            for file in workplace.glob("models/*/*.parquet") if workplace != build else ():
                copy_file(file, build / file.relative_to(workplace).as_posix())
            bring_back(con, models, build)
            set_setting(con, SPARK_BUILD, build)
            commit(con)
        except BaseException:
            remove_folder(build)
            raise
    remove_folder(build / "raw")
    return len(models), len(nodes) - len(models)
