"""The figures of a split of a corpus, and where it stands among random ones."""

import statistics
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from corpusdx._decide.resplit.groups import Entries, Ints, shuffled
from corpusdx._decide.resplit.sizes import Roles, train_first
from corpusdx._decide.scoped_warehouse import Row, ScopedWarehouse

LEVELS = ("mention", "string", "identifier")


class Corpus:
    """A corpus's documents in groups of duplicates. Each instance replaces the last one's tables."""

    def __init__(
        self, scoped: ScopedWarehouse, roles: Roles, groups: Mapping[int, int], random_splits: int, seed: int
    ) -> None:
        """`groups` has the group of each document's key."""
        self._scoped, self._roles, self._random_splits, self._seed = scoped, roles, random_splits, seed
        self.keys = list(groups)
        numbers: dict[int, int] = {}
        self.groups = [numbers.setdefault(group, len(numbers)) for group in groups.values()]
        scoped.table(
            "grouped", "document_key bigint, group_number int", zip(self.keys, self.groups, strict=True)
        )
        scoped.run("resplit/items")
        self.sizes: Ints = np.bincount(np.array(self.groups, dtype=np.int64))
        self.entries = {level: Entries.read(scoped, level) for level in (*LEVELS, "label")}
        self._random_rates: dict[tuple[int, ...], dict[str, list[float]]] = {}

    def _among_random(self, wanted: list[int], right: int) -> dict[str, list[float]]:
        if (key := (right, *wanted)) not in self._random_rates:
            random = np.random.default_rng([self._seed, 0])
            rates: dict[str, list[float]] = {level: [] for level in LEVELS}
            for _ in range(self._random_splits):
                splits = shuffled(self.sizes, np.array(wanted), random)
                for level in LEVELS:
                    if (rate := self.entries[level].seen_rate(splits, 0, right)) is not None:
                        rates[level].append(rate)
            self._random_rates[key] = rates
        return self._random_rates[key]

    def _against_folds(self, placed: Sequence[str], tested: str, folds: Sequence[str]) -> Row:
        sides = np.empty(len(self.sizes), dtype=np.int64)
        sides[self.groups] = [1 if split == tested else 0 if split in folds else 2 for split in placed]
        return {level: self.entries[level].seen_rate(sides, 0, 1) for level in LEVELS}

    def describe(self, placed: Sequence[str], *, has_links: bool = True, folds: Sequence[str] = ()) -> Row:
        """The figures of the split that gives each document its name in `placed`, also stored as a table.

        With `folds`, each seen rate is against all other folds, and no pair is placed among random ones.
        """
        self._scoped.table(
            "placed", "document_key bigint, split varchar", zip(self.keys, placed, strict=True)
        )
        sizes = Counter(placed)
        left, *later = names = train_first(sizes, self._roles)
        right = min(
            later, key=lambda name: (self._roles.get(name, name) != "test", name != "test"), default=None
        )
        rows = {row["split"]: row for row in self._scoped.run("resplit/describe", left=left)}
        totals = sum((Counter(row["labels"]) for row in rows.values()), Counter[str]())
        levels = LEVELS if has_links else LEVELS[:2]
        splits = [
            {
                "split": name,
                "documents": sizes[name],
                "shared_documents": rows[name]["shared_documents"],
                "annotations": sum((labels := rows[name]["labels"] or {}).values()),
                "labels": {label: labels.get(label, 0) for label in sorted(totals)},
                "seen_rate": dict.fromkeys(LEVELS)
                | {level: rate for level, rate in (rows[name]["rates"] or {}).items() if level in levels},
            }
            for name in names
        ]
        among: Row = dict.fromkeys(LEVELS)
        if folds:
            for split in splits:
                split["seen_rate"] = self._against_folds(placed, split["split"], folds)
        elif right:
            rates = self._among_random([sizes[name] for name in names], names.index(right))
            own = splits[names.index(right)]["seen_rate"]
            among = {level: _placing(own[level], rates[level]) for level in LEVELS}
        gaps = (
            abs(split["labels"][label] / total - split["documents"] / len(placed))
            for split in splits
            for label, total in totals.items()
        )
        return {
            "left_split": None if folds else left,
            "right_split": None if folds else right,
            "splits": splits,
            "label_imbalance": max(gaps, default=None),
            "among_random": among,
        }


def _placing(rate: float | None, random: list[float]) -> Row | None:
    if rate is None or not random:
        return None
    return {
        "seen_rate": rate,
        "random_splits": len(random),
        "lower": sum(other < rate for other in random),
        "higher": sum(other > rate for other in random),
        "min": min(random),
        "median": statistics.median(random),
        "max": max(random),
    }
