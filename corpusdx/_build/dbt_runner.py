"""Running dbt in this process. It is imported only to build, because that alone takes over a second."""

import gc
import logging
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from corpusdx._build import dbt_project
from corpusdx._base import ROOT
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


def _results(outcome: Any) -> list[Any]:
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise outcome.exception
    results = list(getattr(outcome.result, "results", ()))
    if outcome.success:
        return results
    causes = [f"{result.node.name}: {result.message}" for result in results if result.status in _FAILED]
    detail = "\n".join(causes) or str(outcome.exception)
    if "Out of Memory" in detail:
        detail += "\nSet CORPUSDX_MEMORY higher, for example to 4GB."
    if "Could not set lock" in detail:
        detail = "The warehouse is held by another process. Wait for it to end, then build again."
    raise CorpusdxError(f"The build failed, so the marts are stale.\n{detail}")


def _run(
    arguments: Sequence[str], project: Path, profiles: Path, target: str, is_cached: bool, advance: Advance
) -> list[Any]:
    from dbt.cli.main import dbtRunner

    output = project.with_name("target")
    cached = dbt_project.manifest_path(project) if is_cached else None
    manifest = dbt_project.load_manifest(cached) if cached else None
    options = [
        *("--project-dir", str(project), "--target-path", str(output), "--log-path", str(project.parent)),
        *("--profiles-dir", str(profiles), "--profile", "corpusdx", "--target", target),
        *("--log-level", "none", "--log-level-file", "none"),
        *("--no-write-json", "--no-send-anonymous-usage-stats"),
    ]
    runner = dbtRunner(manifest, [lambda event: event.info.name == "NodeFinished" and advance(1)])
    results = _results(runner.invoke([*arguments, *options]))
    if cached and manifest is None:
        dbt_project.save_manifest(output, cached)
    return results


def invoke(arguments: Sequence[str], warehouse: Path, own_models: Sequence[Path] = ()) -> list[Any]:
    """Run one dbt command on the warehouse, and return its results. Raises if any node failed."""
    with (
        scratch_folder() as scratch,
        _dbt_state({"CORPUSDX_WAREHOUSE": str(warehouse.absolute())}),
        progress("Building", None, "steps") as advance,
    ):
        dbt_project.assemble(scratch / "project", own_models, tests=arguments[0] == "build")
        # A user's models may read variables while they are parsed, so they are parsed each time.
        return _run(arguments, scratch / "project", ROOT, "duckdb", not own_models, advance)


def import_dbt() -> None:
    with _dbt_state({}):
        pass


def parse() -> None:
    """Fill the cache for a build without tests. No warehouse is opened."""
    invoke(["parse"], Path("unopened.duckdb"))


def invoke_on_spark(
    arguments: Sequence[str], profiles: Path, target: str, own_models: Sequence[Path], advance: Advance
) -> list[Any]:
    """The same on a Spark target, from a process whose working folder is a temporary one."""
    project = Path("project").absolute()
    dbt_project.assemble(project, own_models, tests=arguments[0] == "build")
    dbt_project.adapt_to_spark(project)
    return _run([*arguments, "--no-populate-cache"], project, profiles, target, False, advance)
