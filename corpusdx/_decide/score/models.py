"""Runs the models of the family `systems` on runs that are not stored, in temporary tables."""

from corpusdx._decide.scoped_warehouse import ScopedWarehouse, TempTables
from corpusdx._inputs import systems
from corpusdx._models import compiled_project, relation
from corpusdx._warehouse import literal, quoted


def start_runs(tables: TempTables) -> None:
    """Make `run_system_runs`, `run_predictions` and so on, each empty and shaped like its raw table."""
    for table in systems.TABLES:
        tables.con.execute(f"create or replace temp table run_{table} as from raw.{table} limit 0")
    tables.table("astray_predictions", "run_key varchar, prediction_index integer", [])


def evaluate(scoped: ScopedWarehouse, *names: str) -> None:
    """Make these models and their parents in the family, under their own names, for the one scope."""
    graph = compiled_project()
    needed = graph.with_parents(names)
    models = [one for one in graph.models.values() if one.family == "systems" and one.name in needed]
    places = {
        relation("raw", "scopes"): f"(from raw.scopes where scope = {literal(scoped.scope)})",
        **{relation("raw", table): f"run_{table}" for table in systems.TABLES},
        **{one.relation: f"temp.main.{quoted(one.name)}" for one in models},
    }
    for model in models:
        sql = model.sql
        for stored, temporary in places.items():
            sql = sql.replace(stored, temporary)
        scoped.con.execute(f"create or replace temp {model.kind} {quoted(model.name)} as (\n{sql}\n)")
