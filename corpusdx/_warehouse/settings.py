"""Settings as rows of the raw tables, and the defaults that a new warehouse gets."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from corpusdx._warehouse.connection import Connection, literal

Rows = dict[str, set[tuple[Any, ...]]]
"""The whole content of some raw tables, by table."""
Entries = Mapping[str, Mapping[str, Any]]
"""Scopes or topics by name, with the keys that the project file gives them."""


def get_setting(con: Connection, name: str) -> str | None:
    rows = con.execute(f"select value from raw.settings where setting = {literal(name)}").fetchall()
    return str(rows[0][0]) if rows else None


def set_setting(con: Connection, name: str, value: object) -> None:
    """Store a single setting, or with None remove it."""
    con.execute(f"delete from raw.settings where setting = {literal(name)}")
    if value is not None:
        con.execute(f"insert into raw.settings values ({literal(name)}, {literal(value)})")


def differing(con: Connection, wanted: Rows) -> list[str]:
    """The tables that hold other rows than these."""
    return [
        table for table, rows in wanted.items() if rows != set(con.execute(f"from raw.{table}").fetchall())
    ]


def store_rows(con: Connection, wanted: Rows) -> None:
    from corpusdx_ingest._raw_rows import insert

    for table in differing(con, wanted):
        con.execute(f"delete from raw.{table}")
        insert(con, table, sorted(wanted[table], key=repr))


@cache
def _yaml(package: str, name: str) -> Any:
    import yaml

    return yaml.load((files(package) / name).read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def _values(entry: Mapping[str, Any], kinds: Mapping[str, str]) -> Iterable[tuple[str, str]]:
    return ((kind, value) for key, kind in kinds.items() for value in entry.get(key) or ())


def scope_rows(own: Entries) -> Rows:
    """The default scopes, replaced or joined by `own`."""
    defaults = _yaml("corpusdx._warehouse", "default_scopes.yml")
    scopes = {"all": {}, **{name: {"labels": labels} for name, labels in defaults.items()}, **own}
    facets = {"labels": "label", "join_kinds": "join_kind", "match_types": "match_type"}
    return {
        "scopes": {(name, order) for order, name in enumerate(scopes)},
        "scope_filters": {
            (name, facet, value.lower()) for name in scopes for facet, value in _values(scopes[name], facets)
        },
    }


def topic_rows(own: Entries, *, with_defaults: bool = True) -> Rows:
    """The default topics, replaced or joined by `own`."""
    from corpusdx_ingest._metadata import descriptor

    defaults = _yaml("corpusdx_ingest._metadata", "topics.yml")["topics"] if with_defaults else {}
    replaced = {name.lower() for name in own}
    topics = {name: topic for name, topic in defaults.items() if name.lower() not in replaced} | dict(own)
    kinds = {"anchors": "anchor", "exclude": "exclusion", "journals": "journal"}
    return {
        "topic_rules": {
            (name, kind, (kind != "journal" and descriptor(value)) or value)
            for name in topics
            for kind, value in _values(topics[name], kinds)
        }
    }


def store_defaults(con: Connection) -> None:
    set_setting(con, "convention", "paper")
    store_rows(con, scope_rows({}) | topic_rows({}))
