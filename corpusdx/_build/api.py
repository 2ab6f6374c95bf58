"""From raw tables to marts."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from corpusdx._base import StrPath, listed, one_of
from corpusdx._build import records
from corpusdx._build.on_duckdb import build_on_duckdb
from corpusdx._build.spark.api import build_on_spark, discard_spark_build, require_spark
from corpusdx._freshness import Freshness, families_without_input, tell_of_no_input, warn_of_unread_inputs
from corpusdx._inputs import CONVENTIONS, attach, has_settings_of, parquet_folder, store_project, systems
from corpusdx._models import FAMILIES, OWN, Graph, compiled_project, marts, on_duckdb
from corpusdx._project import Project, load_project
from corpusdx._warehouse import (
    Connection,
    commit,
    get_setting,
    locate,
    reading,
    set_setting,
    when_free,
    writing,
)
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import counted, log
from corpusdx_ingest._files import is_remote

ENGINES = ("duckdb", "spark")


def is_up_to_date(project: Project | None, convention: str | None, warehouse: StrPath | None) -> bool:
    """Whether a whole build would change nothing."""
    with reading(warehouse) as con:
        freshness = Freshness(con)
        own = [name for name, built in freshness.built.items() if built.family == OWN]
        return (
            (convention or (project and project.convention)) in (None, get_setting(con, "convention"))
            and freshness.marts() >= marts().keys()
            and not (project and project.models and not (own and all(map(freshness.is_fresh, own))))
            and (not project or has_settings_of(con, project, warehouse))
        )


def store_settings(
    con: Connection, project: Project | None, convention: str | None, warehouse: StrPath | None
) -> None:
    if project:
        store_project(con, project, warehouse)
        warn_of_unread_inputs(con, project)
    if convention:
        set_setting(con, "convention", convention)


def check_engine(engine: str, target: str | None) -> None:
    one_of(ENGINES, "engine", engine)
    if target is not None and engine != "spark":
        raise CorpusdxError("--target names a Spark cluster. Add --engine spark.")


def _check_choices(chosen: list[str], engine: str, target: str | None, root: Path | None) -> None:
    for family in chosen:
        one_of(FAMILIES, "family", family)
    check_engine(engine, target)
    if engine == "spark":
        if root is None:
            raise CorpusdxError(
                "Spark reads the corpora from Parquet. Ingest them with --parquet DIR, and build with it."
            )
        require_spark(root, target)


def _drop_leftovers(con: Connection, *, own_too: bool) -> None:
    """Drop the models of earlier versions, and perhaps the user's own, which may have been renamed."""
    built, ours = (
        con.execute("select model, family, model_schema from raw.models").fetchall(),
        compiled_project().models,
    )
    places = {(name, model.schema) for name, model in ours.items()}
    records.drop(
        con,
        (
            name
            for name, family, schema in built
            if (own_too if family == OWN else (name, schema) not in places)
        ),
    )


def _dbt_arguments(tests: bool) -> list[str]:
    return ["build", "--exclude-resource-type", "unit_test"] if tests else ["run"]


def _warn_of_miscounted_words(con: Connection) -> None:
    sql = "select message from findings where kind = 'tokens_are_not_words' order by corpus, split"
    if Freshness(con).is_fresh("findings") and (found := con.execute(sql).fetchall()):
        others = (
            f" The table findings names {counted(len(found) - 1, 'more such split')}." if found[1:] else ""
        )
        log.warning("Warning: %s%s", found[0][0], others)


def _inlined_views(con: Connection, graph: Graph) -> list[str]:
    """Spark takes a few views into the SQL of the models, but commands such as `score` read them too."""
    built = Freshness(con).built
    return [name for name, one in graph.models.items() if one.family == "core" and name not in built]


def build_marts(warehouse: StrPath, wanted: Iterable[str]) -> None:
    """Build only these marts and what they need, with no project file and no data tests."""
    with writing(warehouse, may_create=False) as con:
        build_on_duckdb(con, compiled_project(), list(wanted), families_without_input(con), tests=False)


def _warn_of_unscored_runs(con: Connection, idle: list[str]) -> None:
    if "systems" not in idle and Freshness(con).is_fresh("system_runs"):
        for message in systems.unscored_runs(con):
            log.warning("Warning: %s", message)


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
    chosen, own_models = listed(families), project.models if project else ()
    root = parquet_folder(parquet, warehouse)
    _check_choices(chosen, engine, target, root)
    if convention is not None:
        one_of(CONVENTIONS, "convention", str(convention))
    shards = attach(root, warehouse) if root else []
    graph = compiled_project(own_models, tests=tests) if engine == "duckdb" else compiled_project()

    # The warehouse is held throughout, so its inputs stand still and no reader can come in between.
    with writing(warehouse, may_create=False) as con:
        store_settings(con, project, convention, warehouse)
        _drop_leftovers(con, own_too=project is not None)
        commit(con)
        discard_spark_build(con, everything=engine == "spark")
        idle, in_force = families_without_input(con), get_setting(con, "convention")
        log.info("Building the marts.")
        if root and engine == "spark":
            build_on_duckdb(con, graph, (), idle, tests=False)
            arguments = [*_dbt_arguments(tests), "--indirect-selection", "cautious"]
            if chosen:
                arguments += ["--select", "tag:core", *(f"+tag:{one}" for one in chosen if one not in idle)]
            if idle:
                arguments += ["--exclude", *(f"tag:{family}" for family in idle)]
            built, passed = build_on_spark(con, arguments, root, shards, idle, target, own_models)
            build_on_duckdb(con, graph, _inlined_views(con, graph), idle, tests=False)
        else:
            wanted = [
                name for name, one in graph.models.items() if not chosen or one.family in ("core", *chosen)
            ]
            built, passed = build_on_duckdb(con, graph, wanted, idle, tests=tests)
        _warn_of_miscounted_words(con)
        _warn_of_unscored_runs(con, idle)
    if graph.needs_dbt and not chosen:
        with on_duckdb(locate(warehouse), own_models, target="s3" if is_remote(root) else "duckdb") as dbt:
            arguments = [*_dbt_arguments(tests), "--select", f"path:models/{OWN}"]
            results = when_free(locate(warehouse), lambda: dbt(arguments)).results
        kinds = [result.node.resource_type for result in results]
        built, passed = built + kinds.count("model"), passed + kinds.count("test")

    tested = f"; {counted(passed, 'data test')} passed" if passed else ""
    rest = "" if built >= len(marts()) or chosen else " The others were up to date."
    log.info("Built %s by the %s convention%s.%s", counted(built, "model"), in_force, tested, rest)
    # Most projects have no systems, and need no reminder of that.
    tell_of_no_input(family for family in idle if family in chosen or not (chosen or family == "systems"))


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
    """Bring the settings up to date from the project file, then compute the marts that are stale.

    `families` limits the build to those and what they need; other stale marts stay so.
    `convention` is `paper` or `strict`; without it, the project's, else the one last used.
    `parquet` is a folder or S3 address of shards to read the corpora from, which the warehouse then
    remembers. The engine `spark` needs one. It runs in local mode, or on `target` of the user's dbt profile
    `corpusdx`.
    """
    loaded = load_project(project)
    build_project(
        loaded, families, convention, tests, warehouse, parquet=parquet, engine=engine, target=target
    )
