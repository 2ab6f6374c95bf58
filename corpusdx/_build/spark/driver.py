"""A job for Spark, in a process of its own.

Java takes its folder, locale and memory from the process that starts it, writes to its standard error, and
lives as long as it does. A notebook's own Spark session must not be used or stopped either.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from corpusdx._build.spark.profile import (
    LOCAL,
    LOOPBACK,
    address,
    local_settings,
    users_profiles,
    write_profile,
)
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


def step() -> None:
    """From the job's process, advance the progress bar."""
    os.write(1, _STEP)


def _build(job: dict[str, Any]) -> list[Node]:
    own_models = [Path(folder) for folder in job["own_models"]]
    results = invoke_on_spark(
        job["arguments"], Path(job["profiles"]), job["target"], own_models, lambda _: step()
    )
    return [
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


def serve() -> None:
    job = json.loads(Path("job.json").read_bytes())
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        answer = {"result": resolve_name(job["function"])(job)}
    except CorpusdxError as error:
        answer = {"error": str(error)}
    Path("answer.json").write_text(json.dumps(answer))
    os._exit(0)


def _environment(variables: dict[str, str], scratch: Path, is_local: bool) -> dict[str, str]:
    # Java reads the names of files by the locale's encoding.
    locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
    environment = {
        **os.environ,
        **variables,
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


def _wait_for(what: str, environment: dict[str, str], scratch: Path) -> None:
    command = [sys.executable, "-P", "-c", _START]
    with (
        (scratch / "log").open("wb") as log,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, cwd=scratch, env=environment
        ) as process,
        progress(f"{what} on Spark", None, "steps") as advance,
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


def run(
    what: str,
    function: Callable[[dict[str, Any]], object],
    job: dict[str, Any],
    target: str | None,
    input_bytes: int,
    variables: dict[str, str],
) -> Any:
    """What `function` gives for the job, to which `profiles` and `target` are added. Both travel as JSON."""
    with scratch_folder() as scratch:
        if target is None:
            write_profile(scratch, LOCAL, local_settings(input_bytes))
        job = job | {
            "function": f"{function.__module__}:{function.__name__}",
            "profiles": str(users_profiles(target) if target else scratch),
            "target": target or LOCAL,
        }
        (scratch / "job.json").write_text(json.dumps(job))
        _wait_for(what, _environment(variables, scratch, target is None), scratch)
        answered = scratch / "answer.json"
        answer = json.loads(answered.read_bytes()) if answered.exists() else {}
        if "result" in answer:
            return answer["result"]
        message = answer.get("error", "Spark ended early.")
        if not answer or "JAVA_GATEWAY_EXITED" in message:
            said = (scratch / "log").read_text(errors="replace").splitlines()[-_LINES_OF_THE_LOG:]
            message = "\n".join([message, *said])
        raise CorpusdxError(message)


def build(arguments: Sequence[str], of: Build, target: str | None, own_models: Sequence[Path]) -> list[Node]:
    """Run one dbt command over the build's `raw`. Each model is written to its `models`."""
    job = {"arguments": list(arguments), "own_models": [str(folder.absolute()) for folder in own_models]}
    variables = {"CORPUSDX_BUILD": address(of.folder), "CORPUSDX_BUILD_CONVENTION": of.convention}
    return [Node(*node) for node in run("Building", _build, job, target, of.corpus_bytes, variables)]
