"""Queries for the tables that a project's own models make, so that the report shows them."""

import re

from corpusdx._publish.extract_queries import Query
from corpusdx._warehouse import Connection, quoted

_CAP = 1000
_WHOLE = re.compile(r"U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?")
_FRACTION = re.compile(r"DOUBLE|FLOAT|DECIMAL\(\d+,\d+\)")


def _selected(name: str, kind: str) -> str:
    """The column as a number or a text, which are all that the page can hold."""
    column = quoted(name)
    if _FRACTION.fullmatch(kind):
        return f"case when isfinite({column}) then cast({column} as double) end as {column}"
    # JavaScript would round a 64-bit key.
    if kind in ("VARCHAR", "BOOLEAN") or (_WHOLE.fullmatch(kind) and not name.endswith("_key")):
        return column
    return f"cast({column} as varchar) as {column}"


def own_query(con: Connection, table: str) -> tuple[Query, bool]:
    """Return the query of a table, and whether the entity scope applies to it.

    A control filters a column only if it offers all its values, so that no row is out of reach.
    """
    source = f"main.{quoted(table)}"
    kinds = {name: kind for name, kind, *_ in con.execute(f"describe {source}").fetchall()}

    def is_among(column: str, mart: str) -> bool:
        others = f"select {column} from {source} except select {column} from {mart}"
        return kinds.get(column) == "VARCHAR" and not con.execute(f"{others} limit 1").fetchall()

    by = "bundle" if is_among("bundle", "bundles") else "corpus" if is_among("corpus", "corpora") else None
    is_scoped = is_among("scope", "scopes")
    sql = f"select {', '.join(_selected(*column) for column in kinds.items())}\nfrom {source}"
    return Query(sql, ", ".join(map(quoted, kinds)), by, _CAP, "scope" if is_scoped else None), is_scoped
