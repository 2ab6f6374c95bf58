"""Where the marts of two warehouses differ: in anything at all, but for the last digits of a fraction."""

from collections.abc import Iterable
from pathlib import Path

import duckdb

from corpusdx._warehouse import literal, quoted

TOLERANCE = 1e-9


def _difference(con: duckdb.DuckDBPyConnection, name: str, ignored: Iterable[str]) -> str | None:
    shapes = [[row[:2] for row in con.execute(f"describe {side}.{name}").fetchall()] for side in "ab"]
    if shapes[0] != shapes[1]:
        return f"columns {shapes[0]} against {shapes[1]}"
    kinds = {quoted(column): kind for column, kind in shapes[0] if column not in ignored}
    order = ", ".join(sorted(kinds, key=lambda column: kinds[column] == "DOUBLE"))
    for side in "ab":
        con.execute(
            f"create or replace temp table {side}_rows as select {order} from {side}.{name} order by all"
        )
    sizes = con.execute("select (select count(*) from a_rows), (select count(*) from b_rows)").fetchall()[0]
    if sizes[0] != sizes[1]:
        return f"{sizes[0]} rows against {sizes[1]}"
    same = " and ".join(
        f"(a_rows.{column} is not distinct from b_rows.{column}"
        + (
            f" or coalesce(abs(a_rows.{column} - b_rows.{column}) <= {TOLERANCE}, false))"
            if kind == "DOUBLE"
            else ")"
        )
        for column, kind in kinds.items()
    )
    rows = con.execute(f"select a_rows, b_rows from a_rows positional join b_rows where not ({same}) limit 1")
    return next((f"{one} against {other}" for one, other in rows.fetchall()), None)


def differences(one: Path, other: Path, names: Iterable[str], ignored: Iterable[str] = ()) -> dict[str, str]:
    """The first difference in each mart that has one. `ignored` names columns to leave out."""
    with duckdb.connect() as con:
        for side, path in (("a", one), ("b", other)):
            # A view names the database `warehouse`, so each file is read under that name.
            con.execute(f"attach {literal(path)} as warehouse (read_only); create schema {side}")
            for name in (names := list(names)):
                con.execute(f"create table {side}.{name} as from warehouse.main.{name}")
            con.execute("detach warehouse")
        return {name: found for name in names if (found := _difference(con, name, ignored))}
