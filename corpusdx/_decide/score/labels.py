"""The gold's label rules, applied to the labels of predictions."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from corpusdx._base import one_of
from corpusdx._decide.scoped_warehouse import ScopedWarehouse


@dataclass
class _Rules:
    labels: set[str] = field(default_factory=set)
    """The labels that the corpus has once its rules are applied."""
    renamed: dict[str, str] = field(default_factory=dict)
    kept: set[str] = field(default_factory=set)
    dropped: set[str] = field(default_factory=set)

    def apply(self, label: str) -> str | None:
        """The label that a predicted one counts as, or None. It may be from before or after the rules."""
        known = {*self.labels, *self.renamed, *self.kept, *self.dropped}
        if (
            label not in known
            and len(alike := [name for name in known if name.lower() == label.lower()]) == 1
        ):
            label = alike[0]
        if label not in self.dropped and (not self.kept or label in self.kept):
            return self.renamed.get(label, label)
        return label if label in self.labels else None


def store_labels(scoped: ScopedWarehouse, corpora: set[str], label_map: Mapping[str, str]) -> None:
    """Make `predicted_labels`: for each corpus of the gold, what each label of the files counts as."""
    rules = {corpus: _Rules() for corpus in corpora}
    for row in scoped.rows("select distinct corpus, label from scope_mentions"):
        rules.get(row["corpus"], _Rules()).labels.add(row["label"])
    for row in scoped.rows("from raw.label_rules"):
        own = rules.get(row["corpus"], _Rules())
        if row["action"] == "rename":
            own.renamed[row["source_label"]] = row["label"]
        else:
            (own.kept if row["action"] == "keep" else own.dropped).add(row["source_label"])
    known = [label for own in rules.values() for label in (*own.labels, *own.renamed, *own.dropped)]
    for label in label_map.values():
        one_of(list(set(known)), "gold label", label)
    content = []
    for given in scoped.column("select distinct label from predicted_annotations"):
        for corpus, own in rules.items():
            counted = own.apply(label_map.get(given, given))
            content.append((corpus, given, counted, counted and counted.lower()))
    scoped.table(
        "predicted_labels", "corpus varchar, given varchar, label varchar, lower_label varchar", content
    )
