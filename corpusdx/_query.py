"""`corpusdx query`: runs SQL, a file of SQL or a cookbook query on the warehouse."""

import os
import re
from collections.abc import Callable, Iterable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal, TypeVar, overload

import duckdb

from corpusdx._base import SQL, StrPath, one_of
from corpusdx._freshness import (
    ADDED_BY,
    Freshness,
    families_without_input,
    tell_of_no_input,
    warn_of_edited_project,
)
from corpusdx._models import marts
from corpusdx._warehouse import Connection, Parameters, named_rows, reading
from corpusdx_ingest import CorpusdxError, Source
from corpusdx_ingest._base import log, nearest

_Result = TypeVar("_Result")


def cookbook() -> dict[str, str]:
    """The cookbook's queries by name, each with the question that it answers."""
    return {
        path.stem: path.read_text(encoding="utf-8").partition("\n")[0].removeprefix("--").strip()
        for path in sorted((SQL / "queries").glob("*.sql"))
    }


def _sql_text(sql: StrPath) -> str:
    given = os.fspath(sql).strip()
    if (
        re.fullmatch(r"[\w-]+", given)
        and (path := SQL / "queries" / f"{given.replace('-', '_')}.sql").is_file()
    ):
        return path.read_text(encoding="utf-8")
    is_file_name = given.lower().endswith(".sql") and not re.match(r"(?i)(select|from|with)\s", given)
    if not isinstance(sql, str) or is_file_name or os.path.isfile(given):  # noqa: PTH113
        return Source(Path(given), given).text()
    if re.fullmatch(r"[\w-]*", given):
        raise CorpusdxError(f"{given!r} is no SQL, file or cookbook query. {nearest(given, cookbook())}")
    return given


def _named_in(text: str, tables: Iterable[str]) -> list[str]:
    return sorted(
        name for name in tables if re.search(rf"(?<!raw\.)\b{re.escape(name)}\b", text, re.IGNORECASE)
    )


def _explain_missing(con: Connection, freshness: Freshness, text: str, error: str) -> str:
    """Say whether a table that a query did not find is mistyped, or only not built yet."""
    if not (missing := re.search(r"Table with name (.+?) does not exist", error)):
        return error
    name = missing[1].strip('"')
    is_private = re.search(rf'(?i)\b(raw|staging|intermediate)"?\."?{re.escape(name.split(".")[-1])}', text)
    if name.lower() in marts() or (is_private and is_private[1].lower() != "raw"):
        return error + _why_unbuilt(freshness)
    if is_private or "because schema" in error:
        return error
    own = con.execute("select table_name from information_schema.tables where table_schema = 'main'")
    known = {*marts(), *(table for (table,) in own.fetchall())}
    return f"There is no table {name!r}. {nearest(name.lower(), known)}"


def _why_unbuilt(freshness: Freshness) -> str:
    return (
        "" if freshness.marts() >= marts().keys() else "\nThe marts are not all built: run `corpusdx build`."
    )


def _tell_of_missing_inputs(con: Connection, text: str) -> None:
    """Say if a queried table is empty only because no terminology or metadata is loaded."""
    if named := {marts()[name].family for name in _named_in(text, marts())} & ADDED_BY.keys():
        tell_of_no_input(family for family in families_without_input(con) if family in named)


def _fetched(sql: StrPath, warehouse: StrPath | None, fetch: Callable[[Connection, str], _Result]) -> _Result:
    text = _sql_text(sql)
    with reading(warehouse) as con:
        freshness = Freshness(con)
        if stale := [name for name in _named_in(text, freshness.built) if not freshness.is_fresh(name)]:
            parts = set().union(*(freshness.changes(name) or () for name in stale))
            changed = ", ".join(sorted({f"{kind} {name}" for kind, name in parts if kind})) or "the inputs"
            log.warning("Warning: stale, as %s changed: %s. Run `corpusdx build`.", changed, ", ".join(stale))
        else:
            warn_of_edited_project(con, warehouse)
            _tell_of_missing_inputs(con, text)
        try:
            return fetch(con, text)
        except duckdb.Error as error:
            cause = _explain_missing(con, freshness, text, str(error))
            raise CorpusdxError(f"The query failed. {cause}") from None


def answer(
    sql: StrPath, parameters: Parameters, warehouse: StrPath | None
) -> tuple[list[str], list[dict[str, Any]]]:
    """Run a query, and return the names of its columns and its rows."""
    return _fetched(sql, warehouse, lambda con, text: named_rows(con.execute(text, parameters)))


@overload
def query(
    sql: StrPath,
    parameters: Parameters = None,
    *,
    output: Literal["dicts"] = "dicts",
    warehouse: StrPath | None = None,
) -> list[dict[str, Any]]: ...
@overload
def query(
    sql: StrPath,
    parameters: Parameters = None,
    *,
    output: Literal["arrow", "pandas", "polars"],
    warehouse: StrPath | None = None,
) -> Any: ...
def query(
    sql: StrPath, parameters: Parameters = None, *, output: str = "dicts", warehouse: StrPath | None = None
) -> Any:
    """Run a query and return its rows. A query cannot change the warehouse.

    `sql` is SQL, the path of a file of SQL, or the name of a cookbook query.
    `parameters` fills `?` or `$name` placeholders.
    `output` is `dicts`, `arrow` for an Arrow table, or `pandas` or `polars` for a data frame.
    """
    if one_of(("dicts", "arrow", "pandas", "polars"), "output", output) == "dicts":
        return answer(sql, parameters, warehouse)[1]
    if output != "arrow" and not find_spec(output):
        raise CorpusdxError(f"This data frame needs {output}. Install it with `pip install {output}`.")

    def fetch(con: Connection, text: str) -> Any:
        if (result := con.sql(text, params=parameters)) is None:
            raise CorpusdxError("The statement gives no rows to make a table of.")
        return result.df() if output == "pandas" else result.to_arrow_table()

    table = _fetched(sql, warehouse, fetch)
    return import_module("polars").from_arrow(table) if output == "polars" else table
