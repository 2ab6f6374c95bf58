"""What the dashboard is given: plain rows, with the SQL that made them."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

Row = dict[str, Any]

CUT = "_cut"
"""In a capped extract, the last row of each group counts the group's rows that were left out."""
CUT_SUM = "_cut_sum"
"""Likewise, what those rows add up to in the extract's column `sums`."""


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
    """The column by which the controls filter its rows: `bundle`, `pair`, one of corpora, or none."""
    columns: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()
    withheld: tuple[str, ...] = ()
    """The columns that were left out because they may hold corpus text."""
    gap: Gap | None = None
    cut_notes: tuple[tuple[str, str], ...] = ()
    """Each corpus of which some pairs of splits were left out, with the sentence that says so."""
    is_scoped: bool = False
    """Whether the entity scope filters its rows."""
    sums: str | None = None
    """The column that counts what each row stands for, where that is several things."""


class Text(NamedTuple):
    """What the page holds of one document. Offsets count characters."""

    length: int
    pieces: list[tuple[int, str]]
    """The start and text of each stretch. One piece is often the whole document."""
    annotations: list[tuple[int, int, str, str | None]]
    """The start, end, label and link of each fragment of an annotation."""


@dataclass(frozen=True)
class Data:
    version: str
    convention: str
    has_text: bool
    unbuilt: list[str]
    """The families that the last build left out."""
    """The command that builds them."""
    scopes: list[Row]
    bundles: list[Row]
    """`bundle`, `kind` and `corpora`, in the order in which they are shown."""
    pairs: list[Row]
    """`pair` (its label), `left_bundle`, `right_bundle`, `corpora`, and the `choices` that select it."""
    extracts: dict[str, Extract]
    own: dict[str, Extract] = field(default_factory=dict)
    """The tables of the project's own models."""
    texts: dict[str, Text] = field(default_factory=dict)
    """The documents that rows point to, by their keys."""

    @property
    def corpora(self) -> list[str]:
        return [row["bundle"] for row in self.bundles if row["kind"] == "corpus"]

    def extract_of(self, panel: Row) -> Extract:
        return (self.own if panel.get("is_own") else self.extracts)[panel["extract"]]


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
