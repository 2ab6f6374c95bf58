"""Running dbt in this process. Importing it takes over a second, so that waits until it is needed."""

import gc
import logging
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from corpusdx._base import ROOT
from corpusdx._models import dbt_project
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import progress
from corpusdx_ingest._files import scratch_folder

Advance = Callable[[int], object]

_FAILED = ("error", "fail", "runtime error")


@contextmanager
def _dbt_state(variables: Mapping[str, str]) -> Iterator[None]:
    """What dbt needs of the process, or does to it, lasts only for the block."""
    before = {name: os.environ.get(name) for name in variables}
    # Importing dbt gives the root logger a handler, which would print each of our notices twice.
    handlers, thresholds = list(logging.root.handlers), gc.get_threshold()
    os.environ.update(variables)
    # dbt makes millions of long-lived objects, which the collector would search again and again.
    gc.set_threshold(50_000, 20, 100)
    try:
        from dbt.adapters.duckdb.connections import DuckDBConnectionManager

        try:
            import dbt.cli.main  # noqa: F401

            logging.root.handlers[:] = handlers
            yield
        finally:
            DuckDBConnectionManager.close_all_connections()
    finally:
        gc.set_threshold(*thresholds)
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value


def _run(
    arguments: Sequence[str],
    project: Path,
    profiles: Path,
    target: str,
    advance: Advance,
    manifest: Any = None,
) -> Any:
    """dbt's result. Raises if any node failed."""
    from dbt.cli.main import dbtRunner

    options = [
        *("--project-dir", str(project), "--target-path", str(project.with_name("target"))),
        *("--profiles-dir", str(profiles), "--profile", "corpusdx", "--target", target),
        *("--log-path", str(project.parent), "--log-level", "none", "--log-level-file", "none"),
        *("--no-write-json", "--no-send-anonymous-usage-stats", "--no-partial-parse"),
    ]
    runner = dbtRunner(manifest, [lambda event: event.info.name == "NodeFinished" and advance(1)])
    outcome = runner.invoke([*arguments, *options])
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise outcome.exception
    if not outcome.success:
        failed = [one for one in getattr(outcome.result, "results", ()) if one.status in _FAILED]
        detail = "\n".join(f"{one.node.name}: {one.message}" for one in failed) or outcome.exception
        raise CorpusdxError(f"The build failed, so the marts are stale.\n{detail}")
    return outcome.result


@contextmanager
def on_duckdb(
    warehouse: Path | None, own_models: Sequence[Path], *, tests: bool = False, target: str = "duckdb"
) -> Iterator[Callable[..., Any]]:
    """Yields a function that runs a dbt command, given its arguments and perhaps a parsed manifest."""
    with (
        scratch_folder() as scratch,
        _dbt_state({"CORPUSDX_WAREHOUSE": str((warehouse or scratch / "none.duckdb").absolute())}),
        progress("Running dbt", None, "steps") as advance,
    ):
        project = scratch / "project"
        dbt_project.assemble(project, own_models, tests=tests)
        yield lambda arguments, manifest=None: _run(arguments, project, ROOT, target, advance, manifest)


def invoke_on_spark(
    arguments: Sequence[str], profiles: Path, target: str, own_models: Sequence[Path], advance: Advance
) -> Any:
    """The same on a Spark target, from a process whose working folder is a temporary one."""
    project = Path("project").absolute()
    dbt_project.assemble(project, own_models, tests=arguments[0] == "build")
    dbt_project.adapt_to_spark(project)
    return _run([*arguments, "--no-populate-cache"], project, profiles, target, advance).results


def start_scan_on_spark(profiles: Path, target: str) -> dict[str, str]:
    """Start the target's Spark session in this process, and return the selects of the scan in its dialect."""
    project = Path("project").absolute()
    dbt_project.assemble(project, (), tests=False)
    dbt_project.adapt_to_spark(project)
    dbt_project.keep_only_the_scan(project)
    results = _run(["compile", "--no-populate-cache"], project, profiles, target, int).results
    return {result.node.name: result.node.compiled_code for result in results}
