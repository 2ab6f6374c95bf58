"""The public tables, as the YAML beside the models describes them."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from corpusdx._base import ROOT
from corpusdx._warehouse.opening import Connection
from corpusdx_ingest._base import log

FAMILIES = ("scale", "overlap", "metadata", "terminology", "leakage", "novelty", "audit")
ADDED_BY = {
    "metadata": "corpusdx ingest metadata PATH (or --fetch)",
    "terminology": "corpusdx ingest terminology NAME [PATH]",
}


class Column(NamedTuple):
    name: str
    data_type: str
    description: str


class Mart(NamedTuple):
    name: str
    family: str
    description: str
    columns: tuple[Column, ...]


@cache
def marts() -> dict[str, Mart]:
    import yaml  # Not above, as a small query should start quickly.

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    folders = yaml.load((ROOT / "dbt_project.yml").read_bytes(), loader)["models"]["corpusdx"]["marts"]
    found = {}
    for folder, config in folders.items():
        for path in sorted((ROOT / "models" / "marts" / folder).glob("*.yml")):
            for model in yaml.load(path.read_bytes(), loader).get("models", ()):
                columns = tuple(
                    Column(column["name"], column["data_type"], column["description"].strip())
                    for column in model["columns"]
                )
                found[model["name"]] = Mart(
                    model["name"], config["+tags"][0], model["description"].strip(), columns
                )
    return found


def families_without_input(con: Connection) -> list[str]:
    kinds = {kind for (kind,) in con.execute("select input_kind from raw.inputs").fetchall()}
    if con.execute(
        "select 1 from raw.documents where year is not null or journal is not null limit 1"
    ).fetchall():
        kinds.add("metadata")
    return [family for family in ADDED_BY if family not in kinds]


def tell_of_no_input(families: Iterable[str]) -> None:
    for family in families:
        log.info("No %s is loaded, so its marts are empty. Add it with `%s`.", family, ADDED_BY[family])
