"""From raw tables to marts."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from corpusdx._build import dbt_runner
from corpusdx._freshness import project_edits
from corpusdx._base import listed
from corpusdx._base import one_of
from corpusdx._warehouse import FAMILIES
from corpusdx._warehouse import families_without_input
from corpusdx._warehouse import marts
from corpusdx._warehouse import tell_of_no_input
from corpusdx._inputs import attach
from corpusdx._inputs import parquet_folder
from corpusdx._inputs import BUILD_ON_DUCKDB
from corpusdx._inputs import DUCKDB_ONLY
from corpusdx._inputs import SPARK_BUILD
from corpusdx._inputs import is_build_folder
from corpusdx._inputs import remembered_folder
from corpusdx._base import StrPath
from corpusdx._project import Project
from corpusdx._project import load_project
from corpusdx._inputs import CONVENTIONS
from corpusdx._inputs import get_setting
from corpusdx._inputs import set_setting
from corpusdx._inputs import store_project
from corpusdx._build.spark.api import build_on_spark
from corpusdx._build.spark.api import require_spark
from corpusdx._warehouse import Connection
from corpusdx._warehouse import fresh_marts
from corpusdx._warehouse import locate
from corpusdx._warehouse import quoted
from corpusdx._warehouse import reading
from corpusdx._warehouse import writing
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._files import fingerprint
from corpusdx_ingest._base import log

ENGINES = ("duckdb", "spark")
_SMALL_ANNOTATIONS = 400_000
_SMALL_BYTES = 100 * 2**20


def _drop(con: Connection, schema: str, model: str) -> None:
    kinds = con.execute(
        "select table_type from information_schema.tables "
        "where table_catalog = 'warehouse' and table_schema = ? and table_name = ?",
        [schema, model],
    ).fetchall()
    for (kind,) in kinds:
        con.execute(f"drop {'view' if kind == 'VIEW' else 'table'} {quoted(schema)}.{quoted(model)}")
    con.execute("delete from raw.models where model = ?", [model])


def _make_empty(con: Connection, families: list[str]) -> None:
    """The marts of a family without input have no rows, which takes no model to work out."""
    for mart in marts().values():
        if mart.family in families:
            _drop(con, "main", mart.name)
            columns = ", ".join(f"{quoted(column.name)} {column.data_type}" for column in mart.columns)
            con.execute(f"create table main.{quoted(mart.name)} ({columns})")
            con.execute("insert into raw.models values (?, 'main', ?, true)", [mart.name, mart.family])


def _paths_in(value: object) -> list[Path]:
    if isinstance(value, Path):
        return [value] if value.exists() else []
    if isinstance(value, dict):
        value = list(value.values())
    return [path for item in value for path in _paths_in(item)] if isinstance(value, list | tuple) else []


def _fingerprint_of(project: Project, con: Connection) -> str:
    """Changes with the project file, with any file that it names, and with the inputs that it applies to."""
    settings = project.model_dump()
    inputs = con.execute("from raw.inputs order by all").fetchall()
    return fingerprint(_paths_in(settings), settings, project.file and project.file.meaning, inputs)


def has_settings_of(project: Project, con: Connection) -> bool:
    return get_setting(con, "project") == _fingerprint_of(project, con)


def is_up_to_date(project: Project | None, convention: str | None, warehouse: StrPath | None) -> bool:
    """Whether a whole build would change nothing."""
    with reading(warehouse) as con:
        built = con.execute("select count(*) from raw.models where family = 'custom' and is_fresh").fetchall()
        return (
            (convention or (project and project.convention)) in (None, get_setting(con, "convention"))
            and fresh_marts(con) >= marts().keys()
            and not (project and project.models and built == [(0,)])
            and (not project or has_settings_of(project, con))
        )


def store_settings(project: Project | None, convention: str | None, warehouse: StrPath | None) -> None:
    if convention is not None:
        one_of(CONVENTIONS, "convention", str(convention))
    with reading(warehouse):
        pass  # Settings alone never make a warehouse.
    with writing(warehouse) as con:
        if project:
            store_project(con, project)
            set_setting(con, "project", _fingerprint_of(project, con))
            set_setting(con, project_edits.SETTING, project.file and project.file.as_setting(warehouse))
        if convention:
            set_setting(con, "convention", convention)


def _discard_spark_build(warehouse: StrPath | None) -> None:
    """Its files go, and with them every model, as many are views of those files."""
    with reading(warehouse) as con:
        folder = get_setting(con, SPARK_BUILD)
    if folder:
        with writing(warehouse) as con:
            for schema, model in con.execute("select model_schema, model from raw.models").fetchall():
                _drop(con, schema, model)
            set_setting(con, SPARK_BUILD, None)
        if is_build_folder(Path(folder)):
            shutil.rmtree(folder, ignore_errors=True)


def prepare(project: Project | None, convention: str | None, warehouse: StrPath | None) -> list[str]:
    """Store the settings. Returns the families that have no input, whose marts are then ready."""
    store_settings(project, convention, warehouse)
    _discard_spark_build(warehouse)
    with writing(warehouse) as con:
        own = con.execute("select model_schema, model from raw.models where family = 'custom'").fetchall()
        for schema, model in own if project else ():
            _drop(con, schema, model)
        idle = families_without_input(con)
        _make_empty(con, idle)
    return idle


def _check_choices(chosen: list[str], engine: str, target: str | None, root: Path | None) -> None:
    for family in chosen:
        one_of(FAMILIES, "family", family)
        if engine == "spark" and family in DUCKDB_ONLY:
            raise CorpusdxError(f"The {family} family runs on DuckDB alone. Use `{BUILD_ON_DUCKDB}`.")
    one_of(ENGINES, "engine", engine)
    if target is not None and engine != "spark":
        raise CorpusdxError("--target names a Spark cluster. Add --engine spark.")
    if engine == "spark":
        if root is None:
            raise CorpusdxError(
                "Spark reads the corpora from Parquet. Ingest them with --parquet DIR, and build with it."
            )
        require_spark(root, target)


def _arguments(chosen: list[str], idle: list[str], tests: bool) -> list[str]:
    arguments = ["build" if tests else "run", "--indirect-selection", "cautious"]
    if tests:
        arguments += ["--exclude-resource-type", "unit_test"]
    if chosen:
        arguments += ["--select", "tag:core", *(f"+tag:{family}" for family in chosen if family not in idle)]
    if idle:
        arguments += ["--exclude", *(f"tag:{family}" for family in idle)]
    return arguments


def _models_at_once(warehouse: StrPath | None) -> int:
    """On small input a model leaves cores idle. On large input two would compete for the memory limit."""
    with reading(warehouse) as con:
        [(annotations,)] = con.execute("select count(*) from raw.annotations").fetchall()
        is_small = annotations < _SMALL_ANNOTATIONS and locate(warehouse).stat().st_size < _SMALL_BYTES
        is_small = is_small and not remembered_folder(con)
    return 2 if is_small and "CORPUSDX_MEMORY" not in os.environ else 1


def build_project(
    project: Project | None,
    families: Iterable[str],
    convention: str | None,
    tests: bool,
    warehouse: StrPath | None,
    *,
    parquet: StrPath | None = None,
    engine: str = "duckdb",
    target: str | None = None,
) -> None:
    chosen = listed(families)
    root = parquet_folder(parquet, warehouse)
    _check_choices(chosen, engine, target, root)
    shards = attach(root, warehouse) if root else []
    idle = prepare(project, convention, warehouse)

    arguments, own_models = _arguments(chosen, idle, tests), project.models if project else ()
    log.info("Building the marts.")
    if root and engine == "spark":
        kinds = build_on_spark(arguments, root, shards, target, own_models, warehouse)
    else:
        arguments += ["--threads", str(_models_at_once(warehouse))]
        results = dbt_runner.invoke(arguments, locate(warehouse), own_models)
        kinds = [result.node.resource_type for result in results]

    with reading(warehouse) as con:
        in_force = get_setting(con, "convention")
    passed = f"; {kinds.count('test')} data tests passed" if tests else ""
    log.info("Built %d models by the %s convention%s.", kinds.count("model"), in_force, passed)
    tell_of_no_input(family for family in idle if family in (chosen or FAMILIES))
    if engine == "spark" and not chosen:
        log.info("Left out, as they run on DuckDB alone: %s.", " and ".join(DUCKDB_ONLY))


def build(
    *,
    families: Iterable[str] = (),
    convention: str | None = None,
    tests: bool = True,
    parquet: StrPath | None = None,
    engine: Literal["duckdb", "spark"] = "duckdb",
    target: str | None = None,
    project: StrPath | None = None,
    warehouse: StrPath | None = None,
) -> None:
    """Bring the settings up to date from the project file, then compute the marts with dbt.

    `families` limits the build to those and what they need; the other marts are then stale.
    `convention` is `paper` or `strict`; without it, the project's, else the one last used.
    `parquet` is a folder of shards to read the corpora from, which the warehouse then remembers. The engine
    `spark` needs one. It runs in local mode, or on `target` of the user's dbt profile `corpusdx`.
    """
    loaded = load_project(project)
    build_project(
        loaded, families, convention, tests, warehouse, parquet=parquet, engine=engine, target=target
    )
