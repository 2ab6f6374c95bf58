"""dbt on Spark, in a process of its own.

Java takes its folder, locale and memory from the process that starts it, writes to its standard error, and
lives as long as it does. A notebook's own Spark session must not be used or stopped either.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from corpusdx._build.spark.profile import LOCAL, LOOPBACK, local_settings, users_profiles, write_profile
from corpusdx._models import OWN, invoke_on_spark
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import progress
from corpusdx_ingest._files import scratch_folder

_STEP = b"corpusdx: one step\n"
_LINES_OF_THE_LOG = 15
_START = (
    "import json, sys; sys.path[:] = json.loads(sys.stdin.readline()); "
    "from corpusdx._build.spark.driver import serve; serve()"
)


class Node(NamedTuple):
    """A model that was built, or a test that passed."""

    resource_type: str
    name: str
    schema: str
    family: str
    materialized: str


class Build(NamedTuple):
    folder: Path
    corpus_bytes: int
    convention: str


def _end_with_parent() -> None:
    while os.read(0, 1):
        pass
    os._exit(1)


def serve() -> None:
    job = json.loads(Path("job.json").read_bytes())
    threading.Thread(target=_end_with_parent, daemon=True).start()
    answer: dict[str, object]
    try:
        results = invoke_on_spark(
            job["arguments"],
            Path(job["profiles"]),
            job["target"],
            [Path(folder) for folder in job["own_models"]],
            lambda _: os.write(1, _STEP),
        )
        answer = {
            "nodes": [
                Node(
                    str(node.resource_type),
                    node.alias,
                    node.config.schema or "main",
                    OWN if node.fqn[1] == OWN else next(iter(node.tags), ""),
                    node.config.materialized,
                )
                for node in (result.node for result in results)
                if node.resource_type in ("model", "test")
            ]
        }
    except CorpusdxError as error:
        answer = {"error": str(error)}
    Path("answer.json").write_text(json.dumps(answer))
    os._exit(0)


def _environment(build: Build, scratch: Path, is_local: bool) -> dict[str, str]:
    # Java reads the names of files by the locale's encoding.
    locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
    environment = {
        **os.environ,
        "CORPUSDX_BUILD": f"file:{build.folder.as_posix()}",
        "CORPUSDX_BUILD_CONVENTION": build.convention,
        "LC_ALL": locale,
        "TMPDIR": str(scratch),
    }
    if is_local:
        # The settings of another Spark on this machine would open ports, or mix two versions.
        for name in list(environment):
            if name.startswith(("SPARK_", "PYSPARK_")) or name in ("HADOOP_CONF_DIR", "YARN_CONF_DIR"):
                del environment[name]
        environment |= {"SPARK_LOCAL_IP": LOOPBACK, "SPARK_LOCAL_DIRS": str(scratch)}
    return environment


def _wait_for(environment: dict[str, str], scratch: Path) -> None:
    command = [sys.executable, "-P", "-c", _START]
    with (
        (scratch / "log").open("wb") as log,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, cwd=scratch, env=environment
        ) as process,
        progress("Building on Spark", None, "steps") as advance,
    ):
        assert process.stdin and process.stdout
        try:
            process.stdin.write(
                json.dumps([str(Path(path).absolute()) for path in sys.path]).encode() + b"\n"
            )
            process.stdin.flush()
            # Java shares this pipe, so it ends only when both have ended.
            for line in process.stdout:
                advance(line == _STEP)
        except BaseException:
            process.kill()
            process.stdout.read()
            raise


def run(arguments: Sequence[str], build: Build, target: str | None, own_models: Sequence[Path]) -> list[Node]:
    """Run one dbt command over the build's `raw`. Each model is written to its `models`."""
    with scratch_folder() as scratch:
        if target is None:
            write_profile(scratch, LOCAL, local_settings(build.corpus_bytes))
        job = {
            "arguments": list(arguments),
            "profiles": str(users_profiles(target) if target else scratch),
            "target": target or LOCAL,
            "own_models": [str(folder.absolute()) for folder in own_models],
        }
        (scratch / "job.json").write_text(json.dumps(job))
        _wait_for(_environment(build, scratch, target is None), scratch)
        answered = scratch / "answer.json"
        answer = json.loads(answered.read_bytes()) if answered.exists() else {}
        if "nodes" in answer:
            return [Node(*node) for node in answer["nodes"]]
        message = answer.get("error", "Spark ended early, so the marts are stale.")
        if not answer or "JAVA_GATEWAY_EXITED" in message:
            said = (scratch / "log").read_text(errors="replace").splitlines()[-_LINES_OF_THE_LOG:]
            message = "\n".join([message, *said])
        raise CorpusdxError(message)
