"""Where Spark runs: on this machine, or where a target of the user's dbt profile says."""

import math
import os
import re
import shutil
import subprocess
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import yaml

from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import cores
from corpusdx_ingest._files import is_remote

LOCAL = "local"
LOOPBACK = "127.0.0.1"

_OLDEST_JAVA = 17
_BYTES_FOR_A_PARTITION = 8 * 2**20
"""Of the corpora's Parquet. Its rows take some ten times as much memory."""
_LEAST_HEAP_MB = 2048
_MEGABYTES = {"k": 0.001, "m": 1, "g": 1000, "t": 1000**2}


def require_extra() -> None:
    if not (find_spec("pyspark") and any(True for _ in distributions(name="dbt-spark"))):
        raise CorpusdxError("Spark is not installed. In a clone of corpusdx, run: pip install '.[spark]'")


def require_java() -> None:
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=str(Path(home, "bin")) if home else None)
    advice = (
        f"Install Java {_OLDEST_JAVA} or 21, such as OpenJDK, and put it on PATH or name it in JAVA_HOME."
    )
    if not java:
        where = f"JAVA_HOME is {home}, which has no bin/java" if home else "there is no java on PATH"
        raise CorpusdxError(f"Spark needs Java, but {where}. {advice}")
    said = subprocess.run([java, "-version"], capture_output=True, text=True, errors="replace", check=False)
    version = re.search(r'version "(?:1\.)?(\d+)', said.stderr + said.stdout)
    if said.returncode or (version and int(version[1]) < _OLDEST_JAVA):
        problem = f"is Java {version[1]}" if version else "does not start"
        raise CorpusdxError(f"Spark needs Java {_OLDEST_JAVA} or later, but {java} {problem}. {advice}")


def users_profiles(target: str) -> Path:
    """The folder of the `profiles.yml` that has this target."""
    folder = Path(os.environ.get("DBT_PROFILES_DIR") or Path.home() / ".dbt").expanduser().absolute()
    path = folder / "profiles.yml"
    try:
        kind = yaml.safe_load(path.read_bytes())["corpusdx"]["outputs"][target]["type"]
    except yaml.YAMLError as error:
        raise CorpusdxError(f"{path} is not YAML. {error}") from None
    except (OSError, LookupError, TypeError):
        raise CorpusdxError(
            f"{path} has no profile corpusdx with the target {target!r}. Add it, or name the folder of "
            "another profiles.yml in DBT_PROFILES_DIR."
        ) from None
    if kind != "spark":
        raise CorpusdxError(f"The target {target!r} of {path} has the type {kind!r}, not spark.")
    return folder


def require(target: str | None) -> None:
    require_extra()
    if target is None:
        require_java()
    else:
        users_profiles(target)


def address(path: Path) -> str:
    """What Spark calls a file or folder."""
    return "s3a" + str(path).removeprefix("s3") if is_remote(path) else f"file:{path.absolute().as_posix()}"


def _heap_megabytes() -> int:
    size = re.fullmatch(r"\s*(\d+\.?\d*)\s*([kmgt])i?b?\s*", os.environ.get("CORPUSDX_MEMORY", "").lower())
    return max(int(float(size[1]) * _MEGABYTES[size[2]]) if size else 0, _LEAST_HEAP_MB)


def local_settings(corpus_bytes: int) -> dict[str, str]:
    """Spark's own files go to the working folder of its process, which is a temporary one."""
    partitions = math.ceil(corpus_bytes / _BYTES_FOR_A_PARTITION)
    java = "-Duser.language=en -Duser.country=US -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -XX:-UsePerfData"
    settings = {
        "spark.master": f"local[{cores()}]",
        "spark.driver.host": LOOPBACK,
        "spark.driver.bindAddress": LOOPBACK,
        "spark.driver.memory": f"{_heap_megabytes()}m",
        "spark.driver.extraJavaOptions": f"{java} -XX:+UseParallelGC",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.ui.explainMode": "simple",
        "spark.sql.catalogImplementation": "in-memory",
        "spark.sql.shuffle.partitions": str(max(partitions, 1)),
    }
    if partitions <= 4:
        # Compiling each query well would take longer than running it.
        settings["spark.driver.extraJavaOptions"] += " -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m"
        settings["spark.sql.codegen.wholeStage"] = "false"
        settings["spark.sql.adaptive.enabled"] = "false"
        settings["spark.sql.constraintPropagation.enabled"] = "false"
        settings["spark.sql.shuffle.partitions"] = "1"
    return settings


def write_profile(folder: Path, target: str, settings: dict[str, str]) -> None:
    output: dict[str, Any] = {"type": "spark", "method": "session", "host": LOOPBACK, "schema": "corpusdx"}
    output |= {"threads": 3, "server_side_parameters": settings}
    profile = {"corpusdx": {"target": target, "outputs": {target: output}}}
    (folder / "profiles.yml").write_text(yaml.safe_dump(profile))
