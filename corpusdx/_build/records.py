"""The built models in the warehouse, and their rows in raw.models."""

from collections.abc import Iterable

from corpusdx._models import Model, compiled_project, relation
from corpusdx._warehouse import Connection, literal, quoted


def _among(names: Iterable[str]) -> str:
    return f"model in [{', '.join(map(literal, names))}]"


def kinds(con: Connection) -> dict[tuple[str, str], str]:
    """Whether each relation is a `table` or a `view`, by its schema and name."""
    found = con.execute(
        """select schema_name, table_name, 'table' from duckdb_tables() where database_name = 'warehouse'
        union all
        select schema_name, view_name, 'view' from duckdb_views() where database_name = 'warehouse'"""
    )
    return {(schema, name): kind for schema, name, kind in found.fetchall()}


def create(model: Model, existing: str | None, *, is_empty: bool = False) -> str:
    """The statement that builds a model. `existing` is the kind of the relation that it replaces."""
    name, kind = model.relation, "table" if is_empty else model.kind
    columns = ", ".join(f"{quoted(column.name)} {column.data_type}" for column in model.columns)
    content = f"({columns})" if is_empty else f"as (\n{model.sql}\n)"
    drop = f"drop {existing} {name};" if existing not in (None, kind) else ""
    return f"{drop} create or replace {kind} {name} {content}"


def drop(con: Connection, names: Iterable[str]) -> None:
    """Remove these built models, and their rows."""
    existing = kinds(con)
    for schema, name in con.execute(
        f"delete from raw.models where {_among(names)} returning model_schema, model"
    ).fetchall():
        if kind := existing.get((schema, name)):
            con.execute(f"drop {kind} {relation(schema, name)}")


def mark_stale(con: Connection, models: Iterable[tuple[str, str, str]]) -> None:
    """Record that these models, each a name, a schema and a family, are about to be built."""
    if rows := {one[0]: ", ".join(map(literal, one)) for one in models}:
        values = ", ".join(
            f"({row}, {literal(compiled_project().code)}, null, false)" for row in rows.values()
        )
        con.execute(f"delete from raw.models where {_among(rows)}; insert into raw.models values {values}")


def mark_fresh(con: Connection, names: Iterable[str], tested: Iterable[str] = ()) -> None:
    """Record that these models follow from the raw tables as they now are."""
    state = "(select value from raw.settings where setting = 'state')"
    con.execute(f"update raw.models set state = {state} where {_among(names)}")
    con.execute(f"update raw.models set is_tested = true where {_among(tested)}")
