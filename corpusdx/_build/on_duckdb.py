"""A build on DuckDB: the SQL that dbt compiled, for those models that are not up to date."""

import os
from collections.abc import Collection
from functools import partial

from corpusdx._build import records
from corpusdx._build.parallel import run_all
from corpusdx._build.partial import Rebuild
from corpusdx._freshness import Freshness
from corpusdx._inputs import remembered_folder
from corpusdx._models import DataTest, Graph
from corpusdx._warehouse import Connection, quoted
from corpusdx_ingest import CorpusdxError

_SMALL_ANNOTATIONS = 400_000
_SMALL_BYTES = 100 * 2**20


def _models_at_once(con: Connection) -> int:
    """On small input a model leaves cores idle. On large input two would compete for the memory limit."""
    if "CORPUSDX_MEMORY" in os.environ or remembered_folder(con):
        return 1
    [(is_small,)] = con.execute(
        f"""select (select count(*) from raw.annotations) < {_SMALL_ANNOTATIONS}
            and used_blocks * block_size < {_SMALL_BYTES}
        from pragma_database_size() where database_name = 'warehouse'"""
    ).fetchall()
    return min(os.cpu_count() or 1, 4) if is_small else 1


def _failures(test: DataTest, con: Connection) -> int:
    return int(con.execute(f"select count(*) from (\n{test.sql}\n)").fetchall()[0][0])


def _test(con: Connection, tests: list[DataTest], at_once: int) -> None:
    results = run_all(con, "Testing", {test.name: partial(_failures, test) for test in tests}, {}, at_once)
    if failed := [f"{name}: {count:,} rows fail." for name, count in sorted(results.items()) if count]:
        con.execute("update raw.models set state = null; commit; begin")
        raise CorpusdxError("\n".join(["A data test failed, so the marts are stale.", *failed]))


def build_on_duckdb(
    con: Connection, graph: Graph, wanted: Collection[str], idle: Collection[str], *, tests: bool
) -> tuple[int, int]:
    """Bring the `wanted` models up to date. Returns how many models were built and how many tests ran.

    The marts of `idle` families have no rows, which takes no SQL to work out.
    """
    freshness, kinds = Freshness(con), records.kinds(con)
    existing = {name: kinds.get((model.schema, name)) for name, model in graph.models.items()}
    empty = graph.empty_models(idle)
    needed = graph.with_parents((name for name in wanted if graph.models[name].family not in idle), empty)
    empty -= needed
    # A user's own model may read files or the clock, so it is always built.
    fresh = {
        name
        for name, model in graph.models.items()
        if existing[name] and model.is_ours and freshness.is_fresh(name)
    }
    due = [model for name, model in graph.models.items() if name in needed | empty and name not in fresh]
    # A stale view that is left out would show the new rows of its parents under its old state.
    views = [graph.models[name] for name, kind in existing.items() if kind == "view" and name not in fresh]

    at_once, rebuild = _models_at_once(con), Rebuild(con, graph, freshness, existing)
    records.mark_stale(con, ((one.name, one.schema, one.family) for one in due + views))
    for schema in {model.schema for model in due}:
        con.execute(f"create schema if not exists {quoted(schema)}")
    con.execute("commit; set global preserve_insertion_order = false")
    try:
        steps = {one.name: partial(rebuild.build, one, one.name in empty) for one in due}
        run_all(con, "Building", steps, {name: graph.models[name].parents for name in needed}, at_once)
    finally:
        con.begin()

    untested = {name for name in needed if tests and (name in steps or not freshness.built[name].is_tested)}
    chosen = [
        test
        for test in graph.tests
        if needed.issuperset(test.parents) and untested.intersection(test.parents)
    ]
    _test(con, chosen, at_once)
    records.mark_fresh(con, [*fresh, *steps], untested)
    return len(rebuild.computed), len(chosen)
