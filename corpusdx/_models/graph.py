"""The models and data tests as dbt compiled them."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from corpusdx._warehouse import quoted

FAMILIES = ("scale", "overlap", "metadata", "terminology", "leakage", "novelty", "audit", "systems")
OWN = "custom"
"""The family of a user's own models."""
SCAN = ("pile_index", "pile_matches")
"""The macros that make the selects of the search in a pile of text."""
COUNT_GRAMS = "select text_key, count(gram) from pile_index group by text_key"


def relation(schema: str, name: str) -> str:
    """The name as dbt writes it."""
    return f'"warehouse".{quoted(schema)}.{quoted(name)}'


class Column(NamedTuple):
    name: str
    data_type: str
    description: str


class Model(NamedTuple):
    """A table or a view. An ephemeral model is part of the SQL of those that use it."""

    name: str
    schema: str
    family: str
    kind: str
    is_local: bool
    """Whether a row depends only on rows about its own corpus, bundles and scope, or its own run."""
    parents: list[str]
    sources: list[str]
    """All the sources that it depends on, also through its parents."""
    own_sources: list[str]
    """Those that its own SQL reads."""
    description: str
    columns: list[Column]
    sql: str

    @property
    def relation(self) -> str:
        return relation(self.schema, self.name)

    @property
    def is_ours(self) -> bool:
        return self.family != OWN


class DataTest(NamedTuple):
    name: str
    parents: list[str]
    sql: str
    """Selects the rows that fail."""


class Graph(NamedTuple):
    code: str
    """The hash of our models and macros, as `sql/macros/freshness.sql` works it out."""
    models: dict[str, Model]
    """Parents come before their children."""
    tests: list[DataTest]
    needs_dbt: bool
    """Whether the user's own models do more than compiled SQL can, such as running hooks or queries.
    They are then not in this graph."""
    scan: Mapping[str, str] = {}
    """The selects of `SCAN`."""

    def empty_models(self, idle: Collection[str]) -> set[str]:
        """The models of families without input that others may read: those whose columns are described."""
        return {
            name
            for name, model in self.models.items()
            if model.family in idle and model.columns and all(column.data_type for column in model.columns)
        }

    def with_parents(self, names: Iterable[str], empty: Collection[str] = ()) -> set[str]:
        """These models and all that they are built from.

        The `empty` ones are left out where one of our models of another family reads them.
        """
        found = set(names)
        for model in reversed(self.models.values()):
            if model.name in found:
                found.update(
                    name
                    for name in model.parents
                    if not (name in empty and model.is_ours and self.models[name].family != model.family)
                )
        return found
