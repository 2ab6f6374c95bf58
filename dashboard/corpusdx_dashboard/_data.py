"""What the dashboard is given: plain rows, with the SQL that made them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

Row = dict[str, Any]

CUT = "_cut"
"""In a capped extract, the first row of each group counts the group's rows that were left out."""


class Gap(NamedTuple):
    """Why an extract has no rows at all, and the command that adds them."""

    reason: str
    command: str


@dataclass(frozen=True)
class Extract:
    """The rows of one query, for every bundle and scope."""

    sql: str
    order: str
    by: str | None
    """The column by which the controls filter its rows: `bundle`, `pair`, `corpus` or nothing."""
    columns: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()
    withheld: tuple[str, ...] = ()
    """The columns that were left out because they may hold corpus text."""
    gap: Gap | None = None
    cut_notes: tuple[tuple[str, str], ...] = ()
    """Each corpus of which some pairs of splits were left out, with the sentence that says so."""


@dataclass(frozen=True)
class Data:
    version: str
    convention: str
    has_text: bool
    unbuilt: list[str]
    """The families that the last build left out."""
    build_command: str
    """The command that builds them."""
    scopes: list[Row]
    bundles: list[Row]
    """`bundle`, `kind` and `corpora`, in the order in which they are shown."""
    pairs: list[Row]
    """`pair` (its label), `left_bundle`, `right_bundle`, `corpora`, and the `choices` that select it."""
    extracts: dict[str, Extract]


class Selection(NamedTuple):
    """The scope, bundles and pairs that the page's controls have selected."""

    scope: str
    bundles: tuple[str, ...]
    pairs: str


def default_selection(data: Data) -> Selection:
    scopes = [row["scope"] for row in data.scopes]
    whole = tuple(row["bundle"] for row in data.bundles if row["kind"] not in ("split", "rest"))
    return Selection("all" if "all" in scopes else scopes[0], whole, "main")


def pair_choices(data: Data) -> list[str]:
    return list(dict.fromkeys(["main", "all", *(choice for row in data.pairs for choice in row["choices"])]))
