"""The views and their panels, as the YAML in `views/` describes them.

A panel shows one extract. Its keys:

- `title`, `about`: the heading, and how to read it.
- `extract`: the query's name. `columns`: the fields shown, each with what differs from `columns.yml`.
- `chart`: the `kind` of chart and its arguments. The table then stands behind a button.
- `choose`: fields of which the reader picks one value at a time. `where`: fields that have a fixed value.
- `narrow`: fields of which the reader may pick one value, and else sees all.
- `pivot`: a field whose values become the columns, filled from the last column.
- `absent`: why a selected bundle or pair may have no rows. `empty`: what it means if none has.
- `optional`: it is not shown if its extract is empty.
- `source`: a field that names what each bundle's rows rest on, for a note.
- `mark`: what the marks of a chart mean, for a note.
- `alone`: the words that differ in the report of one corpus. A view may have it too.

A column may have `behind`, the panel with the rows behind its cells, and `picks`, choices to make there. With
`opens`, its cells open their row's document: as a `pair` with its match, or with its `annotations`.
"""

import re
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from corpusdx_dashboard._data import Data, Extract, Row

FOLDER = Path(__file__).parent
_VIEWS = (
    "overview",
    "density",
    "ambiguity",
    "overlap",
    "metadata",
    "terminology",
    "leakage",
    "audit",
    "systems",
    "provenance",
)


@cache
def read(name: str) -> Any:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load((FOLDER / f"{name}.yml").read_bytes(), loader)


def _column(field: str, own: Row | None = None) -> Row:
    return {"field": field, "format": "text", **read("columns").get(field, {}), **(own or {})}


def complete(name: str, panel: Row) -> Row:
    """The panel with its defaults, and each column's entry of the glossary."""
    return {
        "id": name,
        "where": {},
        **panel,
        "columns": [_column(field, own) for field, own in panel["columns"].items()],
        "choose": [_column(field) for field in panel.get("choose", ())],
        "narrow": [_column(field) for field in panel.get("narrow", ())],
    }


@cache
def standing_views() -> list[Row]:
    found = []
    for name in _VIEWS:
        view = read(f"views/{name}")
        found.append({**view, "id": name, "panels": [complete(*item) for item in view["panels"].items()]})
    return found


def _own_column(field: str, extract: Extract) -> Row:
    values = [row[field] for row in extract.rows if row.get(field) is not None]
    kinds = {type(value) for value in values}
    whole = "plain" if re.search(r"(^|_)(year|id|pmid|line)$", field) else "count"
    written = "ratio" if float in kinds else whole if kinds == {int} else "text"
    return {"field": field, "title": field.replace("_", " ").capitalize(), "format": written}


def _own_panel(table: str, extract: Extract) -> Row:
    said = {"convention", "scope"} if extract.is_scoped else {"convention"}
    fields = [field for field in (*extract.columns, *extract.withheld) if field not in said]
    panel = {
        "title": table.replace("_", " ").capitalize(),
        "about": f"The table {table}.",
        "extract": table,
        "is_own": True,
        "columns": {},
    }
    columns = [_own_column(field, extract) for field in fields or extract.columns]
    return complete("own-" + re.sub(r"\W", "-", table), panel) | {"columns": columns}


def views(data: Data | None = None) -> list[Row]:
    """The views of every report or, with `data`, of that one: worded for it, and with its own tables."""
    if data is None:
        return standing_views()

    def worded(part: Row) -> Row:
        return {**part, **part.get("alone", {})} if len(data.corpora) == 1 else part

    found = [{**worded(view), "panels": list(map(worded, view["panels"]))} for view in standing_views()]
    if data.own:
        own = [_own_panel(*item) for item in data.own.items()]
        found.insert(-1, {**read("views/own"), "id": "own", "panels": own})
    return found


def panels(data: Data | None = None) -> list[Row]:
    return [panel for view in views(data) for panel in view["panels"]]
