"""Rules that rename, keep and drop labels. They are only stored here; SQL applies them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import duckdb

from corpusdx_ingest._base import log, nearest
from corpusdx_ingest._raw_rows import insert

Rule = tuple[str, str, str | None]
"""Action, label in the files, new label."""


@dataclass(frozen=True)
class LabelRules:
    rename: Mapping[str, str] = field(default_factory=dict)
    keep: Sequence[str] = ()
    drop: Sequence[str] = ()

    def _sources(self, labels: Iterable[str]) -> list[str]:
        return [
            old for label in labels for old in (label, *(o for o, new in self.rename.items() if new == label))
        ]

    def over(self, recipe: "LabelRules") -> "LabelRules":
        """These rules on top of a recipe's. They may name labels as the recipe renames them."""
        renamed = {old: self.rename.get(new, new) for old, new in recipe.rename.items()}
        keep = recipe._sources(self.keep) or recipe.keep
        drop = [label for label in recipe.drop if label not in self.keep]
        return LabelRules({**renamed, **self.rename}, keep, [*drop, *recipe._sources(self.drop)])

    def rows(self) -> set[Rule]:
        rows: set[Rule] = {("rename", old, new) for old, new in self.rename.items()}
        rows.update(("keep", label, None) for label in self.keep)
        return rows | {("drop", label, None) for label in self.drop}


def stored_rules(con: duckdb.DuckDBPyConnection, corpus: str) -> set[Rule]:
    sql = "select action, source_label, label from raw.label_rules where corpus = ?"
    return set(con.execute(sql, [corpus]).fetchall())


def store_rules(con: duckdb.DuckDBPyConnection, corpus: str, rules: LabelRules) -> None:
    con.execute("delete from raw.label_rules where corpus = ?", [corpus])
    insert(con, "label_rules", [(corpus, *rule) for rule in sorted(rules.rows())])


def warn_of_unused_rules(
    con: duckdb.DuckDBPyConnection, corpus: str, own: LabelRules, recipe: LabelRules
) -> None:
    if not own.rows():
        return
    rows = con.execute("select distinct label from raw.annotations where corpus = ?", [corpus]).fetchall()
    labels = {label for (label,) in rows}
    labels |= {new for old, new in recipe.rename.items() if old in labels}
    for action, label, _ in sorted(own.rows()):
        if label not in labels:
            hint = nearest(label, labels)
            log.warning(
                "%s: the rule to %s %r matches no label of the files. %s", corpus, action, label, hint
            )
